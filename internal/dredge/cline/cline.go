// Package cline reads the sessions of Cline's CLI, and the tasks of the Cline and Roo Code extensions.
package cline

import (
	"bytes"
	"cmp"
	"path/filepath"
	"strings"

	"github.com/aidr/aidr/internal/dredge/jsonv"
	"github.com/aidr/aidr/internal/dredge/transcript"
	"github.com/aidr/aidr/internal/mcpconfig"
	"github.com/aidr/aidr/schema"
)

// Format is <id>.messages.json or api_conversation_history.json.
var Format = transcript.Format{Name: "cline", Match: match, Parse: parse, SessionPerRecord: true, Forks: true}

func match(r jsonv.Value) bool {
	if r.Kind() == jsonv.Object {
		return r.Get("sessionId").Exists() && r.Get("messages").Exists() && r.Any("agent", "system_prompt").Exists()
	}
	for block := range r.First().Get("content").Each() {
		text := cmp.Or(block.Get("text"), block).Raw()
		if bytes.HasPrefix(text, []byte(`"<task>`)) || bytes.HasPrefix(text, []byte(`"<environment_details>`)) {
			return r.First().Get("role").Is("user")
		}
	}
	return false
}

type parser struct {
	*transcript.Thread
	extension bool
	xmlCall   bool   // the last reply made a call in XML, whose result is the next user message
	lastTool  string // of the latest call
}

func parse(f *transcript.File) {
	for r := range f.Records() {
		p := &parser{Thread: f.Thread(r.Get("sessionId").Str(), ""), extension: r.Kind() == jsonv.Array}
		if p.extension {
			p.beginTask(f)
		} else {
			p.beginSession(f, r)
		}
		for m := range cmp.Or(r.Get("messages"), r).Items() {
			p.At(m.Get("ts").Time())
			if m.Get("role").Is("assistant") {
				p.assistant(m.Get("content"))
			} else {
				p.user(m.Get("content"))
			}
		}
	}
}

func (p *parser) beginSession(f *transcript.File, r jsonv.Value) {
	manifest := f.Sidecar(strings.TrimSuffix(transcript.Stem(f.Path), ".messages") + ".json")
	p.CWD, p.Copy = manifest.Get("cwd").Str(), manifest.Get("metadata", "fork").Exists()
	if r.Get("agent").Is("subagent") || r.Get("agent").Is("teammate") {
		p.Thread.Thread = transcript.Stem(f.Path)
		p.Parent = &transcript.Key{Source: p.Source, SessionID: filepath.Base(filepath.Dir(f.Path))}
	}
	p.System("", r.Get("system_prompt").Str())
}

func (p *parser) beginTask(f *transcript.File) {
	item, dir := f.Sidecar("history_item.json"), filepath.Dir(f.Path)
	if item.Exists() || strings.Contains(dir, mcpconfig.RooExtension) {
		p.Source = "roo-code"
	}
	if filepath.Base(filepath.Dir(dir)) == "tasks" {
		p.SessionID = filepath.Base(dir)
	}
	if parent := item.Get("parentTaskId").Str(); parent != "" {
		p.Parent = &transcript.Key{Source: p.Source, SessionID: parent}
	}
	p.CWD = item.Get("workspace").Str()
}

func (p *parser) assistant(content jsonv.Value) {
	p.xmlCall = false
	for block := range content.Each() {
		switch block.Get("type").Str() {
		case "tool_use":
			p.call(block.Get("id").Str(), block.Get("name").Str(), block.Get("input").Inner())
		case "thinking", "reasoning", "redacted_thinking":
			p.Say(schema.Reasoning, block.Any("thinking", "text").Str())
		default:
			if p.extension {
				p.textWithCalls(transcript.Text(block))
			} else {
				p.Say(schema.AgentResponse, transcript.Text(block))
			}
		}
	}
}

func (p *parser) call(id, name string, input jsonv.Value) {
	p.lastTool = name
	server, tool := p.Split(strings.TrimPrefix(name, "mcp__"), "__")
	if rest, ok := strings.CutPrefix(name, "mcp--"); ok {
		server, tool = p.Split(rest, "--")
	} else if strings.Contains(name, "0mcp0") {
		server, tool = p.Split(name, "0mcp0")
	} else if name == "use_mcp_tool" {
		server, tool, input = input.Get("server_name").Str(), input.Get("tool_name").Str(), input.Get("arguments")
	} else if name == "access_mcp_resource" {
		server = input.Get("server_name").Str()
	}
	p.Call(id, server, tool, transcript.Arguments(input))
}

func (p *parser) user(content jsonv.Value) {
	var texts []string
	var details string
	answered := false
	for block := range content.Each() {
		switch text := transcript.Text(cmp.Or(block.Get("content"), block)); {
		case block.Get("type").Is("tool_result"):
			answered = true
			failed := block.Get("is_error").True() || block.Get("content").Inner().First().Get("success").False()
			p.result(block.Get("tool_use_id").Str(), text, failed)
		case block.Get("type").Is("file"):
			p.System(schema.OriginFile, block.Get("path").Str()+":\n"+text)
		default:
			if details != "" {
				texts, details = append(texts, details), "" // only the last is the extension's own
			}
			if p.extension && strings.HasPrefix(text, "<environment_details>") {
				details = text
			} else {
				texts = append(texts, text)
			}
		}
	}
	switch text := strings.Join(texts, "\n"); {
	case p.xmlCall:
		p.result("", text, false)
	case answered:
		p.System(schema.OriginOutput, text)
	case p.extension:
		p.typed(text)
	default:
		p.Prompt(text)
	}
	p.xmlCall = false
	p.environment(details)
}
