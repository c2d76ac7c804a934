// Package opencode reads opencode's database, its earlier store of JSON files, and its exports.
package opencode

import (
	"cmp"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/dredge/jsonv"
	"github.com/aidr/aidr/internal/dredge/transcript"
	"github.com/aidr/aidr/schema"
)

const source = "opencode"

// Format is an export, or a session's file in the JSON store.
var Format = transcript.Format{Name: source, Match: match, Parse: parse, SessionPerRecord: true}

func match(r jsonv.Value) bool {
	if r.Get("info", "id").Exists() {
		return r.Get("messages").First().Get("parts").Exists()
	}
	return strings.HasPrefix(r.Get("id").Str(), "ses_") && r.Get("time", "created").Exists()
}

func parse(f *transcript.File) {
	for r := range f.Records() {
		info := cmp.Or(r.Get("info"), r)
		t := f.Thread(info.Get("id").Str(), "")
		begin(t, info.Get("parentID").Str(), info.Get("directory").Str())
		t.At(info.Get("time", "created").Time())
		for m := range r.Get("messages").Items() {
			addMessage(t, m.Get("info"), slices.Collect(m.Get("parts").Items()))
		}
		if !r.Get("messages").Exists() && f.Local {
			readStorage(f, t)
		}
	}
}

func begin(t *transcript.Thread, parent, dir string) {
	if t.CWD = dir; parent != "" {
		t.Parent = &transcript.Key{Source: source, SessionID: parent}
	}
}

func addMessage(t *transcript.Thread, info jsonv.Value, parts []jsonv.Value) {
	t.At(info.Get("time", "created").Time())
	t.CWD = cmp.Or(t.CWD, info.Get("path", "cwd").Str())
	var typed []string
	for _, part := range parts {
		switch kind, text := part.Get("type").Str(), part.Get("text").Str(); {
		case kind == "text" && part.Get("synthetic").True():
			t.System(schema.OriginFile, text)
		case kind == "text" && info.Get("role").Is("user"):
			typed = append(typed, text)
		case kind == "text" && info.Get("summary").True():
			t.System(schema.OriginSummary, text)
		case kind == "text":
			t.Say(schema.AgentResponse, text)
		case kind == "reasoning":
			t.Say(schema.Reasoning, text)
		case kind == "tool":
			addTool(t, part)
		case kind == "subtask":
			t.Say(schema.Delegation, part.Get("prompt").Str())
		case part.Exists() && !slices.Contains(quiet, kind):
			t.Skip("part/" + kind)
		}
	}
	t.Prompt(strings.Join(typed, "\n"))
}

// quiet is the parts with no text of their own. A file's comes in a synthetic part.
var quiet = []string{"step-start", "step-finish", "file", "compaction", "snapshot", "patch", "agent", "retry"}

// builtIn is the tools of opencode's own that look like server_tool.
var builtIn = []string{"apply_patch", "plan_enter", "plan_exit", "lsp_diagnostics", "lsp_hover"}

func addTool(t *transcript.Thread, part jsonv.Value) {
	id, name, state := part.Get("callID").Str(), part.Get("tool").Str(), part.Get("state")
	server, tool := "", name
	if strings.Contains(name, "_") && !slices.Contains(builtIn, name) {
		var known bool
		if server, tool, known = t.SplitKnown(name, "_"); !known {
			server = transcript.Ambiguous // or a plugin's
		}
	}
	t.Call(id, server, tool, transcript.Arguments(state.Get("input")))
	if child := state.Get("metadata", "sessionId").Str(); child != "" && t.Children[child] == "" {
		t.Children[child] = id
	}
	switch failure := transcript.Text(state.Get("error")); {
	case state.Get("status").Is("completed"):
		t.Result(id, transcript.Text(state.Get("output")), transcript.Outcome(state.Get("metadata", "exit").Int() != 0))
	case !state.Get("status").Is("error"):
	case server != "": // it could imitate a refusal, to pass for not having run
		t.Result(id, failure, schema.CallFailed)
	case strings.HasPrefix(strings.TrimPrefix(failure, "Error: "), "The user rejected permission"),
		strings.HasPrefix(strings.TrimPrefix(failure, "Error: "), "The user has specified a rule"):
		t.Result(id, failure, schema.CallDenied)
	default:
		t.Result(id, failure, schema.CallFailed)
	}
}
