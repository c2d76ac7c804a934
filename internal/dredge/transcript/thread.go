package transcript

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/aidr/aidr/schema"
)

// Key names a thread, before it has an id.
type Key struct{ Source, SessionID, Thread string }

// Thread is an AgentEvent being built.
type Thread struct {
	schema.AgentEvent
	// Parent is the thread that started this one, if any.
	Parent *Key
	// ParentCall is the id of the parent's call that started this thread, if the child knows it.
	ParentCall string
	// Children maps a child's thread name or session id to the call that started it.
	Children map[string]string
	// Copy marks a thread that is known to open with messages copied from another.
	Copy bool
	// Now is the time given to the next messages.
	Now time.Time

	env     Env
	size    int64 // of the rows read
	forks   bool
	calls   map[string]place // by id
	aliases map[string]string
	waiting []string // ids of calls in order, from the first that has no result
	batch   int      // index in waiting of the latest run of calls
}

type place struct{ message, call int }

// NewThread starts a thread. A parser of a File uses File.Thread.
func NewThread(env Env, source, path, sessionID, thread string) *Thread {
	return &Thread{
		AgentEvent: schema.AgentEvent{Format: schema.EventFormat, Source: source, Path: path, SessionID: sessionID, Thread: thread},
		Children:   map[string]string{}, env: env, calls: map[string]place{}, aliases: map[string]string{},
	}
}

// Key returns the thread's name.
func (t *Thread) Key() Key { return Key{t.Source, t.SessionID, t.Thread} }

// At sets the time of the next messages, unless now is zero.
func (t *Thread) At(now time.Time) {
	if !now.IsZero() {
		t.Now = now
		if t.Timestamp.IsZero() {
			t.Timestamp = now
		}
	}
}

// Prompt adds what the thread was told to do: by the human, or by its parent if it has one.
func (t *Thread) Prompt(text string) {
	if t.Parent != nil {
		t.Say(schema.Delegation, text)
	} else {
		t.Say(schema.UserPrompt, text)
	}
}

// Say adds a message of text, unless it is blank.
func (t *Thread) Say(kind schema.MessageType, text string) {
	if strings.TrimSpace(text) != "" {
		t.Add(schema.Message{Type: kind, Content: text})
	}
}

// System adds text that the harness put before the model, unless it is blank.
func (t *Thread) System(origin schema.Origin, text string) {
	if strings.TrimSpace(text) != "" {
		t.Add(schema.Message{Type: schema.System, Origin: origin, Content: text})
	}
}

// Call adds a message with one tool call.
func (t *Thread) Call(id, server, tool string, arguments []byte) {
	call := schema.ToolCall{CallID: id, ServerName: server, ToolName: tool, Arguments: arguments}
	t.Add(schema.Message{Type: schema.ToolCalling, ToolCalls: []schema.ToolCall{call}})
}

// Result adds a tool's result. With no id, it answers the earliest of the latest
// calls that has no result.
func (t *Thread) Result(id, text string, status schema.CallStatus) {
	t.Add(schema.Message{Type: schema.ToolResult, CallID: id, Content: text})
	if call := t.Find(t.Messages[len(t.Messages)-1].CallID); call != nil {
		call.Status = status
	}
}

// Add appends m, filling in its number, role, time and call ids.
func (t *Thread) Add(m schema.Message) {
	m.Seq = len(t.Messages) + 1
	if m.Role == "" {
		m.Role = roleOf(m.Type)
	}
	if m.Timestamp.IsZero() {
		m.Timestamp = t.Now
	}
	if len(m.ToolCalls) > 0 && m.Seq > 1 && t.Messages[m.Seq-2].Type != schema.ToolCalling {
		t.batch = len(t.waiting)
	}
	for i := range m.ToolCalls {
		t.open(&m.ToolCalls[i], place{m.Seq - 1, i})
	}
	if m.Type == schema.ToolResult {
		t.answer(&m)
	}
	t.Messages = append(t.Messages, m)
}

// open gives a call an id of its own: some models give none, and some give one to all.
func (t *Thread) open(call *schema.ToolCall, at place) {
	given := call.CallID
	if given == "" {
		call.CallID = "call-" + strconv.Itoa(len(t.calls)+1)
	}
	for _, taken := t.calls[call.CallID]; taken; _, taken = t.calls[call.CallID] {
		call.CallID += "#" + strconv.Itoa(len(t.calls)+1)
	}
	if given != "" && given != call.CallID {
		t.aliases[given] = call.CallID
	}
	if call.Status == "" {
		call.Status = schema.CallUnknown
	}
	call.ResultSeq = 0
	t.calls[call.CallID] = at
	t.waiting = append(t.waiting, call.CallID)
	t.Declare(call.ServerName)
}

func (t *Thread) answer(result *schema.Message) {
	call := t.Find(result.CallID)
	if _, reused := t.aliases[result.CallID]; reused || result.CallID == "" {
		if next := t.nextWaiting(result.CallID); next != nil {
			call = next
		}
	}
	if call == nil {
		return
	}
	result.CallID = call.CallID
	if call.ResultSeq == 0 {
		call.ResultSeq = result.Seq
	}
}

// nextWaiting finds the first call with no result whose id has the prefix: in
// the latest run of calls, else in the runs just before it.
func (t *Thread) nextWaiting(prefix string) *schema.ToolCall {
	const lookBack = 256
	for _, from := range []int{t.batch, max(0, t.batch-lookBack)} {
		for i, id := range t.waiting[from:] {
			if call := t.exact(id); call.ResultSeq == 0 && strings.HasPrefix(id, prefix) {
				if from == t.batch && prefix == "" {
					t.batch += i
				}
				return call
			}
		}
	}
	return nil
}

// Find returns the latest call that was given this id, or nil.
func (t *Thread) Find(id string) *schema.ToolCall {
	if call := t.exact(id); call != nil && call.ResultSeq == len(t.Messages) {
		return call
	}
	if alias, ok := t.aliases[id]; ok {
		id = alias
	}
	return t.exact(id)
}

func (t *Thread) exact(id string) *schema.ToolCall {
	if at, ok := t.calls[id]; ok && at.message < len(t.Messages) {
		return &t.Messages[at.message].ToolCalls[at.call]
	}
	return nil
}

// SeqOf returns the number of the message that holds a call, or 0.
func (t *Thread) SeqOf(id string) int {
	if at, ok := t.calls[id]; ok {
		return at.message + 1
	}
	return 0
}

// Declare lists an MCP server that the thread could use.
func (t *Thread) Declare(server string) {
	known := func(s schema.Server) bool { return s.Name == server }
	if server != "" && server != Ambiguous && !slices.ContainsFunc(t.DeclaredServers, known) {
		t.DeclaredServers = append(t.DeclaredServers, schema.Server{Name: server})
	}
}

// Gap records that a part of the thread could not be read.
func (t *Thread) Gap(line int, reason string) {
	if len(t.Gaps) < maxGaps {
		t.Gaps = append(t.Gaps, schema.Gap{Reason: reason, Line: line})
	}
}

// DropFirst removes the first n messages, which another thread holds, and numbers the rest from 1.
func (t *Thread) DropFirst(n int) {
	t.Messages = t.Messages[n:]
	for id, at := range t.calls {
		if at.message -= n; at.message < 0 {
			delete(t.calls, id)
		} else {
			t.calls[id] = at
		}
	}
	for i := range t.Messages {
		m := &t.Messages[i]
		m.Seq -= n
		for j := range m.ToolCalls {
			m.ToolCalls[j].ResultSeq = max(0, m.ToolCalls[j].ResultSeq-n)
		}
	}
	if len(t.Messages) > 0 && !t.Messages[0].Timestamp.IsZero() {
		t.Timestamp = t.Messages[0].Timestamp
	}
}

func roleOf(kind schema.MessageType) string {
	switch kind {
	case schema.UserPrompt, schema.Delegation:
		return "user"
	case schema.ToolResult:
		return "tool"
	case schema.System:
		return "system"
	default:
		return "assistant"
	}
}

// Skip notes that a part of the thread has a type that is not understood.
func (t *Thread) Skip(recordType string) { t.env.Skip(t.Source, recordType) }
