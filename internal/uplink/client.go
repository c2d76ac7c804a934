package uplink

import (
	"bytes"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/aidr/aidr/internal/fleet"
	"github.com/aidr/aidr/internal/safetext"
	"github.com/aidr/aidr/internal/trust"
	"github.com/aidr/aidr/internal/version"
)

const (
	largestReply = 64 << 20
	// A call has callGrace, and more for a large body at slowestRate bytes a second.
	callGrace   = time.Minute
	slowestRate = 32 << 10
	// throttledTries is how often a call waits out the server's rate limit.
	throttledTries = 30
)

// refusal is an answer other than success.
type refusal struct {
	status int
	reason string
}

func (r *refusal) Error() string {
	return fmt.Sprintf("the server answered %d: %s", r.status, r.reason)
}

// statusOf is 0 if the server gave no answer.
func statusOf(err error) int {
	if r, ok := errors.AsType[*refusal](err); ok {
		return r.status
	}
	return 0
}

// ServerURL checks what the user typed, and returns it in one spelling.
func ServerURL(typed string) (string, error) {
	address := strings.TrimSuffix(strings.TrimRight(strings.TrimSpace(typed), "/"), "/v1")
	u, err := url.Parse(address)
	switch {
	case err != nil || (u.Scheme != "https" && u.Scheme != "http") || u.Hostname() == "" || u.User != nil || u.RawQuery+u.Fragment != "":
		return "", errors.New("--server takes a URL such as https://aidr.example.com:7420")
	case u.Scheme == "http" && !trust.Loopback(u.Hostname()):
		return "", fmt.Errorf("--server %s would send sessions and the token in the clear; use https", address)
	}
	u.Host = strings.ToLower(u.Host)
	return u.String(), nil
}

type client struct {
	server, token string
	http          *http.Client
}

func newClient(server, token, authority string) (*client, error) {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	if authority != "" {
		pool, err := trust.Pool([]byte(authority))
		if err != nil {
			return nil, fmt.Errorf("--ca: %w", err)
		}
		transport.TLSClientConfig = &tls.Config{RootCAs: pool, MinVersion: tls.VersionTLS12}
	}
	// A redirect would turn a POST into a GET, and a sign-in page's 200 into a session lost.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &client{server, token, &http.Client{Transport: transport, CheckRedirect: stay}}, nil
}

// call sends in as JSON, and decodes the reply into out, if that is not nil.
func (c *client) call(ctx context.Context, method, path string, in, out any) error {
	data, err := json.Marshal(in)
	if err != nil {
		return err
	}
	return c.send(ctx, method, path, pack(data), out)
}

// send is call for a body that is already packed.
func (c *client) send(ctx context.Context, method, path string, packed []byte, out any) error {
	header := http.Header{"Content-Type": {"application/json"}, "Content-Encoding": {"zstd"}}
	reply, err := c.do(ctx, method, path, header, packed)
	if err != nil {
		return err
	}
	if (out == nil && reply.status != http.StatusNoContent) || (out != nil && json.Unmarshal(reply.body, out) != nil) {
		return c.notAidr()
	}
	return nil
}

// document is a resource that is fetched again only if it has changed.
type document struct {
	path, tag string
	data      []byte
}

func (c *client) refresh(ctx context.Context, d *document) error {
	header := http.Header{}
	if d.tag != "" {
		header.Set("If-None-Match", d.tag)
	}
	reply, err := c.do(ctx, http.MethodGet, d.path, header, nil)
	switch {
	case statusOf(err) == http.StatusNotModified:
		return nil
	case err != nil:
		return err
	case !json.Valid(reply.body):
		return c.notAidr()
	}
	d.tag, d.data = reply.tag, reply.body
	return nil
}

func (c *client) ready(ctx context.Context) bool {
	_, err := c.do(ctx, http.MethodGet, "/readyz", http.Header{}, nil)
	return err == nil
}

type reply struct {
	status int
	tag    string
	body   []byte
}

func (c *client) do(ctx context.Context, method, path string, header http.Header, body []byte) (reply, error) {
	header.Set("Authorization", "Bearer "+c.token)
	header.Set("User-Agent", "aidr/"+version.String())
	for try := 1; ; try++ {
		r, err := c.once(ctx, method, path, header, body)
		if statusOf(err) != http.StatusTooManyRequests || try == throttledTries || !sleep(ctx, time.Second) {
			return r, err
		}
	}
}

func (c *client) once(ctx context.Context, method, path string, header http.Header, body []byte) (reply, error) {
	ctx, cancel := context.WithTimeout(ctx, callGrace+time.Duration(len(body)/slowestRate)*time.Second)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, method, c.server+path, bytes.NewReader(body))
	if err != nil {
		return reply{}, err
	}
	request.Header = header
	response, err := c.http.Do(request)
	if err != nil {
		return reply{}, c.unreachable(err)
	}
	defer response.Body.Close()
	r := reply{status: response.StatusCode, tag: response.Header.Get("ETag")}
	if r.body, err = io.ReadAll(io.LimitReader(response.Body, largestReply)); err != nil {
		return r, c.unreachable(err)
	}
	if r.status >= http.StatusMultipleChoices {
		failure := fleet.Failure{Error: http.StatusText(r.status)}
		_ = json.Unmarshal(r.body, &failure) // a proxy's page keeps the status's own words
		return r, &refusal{r.status, safetext.Line(failure.Error, longestProblem)}
	}
	return r, nil
}

func (c *client) unreachable(err error) error {
	if inner, ok := errors.AsType[*url.Error](err); ok {
		err = inner.Err
	}
	if _, ok := errors.AsType[x509.UnknownAuthorityError](err); ok {
		return fmt.Errorf("reach %s: %w; pass its authority's certificate with --ca", c.server, err)
	}
	return fmt.Errorf("reach %s: %w", c.server, err)
}

func (c *client) notAidr() error { return fmt.Errorf("what answers at %s is not aidr's API", c.server) }

// sleep reports whether ctx is still alive after d.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
