package model

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/netip"
	"syscall"
	"time"
)

const (
	connectTimeout = 5 * time.Second
	maxReplyBytes  = 32 << 20
	idleConns      = 64
)

// sharedSpace is carrier-grade NAT, where Tailscale and its like put private hosts.
var sharedSpace = netip.MustParsePrefix("100.64.0.0/10")

var errRedirect = failure(Rejected, "the model's server redirects, and transcripts follow no redirect; configure the final url")

// newHTTPClient returns a client that sends a prompt to the configured address and
// nowhere else: no proxy, no redirect.
func newHTTPClient(allowPublic bool) *http.Client {
	dialer := &net.Dialer{Timeout: connectTimeout}
	if !allowPublic {
		// Checking the address being dialled leaves a name no chance to resolve anew.
		dialer.Control = func(_, address string, _ syscall.RawConn) error { return checkPrivate(address) }
	}
	return &http.Client{
		Transport: &http.Transport{
			DialContext:         dialer.DialContext,
			TLSHandshakeTimeout: 2 * connectTimeout,
			MaxIdleConnsPerHost: idleConns,
			IdleConnTimeout:     4 * time.Second, // llama.cpp and vLLM close theirs after 5
		},
		CheckRedirect: func(*http.Request, []*http.Request) error { return errRedirect },
	}
}

func checkPrivate(address string) error {
	dialled, err := netip.ParseAddrPort(address)
	if err != nil {
		return failure(Rejected, "%q is not an address", address)
	}
	ip := dialled.Addr().Unmap()
	if ip.IsLoopback() || ip.IsPrivate() || ip.IsUnspecified() || sharedSpace.Contains(ip) {
		return nil
	}
	return failure(Rejected, "the model's address %s is not private, and transcripts stay on your own network; "+
		"to allow it, list its host under models.allow_public", ip)
}

// amendments are the request fields that go-openai drops or refuses to send.
type amendments map[string]any

type amendmentsKey struct{}

func withAmendments(ctx context.Context, fields amendments) context.Context {
	return context.WithValue(ctx, amendmentsKey{}, fields)
}

// amender writes a call's amendments into its body, and caps the reply's size.
type amender struct{ next *http.Client }

func (a amender) Do(req *http.Request) (*http.Response, error) {
	if fields, ok := req.Context().Value(amendmentsKey{}).(amendments); ok {
		if err := amend(req, fields); err != nil {
			return nil, fmt.Errorf("amend the request: %w", err)
		}
	}
	resp, err := a.next.Do(req)
	if err == nil {
		resp.Body = http.MaxBytesReader(nil, resp.Body, maxReplyBytes)
	}
	return resp, err
}

func amend(req *http.Request, fields amendments) error {
	var original map[string]json.RawMessage // raw, so that a schema keeps its order
	if err := json.NewDecoder(req.Body).Decode(&original); err != nil {
		return err
	}
	merged := maps.Clone(fields)
	for name, value := range original {
		if _, amended := merged[name]; !amended {
			merged[name] = value
		}
	}
	body, err := json.Marshal(merged)
	if err != nil {
		return err
	}
	req.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(body)), nil }
	req.Body, req.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
	return nil
}
