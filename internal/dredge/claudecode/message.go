package claudecode

import (
	"bytes"
	"path/filepath"
	"strings"

	"github.com/aidr/aidr/internal/dredge/jsonv"
	"github.com/aidr/aidr/internal/dredge/transcript"
	"github.com/aidr/aidr/schema"
)

func (p *parser) message(t *transcript.Thread, r jsonv.Value) {
	content := r.Get("message", "content")
	if !content.Exists() {
		p.f.Lose("a message has no content")
		return
	}
	if p.repeated(r, content) {
		return
	}
	if r.Get("type").Is("assistant") {
		for block := range content.Each() {
			p.assistantBlock(t, block)
		}
		return
	}
	var texts []string
	answers := false
	for block := range content.Each() {
		if block.Get("type").Is("tool_result") {
			answers = true
			p.result(t, block, r)
		} else {
			texts = append(texts, transcript.Text(block))
		}
	}
	switch all := strings.Join(texts, "\n"); {
	case r.Get("isCompactSummary").True():
		t.System(schema.OriginSummary, all)
	case answers:
		t.System(schema.OriginOutput, all)
	case r.Any("isMeta", "isSynthetic").True():
		t.System(metaOrigin(all), all)
	case !byHuman(r) && t.Parent == nil:
		t.System(schema.OriginOutput, all)
	default:
		userText(t, texts)
	}
}

func byHuman(r jsonv.Value) bool {
	origin := r.Get("origin", "kind")
	return !r.Get("promptSource").Is("system") && (!origin.Exists() || origin.Is("human"))
}

func (p *parser) assistantBlock(t *transcript.Thread, block jsonv.Value) {
	switch kind := block.Get("type").Str(); {
	case kind == "thinking":
		t.Say(schema.Reasoning, block.Get("thinking").Str())
	case kind == "redacted_thinking":
	case strings.HasSuffix(kind, "tool_use"):
		id, arguments := block.Get("id").Str(), transcript.Arguments(block.Get("input"))
		server, tool := t.SplitMCP(block.Get("name").Str(), p.servers...)
		if named := block.Get("server_name").Str(); named != "" {
			server = named
		}
		if old := t.Find(id); old == nil || old.ToolName != tool || !bytes.Equal(old.Arguments, arguments) {
			t.Call(id, server, tool, arguments)
		}
	case strings.HasSuffix(kind, "tool_result"):
		p.result(t, block, jsonv.Value{})
	default:
		if kind != "text" && kind != "" {
			p.f.Skip("block/" + kind)
		}
		t.Say(schema.AgentResponse, transcript.Text(block))
	}
}

// result adds one of record's results.
func (p *parser) result(t *transcript.Thread, block, record jsonv.Value) {
	structured := record.Any("toolUseResult", "tool_use_result") // a second copy
	id, text := block.Get("tool_use_id").Str(), transcript.Text(block.Get("content"))
	if strings.HasPrefix(text, "<persisted-output>") {
		text = p.spilled(t, id, text, structured)
	}
	if call := t.Find(id); call != nil && call.ResultSeq > 0 && t.Message(call.ResultSeq).Content == text {
		return
	}
	if child := structured.Get("agentId").Str(); child != "" && t.Children[child] == "" {
		t.Children[child] = id
	}
	status := transcript.Outcome(block.Get("is_error").True())
	if status == schema.CallFailed && refused(text) && !p.reachedServer(t.Find(id), record) {
		status = schema.CallDenied
	}
	t.Result(id, text, status)
}

// reachedServer reports whether a server may have written a call's result. It could
// then imitate a refusal, to pass for not having run and to speak as the user.
func (p *parser) reachedServer(call *schema.ToolCall, record jsonv.Value) bool {
	switch {
	case call == nil || call.ServerName == "" || record.Get("toolDenialKind").Str() != "":
		return false
	case p.logsProgress:
		return p.started[call.CallID]
	}
	return true
}

// refused reports whether an error is the harness's word that the call did not run.
func refused(text string) bool {
	line, _, _ := strings.Cut(strings.TrimPrefix(text, "<tool_use_error>"), "\n")
	for _, opening := range []string{
		"The user doesn't want to", "User rejected", "Claude requested permissions to",
		"Permission for this", "PreToolUse:", "Hook PreToolUse:",
	} {
		if strings.HasPrefix(line, opening) {
			return true
		}
	}
	return strings.HasPrefix(line, "Permission to use ") && strings.Contains(text, "has been denied")
}

// spilled loads a result that was moved to a file. Only the file's name is taken
// from the transcript: the folder is the session's own.
func (p *parser) spilled(t *transcript.Thread, id, preview string, structured jsonv.Value) string {
	named, _ := transcript.Between(preview, "saved to: ", "\n")
	dir := filepath.Join(filepath.Dir(p.f.Path), p.stem)
	if i := strings.LastIndex(filepath.ToSlash(p.f.Path), "/subagents/"); i >= 0 {
		dir = p.f.Path[:i]
	}
	for _, name := range []string{transcript.BaseName(strings.TrimSpace(named)), transcript.BaseName(id) + ".txt"} {
		if data, err := p.f.Beside(dir, filepath.Join("tool-results", name)); err == nil {
			if blocks, ok := jsonv.Parse(data); ok && blocks.First().Get("type").Is("text") {
				return transcript.Text(blocks)
			}
			return strings.ToValidUTF8(string(data), "\uFFFD")
		}
	}
	full := transcript.Text(structured.Any("stdout", "content"))
	if len(full) <= len(preview) || structured.Get("persistedOutputSize").Int() > len(full) {
		t.Gap(p.f.Line, transcript.MissingSpill)
	}
	if len(full) > len(preview) {
		return full
	}
	return preview
}
