package proxy

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/url"
	"strings"

	"github.com/aidr/aidr/internal/guard/wire"
)

const sessionHeader = "Mcp-Session-Id"

// hopHeaders describe one hop or one body, and are not relayed.
var hopHeaders = []string{
	"Connection", "Keep-Alive", "Proxy-Authenticate", "Proxy-Authorization", "Te", "Trailer",
	"Transfer-Encoding", "Upgrade", "Content-Length", "Accept-Encoding", "Content-Encoding",
}

// gateway relays streamable HTTP, and the HTTP+SSE transport that came before it.
type gateway struct {
	*Proxy
	upstream *url.URL
	headers  http.Header
	client   *http.Client
	sessions table[*conn]
	// streams are the open HTTP+SSE streams, by the token in their POST address.
	streams table[*stream]
}

// Handler returns a relay to the MCP endpoint at upstream, which adds headers to
// each request. It answers only to loopback names, and never to a web page.
func (p *Proxy) Handler(upstream *url.URL, headers http.Header) http.Handler {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConnsPerHost = 16
	return &gateway{Proxy: p, upstream: upstream, headers: headers, client: &http.Client{
		Transport: transport,
		// Following a redirect would send the headers elsewhere, and relaying one would
		// take the client around the guard.
		CheckRedirect: func(next *http.Request, _ []*http.Request) error {
			return fmt.Errorf("it redirects to %s; pass that as --url if you trust it", next.URL.Redacted())
		},
	}}
}

// exchange is one HTTP request and what is known about it.
type exchange struct {
	w      http.ResponseWriter
	r      *http.Request
	conn   *conn
	target *url.URL
	// ids are the requests in the body that was sent on.
	ids []*wire.Value
	// refused is the guard's own answer to the rest of a batch.
	refused []byte
}

func (g *gateway) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if !fromThisMachine(r) {
		writeJSON(w, http.StatusForbidden, wire.Fail(nil, wire.CodeInvalidRequest, "aidr guard answers only to programs on this machine"))
		return
	}
	x := &exchange{w: w, r: r, conn: g.connFor(r), target: g.upstream}
	var legacy *stream
	if token, ok := strings.CutPrefix(r.URL.Path, streamPath); ok {
		legacy, _ = g.streams.get(token, nil)
	}
	if legacy != nil {
		x.conn, x.target = legacy.conn, legacy.endpoint
	} else if strings.HasPrefix(r.URL.Path, streamPath) || strings.HasPrefix(r.URL.Path, "/.well-known/") {
		http.NotFound(w, r)
		return
	}
	switch r.Method {
	case http.MethodPost:
		g.post(x, legacy)
	case http.MethodDelete:
		g.sessions.take(r.Header.Get(sessionHeader))
		g.relay(x, nil)
	case http.MethodGet:
		g.relay(x, nil)
	default:
		w.WriteHeader(http.StatusMethodNotAllowed)
	}
}

// fromThisMachine keeps web pages out, also those that rebind their name to loopback.
func fromThisMachine(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" {
		if u, err := url.Parse(origin); err != nil || !IsLoopback(u.Hostname()) {
			return false
		}
	}
	return IsLoopback((&url.URL{Host: r.Host}).Hostname())
}

// IsLoopback reports whether host names this machine alone.
func IsLoopback(host string) bool { return host == "localhost" || net.ParseIP(host).IsLoopback() }

// connFor shares ids within a session, where an answer may come on another stream.
func (g *gateway) connFor(r *http.Request) *conn {
	create := func() *conn {
		c := g.newConn(false)
		c.revision = r.Header.Get("Mcp-Protocol-Version")
		return c
	}
	if id := r.Header.Get(sessionHeader); id != "" {
		c, _ := g.sessions.get(id, create)
		return c
	}
	return create()
}

func (g *gateway) post(x *exchange, legacy *stream) {
	body, err := g.readBody(x.r.Body)
	if err == nil {
		err = checkMirrors(x.r.Header, body)
	}
	if err != nil {
		status := http.StatusBadRequest
		if len(body) > g.maxFrame {
			status = http.StatusRequestEntityTooLarge
		}
		writeJSON(x.w, status, x.conn.rejectClient(wire.SalvageID(body), wire.CodeInvalidRequest, err).back)
		return
	}
	out := x.conn.fromClient(x.r.Context(), body)
	if legacy != nil && out.back != nil {
		legacy.send(event{data: out.back})
		out.back = nil
	}
	switch {
	case out.onward != nil:
		x.ids, x.refused = requestIDs(out.onward), out.back
		g.relay(x, out.onward)
	case out.back == nil:
		x.w.WriteHeader(http.StatusAccepted)
	case bytes.HasPrefix(out.back, []byte(`{"jsonrpc":"2.0","id":null`)):
		writeJSON(x.w, http.StatusBadRequest, out.back)
	default:
		writeJSON(x.w, http.StatusOK, out.back)
	}
}

// readBody returns what it read even when that is over the limit.
func (g *gateway) readBody(r io.Reader) ([]byte, error) {
	body, err := io.ReadAll(io.LimitReader(r, int64(g.maxFrame)+1))
	if len(body) > g.maxFrame {
		err = &wire.TooLargeError{Limit: g.maxFrame}
	}
	return body, err
}

// checkMirrors refuses headers that name another call than the body does, since a
// gateway further on may route by them.
func checkMirrors(h http.Header, body []byte) error {
	method, name := h.Get("Mcp-Method"), h.Get("Mcp-Name")
	if method == "" && name == "" {
		return nil
	}
	v, err := wire.Parse(body)
	if err != nil {
		return err
	}
	if encoded, ok := strings.CutPrefix(name, "=?base64?"); ok {
		decoded, _ := base64.StdEncoding.DecodeString(strings.TrimSuffix(encoded, "?=")) // a bad one will not match
		name = string(decoded)
	}
	actual := v.Get("method").Text()
	if (method != "" && method != actual) || (name != "" && actual == "tools/call" && name != v.Get("params").Get("name").Text()) {
		return errors.New("the Mcp-Method or Mcp-Name header does not match the body")
	}
	return nil
}

func requestIDs(frame []byte) []*wire.Value {
	v, _ := wire.Parse(frame) // it has been parsed before
	messages := []*wire.Value{v}
	if v.Kind() == wire.Array {
		messages = v.Children()
	}
	var ids []*wire.Value
	for _, m := range messages {
		if m.Get("method") != nil && m.Get("id") != nil {
			ids = append(ids, m.Get("id"))
		}
	}
	return ids
}

func (g *gateway) send(ctx context.Context, method string, target *url.URL, h http.Header, body []byte) (*http.Response, error) {
	req, err := http.NewRequestWithContext(ctx, method, target.String(), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	copyHeaders(req.Header, h)
	req.Header.Del("Origin") // it names the proxy, and has been checked
	if body != nil {
		req.Header.Set("Content-Type", "application/json") // another charset would read as other text
	}
	maps.Copy(req.Header, g.headers)
	resp, err := g.client.Do(req)
	var failed *url.Error
	if errors.As(err, &failed) {
		err = failed.Err // the address may hold a credential
	}
	return resp, err
}

func copyHeaders(to, from http.Header) {
	maps.Copy(to, from)
	for _, name := range hopHeaders {
		to.Del(name)
	}
}

func writeJSON(w http.ResponseWriter, status int, body []byte) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(body) // the client has gone
}
