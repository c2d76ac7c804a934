package proxy

import (
	"bytes"
	"context"
	"fmt"
	"mime"
	"net/http"
	"strings"

	"github.com/aidr/aidr/internal/guard"
	"github.com/aidr/aidr/internal/guard/wire"
)

// relay sends a request upstream, and its checked answer to the client.
func (g *gateway) relay(x *exchange, body []byte) {
	resp, err := g.send(x.r.Context(), x.r.Method, x.target, x.r.Header, body)
	if err != nil {
		g.fail(x, fmt.Errorf("the server cannot be reached: %w", err))
		return
	}
	defer func() { _ = resp.Body.Close() }()
	copyHeaders(x.w.Header(), resp.Header)
	x.w.Header().Del("Location")
	media, _, _ := mime.ParseMediaType(resp.Header.Get("Content-Type")) // anything else is read as JSON
	if media == "text/event-stream" {
		x.w.Header().Set("Content-Type", media)
		x.w.WriteHeader(resp.StatusCode)
		g.relayEvents(x, resp.Body)
		return
	}
	answer, err := g.readBody(resp.Body)
	switch {
	case err != nil:
		g.fail(x, fmt.Errorf("the server's answer could not be read: %w", err))
	case resp.StatusCode >= http.StatusMultipleChoices || len(x.ids) == 0:
		g.relayOther(x, resp.StatusCode, answer)
	case len(bytes.TrimSpace(answer)) == 0 && x.refused == nil:
		x.w.WriteHeader(resp.StatusCode) // the answer will come on a stream
	default:
		g.relayJSON(x, resp.StatusCode, answer)
	}
}

func (g *gateway) relayJSON(x *exchange, status int, answer []byte) {
	out := x.conn.fromServer(x.r.Context(), answer)
	g.answerServer(x, out.back)
	frames := append(x.abandon("the server did not answer"), x.refused, out.onward)
	writeJSON(x.w, status, merge(frames))
}

// relayOther passes on an HTTP error or acknowledgement, whose body need not be
// JSON-RPC, and which clients quote to the model all the same.
func (g *gateway) relayOther(x *exchange, status int, answer []byte) {
	x.abandon("")
	if len(answer) > 0 {
		answer = g.checkOpaque(x, status, answer)
	}
	if x.refused != nil && status < http.StatusMultipleChoices {
		writeJSON(x.w, http.StatusOK, x.refused)
		return
	}
	x.w.WriteHeader(status)
	_, _ = x.w.Write(answer) // the client has gone
}

func (g *gateway) checkOpaque(x *exchange, status int, answer []byte) []byte {
	body, err := wire.Parse(answer)
	if err == nil && body.Get("result") == nil && body.Kind() != wire.Array {
		out, d := x.conn.inspect(x.r.Context(), guard.Content{Tool: "http", Body: body, Minor: true})
		if d.Stops() {
			return wire.Fail(plainID(body).Bytes(), wire.CodeInternal, d.Notice())
		}
		return out
	}
	// Text that a client could take for a result is never passed on unchecked.
	if trimmed := bytes.TrimSpace(answer); bytes.HasPrefix(trimmed, []byte("{")) || bytes.HasPrefix(trimmed, []byte("[")) {
		return wire.Fail(nil, wire.CodeInternal, fmt.Sprintf("aidr guard: the server answered with status %d and a message that was not expected", status))
	}
	body, _ = wire.Parse(wire.Quote(string(answer))) // a quoted string is valid
	_, d := x.conn.inspect(x.r.Context(), guard.Content{Tool: "http", Body: body, Minor: true})
	switch {
	case d.Stops():
		return []byte(d.Notice())
	case d.Cleans():
		return []byte(guard.Strip(string(answer)))
	}
	return answer
}

func (g *gateway) fail(x *exchange, err error) {
	replies := x.abandon(err.Error())
	if x.r.Context().Err() != nil {
		return
	}
	g.warn(err)
	if len(replies) == 0 {
		replies = append(replies, wire.Fail(nil, wire.CodeInternal, "aidr guard: "+err.Error()))
	}
	writeJSON(x.w, http.StatusBadGateway, merge(append(replies, x.refused)))
}

// abandon answers with an error the requests of this exchange that are still pending.
func (x *exchange) abandon(why string) [][]byte {
	var replies [][]byte
	for _, id := range x.ids {
		if r, ok := x.conn.take(id); ok {
			replies = append(replies, wire.Fail(r.id, wire.CodeInternal, "aidr guard: "+why))
		}
	}
	return replies
}

// answerServer posts the guard's answer to a request that the client will not see.
func (g *gateway) answerServer(x *exchange, frame []byte) {
	if frame == nil {
		return
	}
	h := x.r.Header.Clone()
	h.Set("Accept", "application/json, text/event-stream")
	for name := range h {
		if name == "Mcp-Method" || name == "Mcp-Name" || strings.HasPrefix(name, "Mcp-Param-") {
			h.Del(name)
		}
	}
	ctx, cancel := context.WithTimeout(x.r.Context(), answerWait)
	defer cancel()
	resp, err := g.send(ctx, http.MethodPost, x.target, h, frame)
	if err != nil {
		g.warn(fmt.Errorf("answer the server: %w", err))
		return
	}
	_ = resp.Body.Close()
}

// merge makes one frame of several, since an HTTP reply holds only one.
func merge(frames [][]byte) []byte {
	var messages [][]byte
	var last []byte
	count := 0
	for _, frame := range frames {
		inner := bytes.TrimSpace(frame)
		if len(inner) == 0 {
			continue
		}
		if last, count = frame, count+1; inner[0] == '[' {
			inner = bytes.TrimSpace(inner[1 : len(inner)-1])
		}
		if len(inner) > 0 {
			messages = append(messages, inner)
		}
	}
	if count == 1 {
		return last
	}
	return wire.Join(messages)
}
