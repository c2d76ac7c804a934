// Package copilot reads GitHub Copilot CLI's event logs.
package copilot

import (
	"cmp"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/dredge/jsonv"
	"github.com/aidr/aidr/internal/dredge/transcript"
	"github.com/aidr/aidr/schema"
)

// Format is events.jsonl.
var Format = transcript.Format{Name: "copilot-cli", Match: match, Parse: parse}

func match(r jsonv.Value) bool {
	switch r.Get("type").Str() {
	case "session.start", "user.message", "assistant.message", "tool.execution_start", "tool.execution_complete":
		return r.Get("data").Kind() == jsonv.Object
	default:
		return false
	}
}

// quiet is how the types of events that hold only progress begin.
var quiet = []string{"session.", "assistant.", "subagent.", "hook.", "permission.", "abort", "tool.execution_p"}

type parser struct {
	f        *transcript.File
	main     *transcript.Thread
	children map[string]*transcript.Thread // by agent id, and by the call that started them
	all      []*transcript.Thread
}

func parse(f *transcript.File) {
	p := &parser{f: f, main: f.Thread("", ""), children: map[string]*transcript.Thread{}}
	p.main.Line, p.all = 0, []*transcript.Thread{p.main}
	for r := range f.Records() {
		p.event(p.thread(r), r.Get("type").Str(), r.Get("data"))
	}
	p.main.SessionID = cmp.Or(p.main.SessionID, f.Path)
	for _, t := range p.all[1:] {
		t.SessionID, t.Parent.SessionID = p.main.SessionID, p.main.SessionID
	}
}

// thread finds a record's thread. A subagent's records are inline.
func (p *parser) thread(r jsonv.Value) *transcript.Thread {
	agent, call := r.Get("agentId").Str(), r.Get("data", "parentToolCallId").Str()
	if strings.HasPrefix(r.Get("type").Str(), "subagent.") {
		call = r.Get("data", "toolCallId").Str()
	}
	t, now := cmp.Or(p.children[agent], p.children[call]), r.Get("timestamp").Time()
	switch {
	case agent == "" && call == "":
		t = p.main
	case t == nil:
		t = p.f.Thread("", cmp.Or(agent, call))
		t.Parent, t.ParentCall = new(p.main.Key()), cmp.Or(call, agent)
		p.children[t.Thread], p.children[t.ParentCall], p.all = t, t, append(p.all, t)
	}
	if t.At(now); t != p.main && len(t.Messages) == 0 {
		p.order(t)
	}
	return t
}

// order opens a subagent's thread with its parent's order. The call may be logged after the subagent's start.
func (p *parser) order(t *transcript.Thread) {
	for _, parent := range p.all {
		if call := parent.Find(t.ParentCall); call != nil {
			arguments, _ := jsonv.Parse(call.Arguments)
			t.Parent = new(parent.Key())
			t.Prompt(arguments.Get("prompt").Str())
		}
	}
}

func (p *parser) event(t *transcript.Thread, kind string, data jsonv.Value) {
	switch content := transcript.Text(data.Get("content")); kind {
	case "session.start":
		t.SessionID, t.CWD = cmp.Or(t.SessionID, data.Get("sessionId").Str()), data.Get("context", "cwd").Str()
	case "session.compaction_complete":
		t.System(schema.OriginSummary, data.Get("summaryContent").Str())
	case "system.message":
		t.System("", content)
	case "system.notification":
		t.System(schema.OriginOutput, content)
	case "skill.invoked":
		t.System(schema.OriginFile, content)
	case "user.message":
		addUser(t, data, content)
	case "assistant.message":
		t.Say(schema.Reasoning, data.Get("reasoningText").Str())
		t.Say(schema.AgentResponse, content)
		for request := range data.Get("toolRequests").Items() {
			addCall(t, request)
		}
	case "tool.execution_start", "tool.user_requested":
		addCall(t, data)
	case "tool.execution_complete":
		addResult(t, data)
	default:
		if !slices.ContainsFunc(quiet, func(q string) bool { return strings.HasPrefix(kind, q) }) {
			t.Skip(kind)
		}
	}
}

func addUser(t *transcript.Thread, data jsonv.Value, content string) {
	if source := data.Get("source").Str(); source != "" && source != "user" {
		t.System(schema.OriginFile, content)
		return
	}
	t.Prompt(content)
	if data.Get("attachments").First().Exists() {
		t.System(schema.OriginFile, strings.Replace(data.Get("transformedContent").Str(), content, "", 1))
	}
}

// addCall adds a call when it is asked for, and completes it when it starts.
func addCall(t *transcript.Thread, data jsonv.Value) {
	id, name := data.Get("toolCallId").Str(), data.Any("toolName", "name").Str()
	arguments := transcript.Arguments(data.Get("arguments"))
	server := data.Get("mcpServerName").Str()
	if server != "" {
		name = cmp.Or(data.Get("mcpToolName").Str(), strings.TrimPrefix(name, server+"-"))
	}
	call := t.Find(id)
	if call == nil || call.ResultSeq > 0 {
		t.Call(id, server, name, arguments)
		return
	}
	if arguments != nil {
		call.Arguments = arguments // a hook may have changed them
	}
	if server != "" {
		t.Rename(id, server, name)
	}
}

func addResult(t *transcript.Thread, data jsonv.Value) {
	result, failure := data.Get("result"), data.Get("error")
	text := cmp.Or(transcript.Text(result.Any("content", "detailedContent")), result.Str(), failure.Get("message").Str(), transcript.Text(failure))
	status := transcript.Outcome(data.Get("success").False())
	if transcript.Status(failure.Get("code").Str()) == schema.CallDenied {
		status = schema.CallDenied
	}
	t.Result(data.Get("toolCallId").Str(), text, status)
}
