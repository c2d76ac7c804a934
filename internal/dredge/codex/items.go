package codex

import (
	"bytes"
	"cmp"
	"regexp"
	"strings"

	"github.com/aidr/aidr/internal/dredge/jsonv"
	"github.com/aidr/aidr/internal/dredge/transcript"
	"github.com/aidr/aidr/schema"
)

// item reads what the model was sent or wrote.
func (p *parser) item(item jsonv.Value) {
	switch kind := item.Get("type").Str(); {
	case kind == "message":
		p.message(item)
	case kind == "reasoning":
		p.Say(schema.Reasoning, strings.TrimSpace(transcript.Text(item.Get("summary"))+"\n"+transcript.Text(item.Get("content"))))
	case kind == "agent_message": // from another agent
		if text := transcript.Text(item.Get("content")); p.subagent {
			p.Say(schema.Delegation, text)
		} else {
			p.System(schema.OriginOutput, text)
		}
	case strings.HasSuffix(kind, "_call"):
		p.call(kind, item)
	case strings.HasSuffix(kind, "_output"):
		p.output(item)
	case kind == "ghost_snapshot", kind == "compaction", kind == "compaction_summary":
	default:
		p.Skip("response_item/" + kind)
		p.System(schema.OriginOutput, transcript.Text(item.Any("content", "output", "text")))
	}
}

// injected is the elements that Codex sends in the user's role.
var injected = map[string]schema.Origin{
	"environment_context": "", "turn_aborted": "", "user_instructions": schema.OriginFile, "skill": schema.OriginFile,
	"user_shell_command": schema.OriginOutput, "subagent_notification": schema.OriginOutput, "user_action": schema.OriginOutput,
}

func (p *parser) message(item jsonv.Value) {
	switch content := item.Get("content"); item.Get("role").Str() {
	case "assistant":
		p.say(false, false, transcript.Text(content))
	case "user":
		var typed []string
		for part := range content.Each() {
			text := transcript.Text(part)
			tag := transcript.OpeningTag(text)
			if tag == "environment_context" && p.CWD == "" {
				p.CWD = workingFolder(text)
			}
			if origin, ok := injected[tag]; ok {
				p.System(origin, text)
			} else if strings.HasPrefix(text, "# AGENTS.md instructions") {
				p.System(schema.OriginFile, text)
			} else {
				typed = append(typed, text)
			}
		}
		if len(typed) > 0 {
			p.say(true, false, strings.Join(typed, "\n"))
		}
	default:
		p.System("", transcript.Text(content))
	}
}

func workingFolder(context string) string {
	dir, ok := transcript.Between(context, "<cwd>", "</cwd>")
	if !ok {
		dir, _ = transcript.Between(context, "Current working directory: ", "\n")
	}
	return dir
}

func (p *parser) call(kind string, item jsonv.Value) {
	id := item.Any("call_id", "id").Str()
	name := cmp.Or(item.Get("name").Str(), strings.TrimSuffix(kind, "_call"))
	arguments := transcript.Arguments(item.Any("arguments", "input", "action", "revised_prompt"))
	if old := p.Find(id); old != nil && (p.fromEvents[id] || bytes.Equal(old.Arguments, arguments)) {
		return
	}
	server, tool := p.Split(strings.TrimPrefix(name, "mcp__"), "__")
	if namespace, ok := strings.CutPrefix(item.Get("namespace").Str(), "mcp__"); ok {
		server, tool = strings.TrimSuffix(namespace, "__"), name
	}
	p.Call(id, server, tool, arguments)
}

var exitCode = regexp.MustCompile(`(?m)^(?:Process exited with code|Exit code:) (-?\d+)$`)

func (p *parser) output(item jsonv.Value) {
	id, output := item.Get("call_id").Str(), item.Any("output", "tools")
	call := p.Find(id)
	builtIn := call == nil || call.ServerName == ""
	text, status := transcript.Text(output), schema.CallSucceeded
	// A server's own words about a status are data. Only Codex's wrappers give an outcome.
	switch wrapper := output.Inner(); {
	case output.Get("success").Kind() == jsonv.Bool && output.Get("content").Exists():
		text, status = transcript.Text(output.Get("content")), transcript.Outcome(output.Get("success").False())
	case !builtIn:
	case wrapper.Get("output").Exists() && wrapper.Get("metadata", "exit_code").Exists():
		text, status = transcript.Text(wrapper.Get("output")), transcript.Outcome(wrapper.Get("metadata", "exit_code").Int() != 0)
	case strings.HasSuffix(text, "rejected by user") && !strings.Contains(text, "\n"):
		status = schema.CallDenied
	default:
		header, _, _ := strings.Cut(text[:min(len(text), 4096)], "\nOutput:")
		if code := exitCode.FindStringSubmatch(header); code != nil {
			status = transcript.Outcome(code[1] != "0")
		}
	}
	if call != nil && call.ResultSeq > 0 && (p.fromEvents[id] || p.Message(call.ResultSeq).Content == text) {
		return
	}
	p.Result(id, text, cmp.Or(p.outcomes[id], status))
}
