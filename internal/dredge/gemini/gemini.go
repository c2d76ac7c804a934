// Package gemini reads Gemini CLI's chats: one JSON document, or a journal of lines.
package gemini

import (
	"cmp"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/aidr/aidr/internal/dredge/jsonv"
	"github.com/aidr/aidr/internal/dredge/transcript"
	"github.com/aidr/aidr/schema"
)

// Format is a chat in either form.
var Format = transcript.Format{Name: "gemini-cli", Match: match, Parse: parse}

func match(r jsonv.Value) bool {
	return (r.Get("sessionId").Exists() && r.Any("projectHash", "startTime").Exists()) || r.Get("type").Is("gemini") || r.Get("$set").Exists()
}

type parser struct {
	*transcript.Thread
	f        *transcript.File
	project  string // the folder above chats
	subagent bool
	messages []jsonv.Value
	index    map[string]int // in messages, by id
}

func parse(f *transcript.File) {
	p := &parser{Thread: f.Thread("", ""), f: f, index: map[string]int{}}
	p.Line = 0
	for r := range f.Records() {
		switch {
		case r.Get("type").Exists():
			p.keep(r, true)
		case r.Get("sessionId").Exists():
			p.header(r)
			for m := range r.Get("messages").Items() {
				p.keep(m, true)
			}
		case r.Any("$set", "$rewindTo").Exists():
			// What a rewind or a shorter list hides from the agent still happened.
			for m := range r.Get("$set", "messages").Items() {
				p.keep(m, false)
			}
		default:
			f.Skip("")
		}
	}
	for _, m := range p.messages {
		p.message(m)
	}
}

func (p *parser) header(r jsonv.Value) {
	p.SessionID = cmp.Or(p.SessionID, r.Get("sessionId").Str())
	p.subagent = r.Get("kind").Is("subagent")
	p.At(r.Get("startTime").Time())
	dir := filepath.Dir(p.Path)
	if above := filepath.Dir(dir); filepath.Base(above) == "chats" {
		p.subagent, p.Parent = true, &transcript.Key{Source: p.Source, SessionID: filepath.Base(dir)}
		dir = above
	}
	p.project = filepath.Dir(dir)
	root, _ := p.f.Beside(p.project, ".project_root") // only newer versions write it
	p.CWD = cmp.Or(strings.ToValidUTF8(strings.TrimSpace(string(root)), ""), r.Get("directories").First().Str())
}

// keep notes a message. One that changed is written again under its id.
func (p *parser) keep(m jsonv.Value, replace bool) {
	id := m.Get("id").Str()
	if i, seen := p.index[id]; !seen || id == "" {
		p.index[id], p.messages = len(p.messages), append(p.messages, m.Clone())
	} else if replace {
		p.messages[i] = m.Clone()
	}
}

func (p *parser) message(m jsonv.Value) {
	p.At(m.Get("timestamp").Time())
	switch kind := m.Get("type").Str(); kind {
	case "user":
		p.user(m.Get("content"))
	case "gemini":
		for thought := range m.Get("thoughts").Items() {
			p.Say(schema.Reasoning, strings.TrimSpace(thought.Get("subject").Str()+"\n"+thought.Get("description").Str()))
		}
		var text strings.Builder
		for part := range m.Get("content").Each() {
			if !part.Get("functionCall").Exists() {
				text.WriteString(transcript.Text(part))
			}
		}
		p.Say(schema.AgentResponse, text.String())
		for call := range m.Get("toolCalls").Items() {
			p.call(call)
		}
	case "info", "warning", "error": // shown to the user, not the model
	default:
		p.Skip(kind)
		p.System(schema.OriginOutput, transcript.Text(m.Get("content")))
	}
}

func (p *parser) user(content jsonv.Value) {
	var texts []string
	for part := range content.Each() {
		if response := part.Get("functionResponse"); !response.Exists() {
			texts = append(texts, transcript.Text(part))
		} else if call := p.Find(response.Get("id").Str()); call == nil || call.ResultSeq == 0 {
			p.Result(response.Get("id").Str(), resultText(part), schema.CallSucceeded)
		}
	}
	typed, files, _ := strings.Cut(strings.Join(texts, "\n"), "--- Content from referenced files ---")
	switch tag := transcript.OpeningTag(typed); {
	case tag == "session_context":
		p.System(schema.OriginFile, typed)
	case tag == "state_snapshot":
		p.System(schema.OriginSummary, typed)
	case p.subagent:
		p.Say(schema.Delegation, typed)
	default:
		p.Say(schema.UserPrompt, typed)
	}
	p.System(schema.OriginFile, files)
}

var displayName = regexp.MustCompile(`^(.+?) \((.+) MCP Server\)$`)

func (p *parser) call(c jsonv.Value) {
	var server string
	id, tool := c.Get("id").Str(), c.Get("name").Str()
	if shown := displayName.FindStringSubmatch(c.Get("displayName").Str()); shown != nil {
		server, tool = shown[2], shown[1]
	} else if rest, ok := strings.CutPrefix(tool, "mcp_"); ok {
		server, tool = p.SplitStrict(rest, "_")
	} else {
		server, tool = p.Split(tool, "__")
	}
	p.Call(id, server, tool, transcript.Arguments(c.Get("args")))
	var texts []string
	for part := range c.Get("result").Each() {
		texts = append(texts, resultText(part))
	}
	text, status := strings.Join(texts, "\n"), transcript.Status(c.Get("status").Str())
	if c.Get("status").Is("cancelled") && (strings.Contains(text, "User did not allow") || strings.Contains(text, "User denied")) {
		status = schema.CallDenied // any other cancelled call may have run in part
	}
	if len(texts) > 0 {
		p.Result(id, p.spilled(text), status)
	}
}

func resultText(part jsonv.Value) string {
	response := part.Get("functionResponse", "response")
	if !response.Exists() {
		return transcript.Text(part)
	}
	var texts []string
	for _, v := range response.Members() {
		texts = append(texts, transcript.Text(v))
	}
	return cmp.Or(strings.Join(texts, "\n"), response.Str())
}

var spillName = regexp.MustCompile(`For full output see: [^\n]*[/\\]tool-outputs[/\\]([^\n]+)`)

// spilled loads an output that was moved to the project's tool-outputs folder.
func (p *parser) spilled(preview string) string {
	if !strings.Contains(preview[:min(len(preview), 256)], "Output too large") {
		return preview
	}
	name := spillName.FindStringSubmatch(preview)
	if name == nil {
		return preview
	}
	data, err := p.f.Beside(filepath.Join(p.project, "tool-outputs"), strings.TrimSpace(name[1]))
	if err != nil {
		p.Gap(0, transcript.MissingSpill)
		return preview
	}
	return strings.ToValidUTF8(string(data), "\uFFFD")
}
