package guard

import (
	"context"
	"os"
	"strconv"
	"sync"
	"time"

	"github.com/aidr/aidr/internal/evidence"
	"github.com/aidr/aidr/schema"
)

// Identity says whose traffic a session is.
type Identity struct {
	// Agent is the agent's name, or "proxy".
	Agent string
	// ID is the same in every process that guards one agent, which then share a history.
	ID  string
	CWD string
}

// ParentID names the process that started this one. Its start time is part of the
// name, since process ids are used again.
func ParentID() string {
	pid := os.Getppid()
	return "process-" + strconv.Itoa(pid) + "-" + startTime(pid)
}

// Session is one agent's history, as this process sees it. It is safe for concurrent use.
type Session struct {
	g   *Guard
	who Identity
	// journal and history are nil if the guard is broken.
	journal *journal
	history *history

	definitions sync.Map
}

// Session starts or joins a session. Close it when done.
func (g *Guard) Session(who Identity) *Session {
	s := &Session{g: g, who: who}
	if g.broken == nil {
		name := sessionName(who.ID)
		s.journal = &journal{g: g, who: who, path: g.path("sessions", name+".jsonl"), state: g.path("state", name)}
		s.history = &history{journal: s.journal, thread: s.thread(), options: g.rules.engine}
		s.journal.onIdle = s.history.follow
	}
	return s
}

func sessionName(id string) string { return fileName(id) + "-" + schema.Digest(id)[:8] }

// Close finishes writing the session, and saves its state if that is far behind.
func (s *Session) Close() {
	if s.journal != nil {
		s.g.warn(s.journal.close())
		s.g.warn(s.history.close())
	}
}

// Prompt records what the user typed, which is the only text with their authority.
func (s *Session) Prompt(ctx context.Context, text string) {
	s.add(ctx, Line{Type: LineUser, Text: text})
}

// Output records untrusted text that is no call's result.
func (s *Session) Output(ctx context.Context, text string) {
	s.add(ctx, Line{Type: LineSystem, Origin: schema.OriginOutput, Text: text})
}

// Adopt starts a session that the guard has not seen with what came before.
func (s *Session) Adopt(ctx context.Context, earlier func() []Line) {
	if s.journal == nil {
		return
	}
	if _, err := os.Stat(s.journal.path); os.IsNotExist(err) {
		s.add(ctx, earlier()...)
	}
}

func (s *Session) add(ctx context.Context, lines ...Line) {
	if s.journal != nil && len(lines) > 0 {
		s.journal.add(ctx, lines)
	}
}

// check judges a call against everything that any of the session's processes has let through.
func (s *Session) check(ctx context.Context, call schema.ToolCall) (evidence.Act, []schema.Finding, error) {
	if err := s.journal.settle(ctx); err != nil {
		return evidence.Act{}, nil, err
	}
	call.Arguments = s.journal.redactJSON(call.Arguments)
	return s.history.check(ctx, call)
}

// described reports whether a definition has been recorded, and notes that it now is.
func (s *Session) described(subject string) bool {
	_, seen := s.definitions.LoadOrStore(subject, true)
	return seen
}

func (s *Session) thread() evidence.Thread { return evidence.Thread{User: userName(), CWD: s.who.CWD} }

func (s *Session) decision(event Event, server *Server, tool, callID string) Decision {
	return Decision{
		Format: Format, Time: time.Now().UTC(), Event: event, Action: Allow,
		Agent: s.who.Agent, Session: s.who.ID, Project: s.who.CWD, Server: server.name(), Tool: tool, CallID: callID,
	}
}
