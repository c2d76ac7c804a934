// Package plain reads the format for home-made agents: one JSON line for each
// prompt, reply and tool result. docs/transcripts.md describes it.
package plain

import (
	"cmp"
	"strings"

	"github.com/aidr/aidr/internal/dredge/jsonv"
	"github.com/aidr/aidr/internal/dredge/transcript"
	"github.com/aidr/aidr/schema"
)

// Source names the threads of a file that gives no source of its own.
const Source = "plain"

// Format is the plain format.
var Format = transcript.Format{Name: Source, Match: match, Parse: parse}

func match(r jsonv.Value) bool {
	for line := range r.Each() {
		switch kindOf(line) {
		case "user", "assistant", "tool_result":
			named := line.Get("session_id").Exists() && line.Get("message").Kind() != jsonv.Object
			if named || line.Any("text", "tool_calls", "call_id").Exists() {
				return true
			}
		}
	}
	return false
}

func kindOf(r jsonv.Value) string { return strings.ToLower(strings.TrimSpace(r.Get("type").Str())) }

func parse(f *transcript.File) {
	threads := map[string]*transcript.Thread{}
	id := ""
	for record := range f.Records() {
		for r := range record.Each() {
			id = cmp.Or(r.Get("session_id").Str(), id)
			t := threads[id]
			if t == nil {
				t = f.Thread(id, "")
				t.Source = cmp.Or(r.Get("source").Str(), Source)
				threads[id] = t
			}
			f.Use(t)
			t.At(r.Any("ts", "timestamp").Time())
			t.CWD = cmp.Or(t.CWD, r.Get("cwd").Str())
			for server := range r.Get("mcp_servers").Each() {
				t.Declare(strings.TrimSpace(cmp.Or(server.Str(), server.Get("name").Str())))
			}
			add(f, t, r)
		}
	}
}

func add(f *transcript.File, t *transcript.Thread, r jsonv.Value) {
	text := transcript.Text(r.Any("text", "content"))
	switch kind := kindOf(r); kind {
	case "user":
		if t.Prompt(text); !r.Any("text", "content").Exists() {
			f.Lose(`a user line has no "text"`)
		}
	case "system":
		t.System(transcript.Origin(r.Get("origin").Str()), text)
	case "assistant":
		t.Say(schema.AgentResponse, text)
		for call := range r.Get("tool_calls").Each() {
			addCall(f, t, call)
		}
	case "tool_result":
		status := schema.CallSucceeded
		if word := r.Get("status").Str(); word != "" {
			status = transcript.Status(word)
		}
		t.Result(r.Any("call_id", "tool_call_id").Str(), cmp.Or(transcript.Text(r.Get("output")), text), status)
	default:
		if kind != "" || text != "" || r.Any("tool_calls", "output").Exists() {
			f.Skip(kind)
			f.Lose(`"type" is not user, assistant, tool_result or system`)
		}
	}
}

func addCall(f *transcript.File, t *transcript.Thread, call jsonv.Value) {
	name := call.Get("name").Str()
	if name == "" {
		f.Lose(`a tool call has no "name"`)
		return
	}
	server, tool := t.SplitMCP(name)
	if named := call.Get("server"); named.Exists() {
		server = named.Str()
		tool = strings.TrimPrefix(name, server+".")
	} else if server == "" {
		server, tool = t.Split(name, ".")
	}
	t.Call(call.Get("id").Str(), server, tool, transcript.Arguments(call.Any("args", "arguments")))
}
