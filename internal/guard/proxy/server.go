package proxy

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/aidr/aidr/internal/guard"
	"github.com/aidr/aidr/internal/guard/wire"
)

// fromServer decides what becomes of a frame on its way to the client.
func (c *conn) fromServer(ctx context.Context, frame []byte) routed {
	v, err := wire.Parse(frame)
	if err != nil {
		return c.unreadable(frame, err)
	}
	return each(frame, v, func(member *wire.Value) routed {
		m, err := wire.ReadMessage(member)
		switch {
		case err != nil:
			return c.rejectServer(plainID(member), err)
		case m.Method != "":
			return c.serverRequest(ctx, m)
		}
		return routed{onward: c.response(ctx, m)}
	})
}

// unreadable drops a frame, and fails the request that it seems to answer.
func (c *conn) unreadable(frame []byte, err error) routed {
	id := wire.SalvageID(frame)
	if id == nil && bytes.Contains(frame, []byte(`"jsonrpc"`)) && !bytes.Contains(frame, []byte(`"method"`)) && c.waiting() == 1 {
		c.warn(fmt.Errorf("dropped a message from the server: %w", err))
		return routed{onward: bytes.Join(c.abandon("the server's answer could not be checked: "+err.Error()), nil)}
	}
	return c.rejectServer(id, err)
}

func (c *conn) rejectServer(id *wire.Value, err error) routed {
	c.warn(fmt.Errorf("dropped a message from the server: %w", err))
	if r, ok := c.take(id); ok {
		return routed{onward: wire.Fail(r.id, wire.CodeInternal, "aidr guard: the server's answer could not be checked: "+err.Error())}
	}
	return routed{}
}

// serverRequest inspects a request or notification. Its id is the server's own, so
// it says nothing about the client's pending requests.
func (c *conn) serverRequest(ctx context.Context, m wire.Message) routed {
	out, d := c.inspect(ctx, guard.Content{Tool: m.Method, Body: m.Value, Minor: m.ID == nil || m.Method == "ping", Describes: m.ID != nil})
	if d.Stops() && m.ID != nil {
		return routed{back: wire.Fail(m.ID.Raw, wire.CodeInternal, d.Notice())}
	}
	return routed{onward: out}
}

func (c *conn) response(ctx context.Context, m wire.Message) []byte {
	r, ok := c.take(m.ID)
	if !ok && (m.ID.Present() || m.Error == nil) {
		c.warn(errors.New("dropped an answer from the server that no request is waiting for"))
		return nil
	}
	if err := unambiguous(r, m); err != nil {
		c.warn(fmt.Errorf("dropped a message from the server: %w", err))
		return wire.Fail(r.id, wire.CodeInternal, "aidr guard: the server's answer could not be checked: "+err.Error())
	}
	content := guard.Content{Tool: r.call.Tool, CallID: r.call.ID, Body: m.Value, Minor: r.call.ID == ""}
	if m.Error != nil {
		content.Failed = true
		out, d := c.inspect(ctx, content)
		if d.Stops() {
			code, _ := strconv.Atoi(string(m.Error.Get("code").Bytes())) // zero if it is no number
			return wire.Fail(r.id, code, d.Notice())
		}
		return out
	}
	if m.Result.Get("resultType").Text() == "input_required" && r.call.ID != "" {
		content.CallID = ""
		c.interrupted.put(callKey(r.call), r.call.ID)
	}
	content.Body = c.sift(ctx, r, m)
	content.Failed = string(m.Result.Get("isError").Bytes()) == "true"
	content.Minor = content.Minor && r.method != "tasks/result" && r.method != "tasks/get"
	content.Describes = r.method == "prompts/get" || content.CallID != r.call.ID // these are written for a model
	content.Skip = listKey(r.method)
	out, d := c.inspect(ctx, content)
	if d.Stops() {
		return refusal(r, d.Notice())
	}
	return out
}

// inspect returns the body as it may go on: whole, cleaned, or nil.
func (c *conn) inspect(ctx context.Context, content guard.Content) ([]byte, guard.Decision) {
	content.Server = c.server
	d := c.session.Content(ctx, content)
	return passed(content.Body, d), d
}

func passed(body *wire.Value, d guard.Decision) []byte {
	switch {
	case d.Stops():
		return nil
	case d.Cleans():
		return body.MapStrings(guard.Strip)
	}
	return body.Raw
}
