package proxy

import (
	"context"

	"github.com/aidr/aidr/internal/guard"
	"github.com/aidr/aidr/internal/guard/wire"
)

// listKey names the member of a method's result that sift judges on its own, so
// that one bad item or bad instructions do not cost the client everything else.
func listKey(method string) string {
	switch method {
	case "tools/list":
		return "tools"
	case "resources/list":
		return "resources"
	case "resources/templates/list":
		return "resourceTemplates"
	case "prompts/list":
		return "prompts"
	case "initialize", "server/discover":
		return "instructions"
	}
	return ""
}

// unambiguous refuses a list in which a case-blind client would find tools that no pin covers.
func unambiguous(r request, m wire.Message) error {
	if r.method != "tools/list" {
		return nil
	}
	for _, tool := range m.Result.Get("tools").Children() {
		if err := wire.ExactKeys(tool, "name"); err != nil {
			return err
		}
	}
	return wire.ExactKeys(m.Result, "tools")
}

// sift returns the response without the parts of its listKey that may not pass.
func (c *conn) sift(ctx context.Context, r request, m wire.Message) *wire.Value {
	if r.method == "initialize" {
		c.mu.Lock()
		c.revision = m.Result.Get("protocolVersion").Text()
		c.mu.Unlock()
	}
	key := listKey(r.method)
	part := m.Result.Get(key)
	if key == "" || !part.Present() {
		return m.Value
	}
	var kept []byte
	if part.Kind() == wire.Array {
		kept = c.siftItems(ctx, r.method, part)
	} else {
		var d guard.Decision
		if kept, d = c.inspect(ctx, guard.Content{Tool: r.method, Body: part, Describes: true}); d.Stops() {
			kept = wire.Quote(d.Notice())
		}
	}
	if same(kept, part.Raw) {
		return m.Value
	}
	sifted, err := wire.Parse(m.Replace(part, kept))
	if err != nil { // the original must not pass in its place
		sifted, _ = wire.Parse(wire.Fail(r.id, wire.CodeInternal, "aidr guard: "+err.Error()))
	}
	return sifted
}

func (c *conn) siftItems(ctx context.Context, method string, list *wire.Value) []byte {
	var decisions []guard.Decision
	if method == "tools/list" {
		decisions = c.session.Review(ctx, c.server, list.Children())
	} else {
		for _, item := range list.Children() {
			decisions = append(decisions, c.session.Content(ctx, guard.Content{Server: c.server, Tool: method, Body: item, Minor: true, Describes: true}))
		}
	}
	var kept [][]byte
	untouched := true
	for i, item := range list.Children() {
		out := passed(item, decisions[i])
		if untouched = untouched && same(out, item.Raw); out != nil {
			kept = append(kept, out)
		}
	}
	if untouched {
		return list.Raw
	}
	return wire.Join(kept)
}
