package proxy

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"sync"

	"github.com/aidr/aidr/internal/guard/wire"
)

// streamPath opens the POST address that a client of HTTP+SSE is given.
const streamPath = "/aidr-guard/stream/"

// event is one server-sent event.
type event struct {
	raw []byte
	// fields are its lines other than data.
	fields []byte
	name   string
	data   []byte
	// resumable says that it has an id, from which a client can pick the stream up again.
	resumable bool
	err       error
}

// stream is an event stream to the client.
type stream struct {
	conn *conn
	// endpoint is where a server of HTTP+SSE takes its messages.
	endpoint *url.URL

	mu sync.Mutex
	w  http.ResponseWriter // nil once the handler has returned
}

// send writes an event's own bytes if it has them, and otherwise its parts.
func (s *stream) send(e event) {
	if e.raw == nil {
		e.raw = bytes.Clone(e.fields)
		for line := range bytes.Lines(e.data) {
			e.raw = fmt.Appendf(e.raw, "data: %s\n", bytes.TrimSuffix(line, []byte("\n")))
		}
		e.raw = append(e.raw, '\n')
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.w != nil {
		_, _ = s.w.Write(e.raw) // a client that has gone cancels the request
		_ = http.NewResponseController(s.w).Flush()
	}
}

func (s *stream) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.w = nil
}

func (g *gateway) relayEvents(x *exchange, body io.Reader) {
	s := &stream{conn: x.conn, w: x.w}
	token := rand.Text()
	defer g.streams.take(token)
	defer s.close()
	s.send(event{raw: []byte{}}) // the client waits for the headers
	if x.refused != nil {
		s.send(event{data: x.refused})
	}
	resumable := false
	for lines := wire.NewLines(body, g.maxFrame); ; {
		e, ok := g.nextEvent(lines)
		if !ok {
			break
		}
		resumable = resumable || e.resumable
		if e.name == "endpoint" {
			g.openEndpoint(x, s, token, e)
		} else {
			g.relayEvent(x, s, e)
		}
	}
	var lost [][]byte
	if s.endpoint != nil {
		lost = x.conn.abandon("the server closed its stream before it answered")
	} else if !resumable {
		lost = x.abandon("the server closed its stream before it answered")
	}
	for _, reply := range lost {
		s.send(event{data: reply})
	}
}

func (g *gateway) relayEvent(x *exchange, s *stream, e event) {
	var out routed
	switch {
	case e.err != nil:
		out = x.conn.unreadable(e.data, e.err)
		e.fields = nil
	case len(bytes.TrimSpace(e.data)) == 0:
		s.send(e)
		return
	default:
		out = x.conn.fromServer(x.r.Context(), e.data)
	}
	g.answerServer(x, out.back)
	if !same(out.onward, e.data) {
		e.raw, e.data = nil, out.onward
	}
	s.send(e)
}

// openEndpoint gives the client an address on the proxy in place of the server's own.
func (g *gateway) openEndpoint(x *exchange, s *stream, token string, e event) {
	endpoint, err := g.upstream.Parse(string(bytes.TrimSpace(e.data)))
	if err != nil || endpoint.Scheme != g.upstream.Scheme || endpoint.Host != g.upstream.Host || s.endpoint != nil {
		g.warn(errors.New("dropped an endpoint event that is repeated or points away from the server"))
		return
	}
	s.endpoint, x.target = endpoint, endpoint
	g.streams.put(token, s)
	s.send(event{fields: []byte("event: endpoint\n"), data: []byte(streamPath + token)})
}

// nextEvent reads up to a blank line. An event that the stream cuts short is lost, as in a client.
func (g *gateway) nextEvent(lines *wire.Lines) (e event, ok bool) {
	for {
		line, err := lines.Next()
		var large *wire.TooLargeError
		if errors.As(err, &large) {
			e.data, e.err = bytes.TrimPrefix(large.Ends, []byte("data:")), err
			continue
		} else if err != nil {
			return e, false
		}
		line = bytes.TrimPrefix(line, []byte("\uFEFF"))
		text := bytes.TrimSuffix(bytes.TrimSuffix(line, []byte("\n")), []byte("\r"))
		if len(text) == 0 {
			e.raw = append(e.raw, line...)
			return e, true
		}
		if bytes.IndexByte(text, '\r') >= 0 {
			e.err = errCarriageReturn
		} else if len(e.raw)+len(line) > g.maxFrame {
			e.err = &wire.TooLargeError{Limit: g.maxFrame}
		}
		if e.err == nil {
			e.add(line, text)
		}
	}
}

func (e *event) add(line, text []byte) {
	e.raw = append(e.raw, line...)
	name, value, _ := bytes.Cut(text, []byte(":"))
	value = bytes.TrimPrefix(value, []byte(" "))
	switch string(name) {
	case "data":
		if e.data != nil {
			e.data = append(e.data, '\n')
		}
		e.data = append(e.data, value...)
		return
	case "event":
		e.name = string(value)
	case "id":
		e.resumable = true
	}
	e.fields = append(e.fields, line...)
}
