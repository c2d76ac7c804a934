// Package otel reads OpenTelemetry GenAI spans and log events, as OTLP JSON or Tempo exports.
package otel

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/dredge/jsonv"
	"github.com/aidr/aidr/internal/dredge/transcript"
	"github.com/aidr/aidr/schema"
)

// Format is one export, or one to a line.
var Format = transcript.Format{Name: "otel", Match: match, Parse: parse}

const noContent = "the trace holds no prompts or replies; turn on message content capture in the instrumentation"

func resources(r jsonv.Value) jsonv.Value {
	return cmp.Or(r.Get("trace"), r).Any("resourceSpans", "batches", "resourceLogs")
}

func scopes(resource jsonv.Value) jsonv.Value {
	return resource.Any("scopeSpans", "instrumentationLibrarySpans", "scopeLogs")
}

func match(r jsonv.Value) bool { return scopes(resources(r).First()).Exists() }

// A step is one message as one span shows it.
type step struct {
	schema.Message
	trace, conversation string
	// repeat counts the equal messages before it in the span's history.
	repeat int
	// fromTool marks a tool's own span, and status is then how it ended.
	fromTool bool
	status   schema.CallStatus
}

func parse(f *transcript.File) {
	var steps []step
	conversations := map[string]string{} // by trace
	genAI := false
	for r := range f.Records() {
		for resource := range resources(r).Items() {
			for scope := range scopes(resource).Items() {
				for v := range scope.Any("spans", "logRecords").Items() {
					s := readSpan(f, v)
					conversations[s.trace] = cmp.Or(conversations[s.trace], s.conversation)
					steps, genAI = append(steps, s.steps()...), genAI || s.genAI
				}
			}
		}
	}
	slices.SortStableFunc(steps, func(a, b step) int { return a.Timestamp.Compare(b.Timestamp) })
	threads := map[string]*merger{}
	for _, s := range steps {
		id := cmp.Or(s.conversation, conversations[s.trace], s.trace)
		if threads[id] == nil {
			threads[id] = &merger{Thread: f.Thread(id, ""), seen: map[identity]string{}, ids: map[string]string{}}
			threads[id].Line = 0
		}
		threads[id].add(s)
	}
	for _, t := range threads {
		if !slices.ContainsFunc(t.Messages, func(m schema.Message) bool { return m.Type == schema.UserPrompt || m.Type == schema.AgentResponse }) {
			t.Gap(0, noContent)
		}
	}
	if genAI && len(steps) == 0 {
		f.Fail(errors.New(noContent))
	}
}

// merger builds a thread from spans, each of which repeats the history.
type merger struct {
	*transcript.Thread
	seen map[identity]string // for a call, its id in the thread
	ids  map[string]string   // from the ids in the latest span to those in the thread
}

type identity struct {
	kind     schema.MessageType
	id, text string
	repeat   int
}

func (m *merger) add(s step) {
	m.At(s.Timestamp)
	switch {
	case len(s.ToolCalls) > 0:
		m.call(s)
	case s.Type == schema.ToolResult:
		id := cmp.Or(m.ids[s.CallID], s.CallID)
		if call := m.Find(id); call == nil {
			m.once(identity{s.Type, id, s.Content, 0}, s.Message)
		} else if call.ResultSeq == 0 {
			m.Result(id, s.Content, cmp.Or(s.status, transcript.Outcome(call.Status == schema.CallFailed)))
		}
	default:
		m.once(identity{s.Type, "", s.Content, s.repeat}, s.Message)
	}
}

func (m *merger) once(key identity, message schema.Message) {
	if _, ok := m.seen[key]; !ok {
		m.seen[key] = ""
		m.Add(message)
	}
}

func (m *merger) call(s step) {
	call := s.ToolCalls[0]
	key := identity{kind: s.Type, id: call.CallID, text: call.Name()}
	madeUp := strings.HasPrefix(call.CallID, "call-") || strings.HasPrefix(call.CallID, spanPrefix)
	if madeUp && !s.fromTool {
		key.text += string(call.Arguments)
	}
	id, ok := m.seen[key]
	if !ok && s.fromTool && madeUp {
		id, ok = m.awaited(call)
	}
	if !ok {
		m.Call(call.CallID, call.ServerName, call.ToolName, call.Arguments)
		id = m.Messages[len(m.Messages)-1].ToolCalls[0].CallID
	}
	m.seen[key], m.ids[call.CallID] = id, id
	kept := m.Find(id)
	if kept.Arguments == nil {
		kept.Arguments = call.Arguments
	}
	kept.Status = cmp.Or(s.status, kept.Status)
}

// awaited finds the call that a tool's span with no call id carries out.
func (m *merger) awaited(span schema.ToolCall) (string, bool) {
	const lookBack = 64
	for _, message := range m.Messages[max(0, len(m.Messages)-lookBack):] {
		for _, c := range message.ToolCalls {
			if c.Status == schema.CallUnknown && c.Name() == span.Name() {
				return c.CallID, true
			}
		}
	}
	return "", false
}
