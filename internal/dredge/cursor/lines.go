// Package cursor reads Cursor's chat database and its agent transcripts.
package cursor

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/aidr/aidr/internal/dredge/jsonv"
	"github.com/aidr/aidr/internal/dredge/transcript"
	"github.com/aidr/aidr/schema"
)

const source = "cursor"

// Format is an agent transcript. It has no ids, times or results.
var Format = transcript.Format{Name: source, Match: match, Parse: parse}

func match(r jsonv.Value) bool { return r.Get("role").Exists() && r.Get("message", "content").Exists() }

func parse(f *transcript.File) {
	t := f.Thread("", "")
	if strings.Contains(filepath.ToSlash(f.Path), "/agent-transcripts/") {
		t.SessionID = transcript.Stem(f.Path)
	}
	if dir := filepath.Dir(f.Path); filepath.Base(dir) == "subagents" {
		t.Parent = &transcript.Key{Source: source, SessionID: filepath.Base(filepath.Dir(dir))}
	}
	for r := range f.Records() {
		if !match(r) {
			if kind := r.Get("type").Str(); kind != "turn_ended" {
				f.Skip(kind)
			}
			continue
		}
		var texts []string
		for block := range r.Get("message", "content").Each() {
			switch id := block.Any("id", "tool_use_id").Str(); {
			case block.Get("type").Is("tool_use"):
				addCall(t, id, block.Get("name").Str(), block.Get("input").Inner(), jsonv.Value{})
			case block.Get("type").Is("tool_result"):
				t.Result(id, transcript.Text(block.Get("content")), transcript.Outcome(block.Get("is_error").True()))
			case r.Get("role").Is("assistant"):
				t.Say(schema.AgentResponse, transcript.Text(block))
			default:
				texts = append(texts, transcript.Text(block))
			}
		}
		addUser(t, strings.Join(texts, "\n"))
	}
}

// addUser takes the last <user_query> as typed: attached files come before it, and may hold the tag.
func addUser(t *transcript.Thread, text string) {
	const open, closer = "<user_query>", "</user_query>"
	start := strings.LastIndex(text, open)
	if start < 0 {
		t.Prompt(text)
		return
	}
	typed, after, _ := strings.Cut(text[start+len(open):], closer)
	t.System(schema.OriginFile, text[:start])
	t.Prompt(strings.TrimSpace(typed))
	t.System(schema.OriginFile, after)
}

// addCall finds the server in the arguments of a dispatching tool, in params, or in the name.
func addCall(t *transcript.Thread, id, name string, arguments, params jsonv.Value) {
	server, tool := t.SplitMCP(name)
	named := params.Get("tools").First()
	switch dispatch := strings.EqualFold(strings.ReplaceAll(name, "_", ""), "CallMcpTool"); {
	case dispatch:
		server = cmp.Or(arguments.Any("server", "serverName").Str(), transcript.Ambiguous)
		tool, arguments = cmp.Or(arguments.Any("toolName", "tool", "name").Str(), name), arguments.Any("arguments", "args")
	case named.Get("serverName").Str() != "":
		server, tool = named.Get("serverName").Str(), cmp.Or(named.Get("name").Str(), name)
		arguments = cmp.Or(named.Get("parameters"), arguments)
	case server == "" && (strings.HasPrefix(name, "mcp_") || strings.HasPrefix(name, "mcp-")):
		server, tool = t.SplitStrict(name[4:], name[3:4])
	}
	t.Call(id, server, tool, transcript.Arguments(arguments))
}
