package proxy

import (
	"context"
	"errors"
	"fmt"

	"github.com/aidr/aidr/internal/guard"
	"github.com/aidr/aidr/internal/guard/wire"
)

const (
	metaRevision     = "io.modelcontextprotocol/protocolVersion"
	metaCapabilities = "io.modelcontextprotocol/clientCapabilities"
	// lastWithBatches is the newest revision that allows a batch. Revisions sort as text.
	lastWithBatches = "2025-03-26"
)

// fromClient decides what becomes of a frame on its way to the server.
func (c *conn) fromClient(ctx context.Context, frame []byte) routed {
	v, err := wire.Parse(frame)
	if err != nil {
		return c.rejectClient(wire.SalvageID(frame), wire.CodeParse, err)
	}
	if v.Kind() == wire.Array && len(v.Children()) == 0 {
		return c.rejectClient(nil, wire.CodeInvalidRequest, errors.New("the batch is empty"))
	}
	c.mu.Lock()
	revision := c.revision
	c.mu.Unlock()
	return each(frame, v, func(member *wire.Value) routed {
		m, err := wire.ReadMessage(member)
		if err == nil && member != v && (revision > lastWithBatches || stateless(m)) {
			// Servers of these revisions end the connection on a batch.
			err = errors.New("this revision of MCP has no batches; send each message alone")
		}
		if err != nil {
			return c.rejectClient(plainID(member), wire.CodeInvalidRequest, err)
		}
		return c.clientMessage(ctx, m, member == v)
	})
}

func (c *conn) rejectClient(id *wire.Value, code int, err error) routed {
	c.warn(fmt.Errorf("refused a message from the client: %w", err))
	return routed{back: wire.Fail(id.Bytes(), code, "aidr guard did not forward this message: "+err.Error())}
}

// plainID returns a message's id if a reply can carry it.
func plainID(message *wire.Value) *wire.Value {
	if id := message.Get("id"); id.Kind() == wire.String || id.Kind() == wire.Number {
		return id
	}
	return nil
}

func stateless(m wire.Message) bool { return m.Params.Get("_meta").Get(metaRevision) != nil }

func (c *conn) clientMessage(ctx context.Context, m wire.Message, alone bool) routed {
	if m.Method == "" {
		if q, ok := c.questions.take(m.ID.Text()); ok {
			return c.answered(ctx, q, q.message, m.Result)
		}
		return routed{onward: m.Raw}
	}
	if m.ID != nil && c.expects(m.ID) {
		return c.rejectClient(m.ID, wire.CodeInvalidRequest, errors.New("a request with this id is still waiting for its answer"))
	}
	switch m.Method {
	case "tools/call", "resources/read", "prompts/get":
		return c.clientCall(ctx, m, alone)
	case "initialize":
		c.mu.Lock()
		c.elicits = elicitsForms(m.Params.Get("capabilities"))
		c.mu.Unlock()
	case "notifications/cancelled":
		c.take(m.Params.Get("requestId"))
		c.forgetQuestion(m.Params.Get("requestId"))
	}
	return c.forward(m, guard.Call{Server: c.server, Tool: m.Method})
}

func (c *conn) forward(m wire.Message, call guard.Call) routed {
	if m.ID != nil {
		c.expect(m.ID, request{id: m.ID.Raw, method: m.Method, stateless: stateless(m), call: call})
	}
	return routed{onward: m.Raw}
}

func (c *conn) clientCall(ctx context.Context, m wire.Message, mayAsk bool) routed {
	call, err := c.readCall(m)
	if err != nil {
		return c.rejectClient(m.ID, wire.CodeInvalidParams, err)
	}
	if m.Params.Get("requestState") != nil || m.Params.Get("inputResponses") != nil {
		if q, ok := c.questions.take(m.Params.Get("requestState").Text()); ok && m.ID != nil {
			return c.answeredInRetry(ctx, q, m)
		}
		// The server asked for input, so this is the same call again and is not paid for twice.
		if id, ok := c.interrupted.take(callKey(call)); ok {
			call.ID = id
			return c.forward(m, call)
		}
	}
	call.ID = c.nextCallID()
	d := c.session.Call(ctx, call)
	switch {
	case !d.Stops():
		return c.forward(m, call)
	case m.ID == nil:
		return routed{}
	case d.Action == guard.Ask && mayAsk && m.Method == "tools/call" && c.canAsk(m):
		return routed{back: c.ask(m, d)}
	}
	return routed{back: refusal(request{id: m.ID.Raw, method: m.Method, stateless: stateless(m)}, d.Notice())}
}

// readCall reads a tool call, or a look-up that carries arguments as one does.
func (c *conn) readCall(m wire.Message) (guard.Call, error) {
	if err := wire.ExactKeys(m.Params, "name", "arguments", "uri"); err != nil {
		return guard.Call{}, err
	}
	if m.Method != "tools/call" {
		args, err := wire.Parse(m.Params.Canonical("_meta", "requestState", "inputResponses"))
		return guard.Call{Server: c.server, Tool: m.Method, Args: args, Lookup: true}, err
	}
	call := guard.Call{Server: c.server, Tool: m.Params.Get("name").Text()}
	if call.Tool == "" {
		return call, errors.New("params.name must be the name of a tool")
	}
	if args := m.Params.Get("arguments"); args.Present() {
		if call.Args = args; args.Kind() != wire.Object {
			return call, errors.New("params.arguments must be an object")
		}
	}
	return call, nil
}

func callKey(call guard.Call) string { return call.Tool + "\x00" + string(call.Args.Canonical()) }

// refusal answers r with a notice: as a tool's result where there can be one, so
// that the model reads it and the session goes on.
func refusal(r request, notice string) []byte {
	if r.method != "tools/call" && r.method != "tasks/result" {
		return wire.Fail(r.id, wire.CodeInternal, notice)
	}
	kind := ""
	if r.stateless {
		kind = `,"resultType":"complete"`
	}
	return wire.Reply(r.id, fmt.Appendf(nil, `{"content":[{"type":"text","text":%s}],"isError":true%s}`, wire.Quote(notice), kind))
}
