package codex

import (
	"cmp"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/dredge/jsonv"
	"github.com/aidr/aidr/internal/dredge/transcript"
	"github.com/aidr/aidr/schema"
)

// quiet is the events that hold only progress, or a copy of an item.
var quiet = []string{
	"token_count", "task_", "turn_", "thread_", "agent_reasoning", "context_compacted", "collab_", "sub_agent_",
	"image_generation_", "entered_review_mode", "exited_review_mode", "guardian_", "view_image_", "dynamic_tool_",
	"error", "warning", "stream_error", "undo_", "item_started", "plan_update",
}

// event reads what the interface was told. Most events repeat an item, but calls
// made from a script in code mode show only here.
func (p *parser) event(e jsonv.Value) {
	switch kind, id := e.Get("type").Str(), e.Get("call_id").Str(); kind {
	case "user_message", "agent_message":
		p.say(kind == "user_message", true, e.Get("message").Str())
	case "exec_command_end":
		p.command(id, e)
	case "patch_apply_end":
		p.patch(id, e)
	case "mcp_tool_call_end":
		result := e.Get("result")
		p.serverCall(id, e.Get("invocation"), result.Get("Ok"), result.Get("Err"))
	case "web_search_end":
		p.System(schema.OriginOutput, transcript.Text(e.Get("results")))
	case "collab_agent_spawn_end":
		p.Children[e.Get("new_thread_id").Str()] = id
	case "item_completed":
		p.completed(e.Get("item"))
	default:
		if !strings.HasSuffix(kind, "_begin") && !slices.ContainsFunc(quiet, func(q string) bool { return strings.HasPrefix(kind, q) }) {
			p.Skip("event_msg/" + kind)
		}
	}
}

// completed reads a finished item, whose type is in either of two spellings.
func (p *parser) completed(item jsonv.Value) {
	id, kind := item.Get("id").Str(), item.Get("type").Str()
	switch kind := strings.ToLower(strings.ReplaceAll(kind, "_", "")); kind {
	case "usermessage", "agentmessage":
		var texts []string
		for part := range item.Any("content", "text").Each() {
			if text := cmp.Or(part.Str(), part.Get("text").Str()); text != "" {
				texts = append(texts, text)
			}
		}
		p.say(kind == "usermessage", true, strings.Join(texts, "\n"))
	case "commandexecution":
		p.command(id, item)
	case "filechange":
		p.patch(id, item)
	case "mcptoolcall":
		p.serverCall(id, item, item.Get("result"), item.Get("error"))
	case "extension", "websearch":
		p.System(schema.OriginOutput, transcript.Text(item.Get("results")))
	case "reasoning":
		p.Say(schema.Reasoning, item.Get("text").Str())
	case "plan", "todolist", "error", "contextcompaction":
	default:
		p.Skip("item/" + item.Get("type").Str())
	}
}

func (p *parser) command(id string, e jsonv.Value) {
	status := outcome(e, e.Get("exit_code").Int() != 0)
	p.ended(id, "", "shell", wrap("command", e.Get("command")), e.Any("aggregated_output", "stdout"), status)
}

func (p *parser) patch(id string, e jsonv.Value) {
	status := outcome(e, e.Get("success").False())
	p.ended(id, "", "apply_patch", wrap("changes", e.Get("changes")), e.Get("stdout"), status)
}

func (p *parser) serverCall(id string, invocation, result, failure jsonv.Value) {
	server, tool := invocation.Get("server").Str(), invocation.Get("tool").Str()
	if server != "" && tool != "" {
		p.Rename(id, server, tool)
	}
	output := result.Get("content")
	if failure.Exists() {
		output = failure
	} else if !output.First().Exists() {
		output = result.Any("structuredContent", "structured_content")
	}
	status := transcript.Outcome(failure.Exists() || result.Any("isError", "is_error").True())
	p.ended(id, server, tool, transcript.Arguments(invocation.Get("arguments")), output, status)
}

// ended gives a call its outcome, and adds it whole if no item has shown it.
func (p *parser) ended(id, server, tool string, arguments []byte, output jsonv.Value, status schema.CallStatus) {
	if call := p.Find(id); call != nil {
		p.outcomes[id], call.Status = status, status
		return
	}
	p.fromEvents[id] = true
	p.Call(id, server, tool, arguments)
	p.Result(id, transcript.Text(output), status)
}

func outcome(e jsonv.Value, failed bool) schema.CallStatus {
	if status := transcript.Status(e.Get("status").Str()); status == schema.CallDenied || status == schema.CallFailed {
		return status
	}
	return transcript.Outcome(failed)
}

func wrap(name string, v jsonv.Value) []byte { return transcript.With(nil, name, v.JSON()) }
