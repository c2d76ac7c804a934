package chat

import (
	"cmp"
	"strings"

	"github.com/aidr/aidr/internal/dredge/jsonv"
	"github.com/aidr/aidr/internal/dredge/transcript"
	"github.com/aidr/aidr/schema"
)

var roles = map[string]string{
	"system": "system", "developer": "system", "user": "user", "human": "user",
	"assistant": "assistant", "ai": "assistant", "model": "assistant", "tool": "tool", "function": "tool",
}

func roleOf(m jsonv.Value) string { return roles[strings.ToLower(m.Get("role").Str())] }

// Add adds one message of either API, or one item of the Responses API, to t.
func Add(t *transcript.Thread, m jsonv.Value) {
	t.At(m.Any("timestamp", "ts").Time())
	role, content := roleOf(m), m.Any("content", "parts")
	switch {
	case role == "system":
		t.System("", transcript.Text(content))
	case role == "tool" && !isResult(content.First()):
		addToolMessage(t, m, content)
	case role != "":
		t.Say(schema.Reasoning, m.Any("reasoning_content", "reasoning").Str())
		addBlocks(t, role, content)
		t.Say(schema.AgentResponse, m.Get("refusal").Str())
		for call := range m.Get("tool_calls").Each() {
			addCall(t, call)
		}
		if call := m.Get("function_call"); call.Exists() && !m.Get("tool_calls").First().Exists() {
			addCall(t, call)
		}
	case string(m.JSON()) == "{}": // the stump of a document that was cut
	case !addBlock(t, m):
		t.Skip("message/" + m.Any("role", "type").Str())
		t.System(schema.OriginOutput, cmp.Or(transcript.Text(content), transcript.Text(m)))
	}
}

func addToolMessage(t *transcript.Thread, m, content jsonv.Value) {
	id := cmp.Or(m.Any("tool_call_id", "tool_call_ids").First().Str(), m.Get("tool_call", "id").Str())
	text, failure := transcript.Text(content), m.Get("error")
	failed := m.Get("is_error").True() || m.Get("status").Is("error") || failure.True()
	if failure.Kind() >= jsonv.String && !failure.Is("") {
		text, failed = strings.TrimSpace(text+"\n"+transcript.Text(failure)), true
	}
	t.Result(id, text, transcript.Outcome(failed))
}

// addBlocks adds content in order. A user's texts make one prompt.
func addBlocks(t *transcript.Thread, role string, content jsonv.Value) {
	var texts []string
	flush := func() {
		if text := strings.Join(texts, "\n"); role == "assistant" {
			t.Say(schema.AgentResponse, text)
		} else {
			t.Prompt(text)
		}
		texts = nil
	}
	for block := range content.Each() {
		if role == "assistant" && !block.Get("type").Is("text") {
			flush()
		}
		if !addBlock(t, block) {
			texts = append(texts, transcript.Text(block))
		}
	}
	flush()
}

func isResult(block jsonv.Value) bool {
	kind := block.Get("type").Str()
	return strings.HasSuffix(kind, "tool_result") || strings.HasSuffix(kind, "_call_output") ||
		kind == "tool_call_response" || kind == "tool-result"
}

// addBlock adds a call, a result or reasoning, and returns false for anything else.
func addBlock(t *transcript.Thread, block jsonv.Value) bool {
	switch kind := block.Get("type").Str(); {
	case isResult(block):
		id := block.Any("tool_use_id", "call_id", "toolCallId", "id").Str()
		text := transcript.Text(block.Any("content", "output", "response", "result"))
		t.Result(id, text, transcript.Outcome(block.Any("is_error", "isError").True()))
	case strings.HasSuffix(kind, "tool_use"), strings.HasSuffix(kind, "_call"), kind == "tool-call":
		addCall(t, block)
		if output := block.Any("output", "error"); kind == "mcp_call" && output.Exists() {
			t.Result(block.Get("id").Str(), transcript.Text(output), transcript.Outcome(block.Get("error").Exists()))
		}
	case kind == "thinking", kind == "reasoning", kind == "redacted_thinking":
		t.Say(schema.Reasoning, transcript.Text(block.Any("thinking", "text", "content", "summary")))
	case kind == "mcp_list_tools":
		t.Declare(block.Get("server_label").Str())
		addTools(t, block.Get("tools"))
	default:
		return false
	}
	return true
}

func addCall(t *transcript.Thread, call jsonv.Value) {
	id, body := call.Any("call_id", "toolCallId", "id").Str(), call
	if inner := call.Any("function", "custom"); inner.Kind() == jsonv.Object {
		body = inner
	}
	name := cmp.Or(body.Any("name", "function", "toolName").Str(), strings.TrimSuffix(call.Get("type").Str(), "_call"))
	server, tool := t.SplitMCP(name)
	server = cmp.Or(call.Any("server_name", "server_label").Str(), server)
	t.Call(id, server, tool, transcript.Arguments(body.Any("arguments", "args", "input", "action")))
}
