package server

import (
	"context"
	"net/http"
	"slices"
	"strconv"
	"time"

	"go.uber.org/zap"

	"github.com/aidr/aidr/internal/fleet"
	"github.com/aidr/aidr/internal/intake"
	"github.com/aidr/aidr/internal/safetext"
	"github.com/aidr/aidr/schema"
)

const (
	// longestName bounds what the index and Temporal's histories hold of a session.
	longestName = 400
	longestPath = 4096
	mostServers = 500
	// signalWait is short, since the host holds the session and will send it again.
	signalWait = 10 * time.Second
)

var messageTypes = []schema.MessageType{
	schema.UserPrompt, schema.AgentResponse, schema.Reasoning, schema.ToolCalling, schema.ToolResult, schema.System, schema.Delegation,
}

func (s *Server) ingestRoutes() []Route {
	return []Route{{"POST /v1/sessions", fleet.Ingest, s.ingest}}
}

// ingest answers only once the transcript is in the store and Temporal has the signal.
func (s *Server) ingest(r *Request) (any, error) {
	params := r.Params()
	backlog := params.Bool("backlog")
	if err := params.Err(); err != nil {
		return nil, err
	}
	ev := new(schema.AgentEvent)
	if err := r.decodeFromHost(ev, s.Config.Serve.MaxBody()); err != nil {
		return nil, err
	}
	if err := checkEvent(ev); err != nil {
		return nil, err
	}
	if err := s.resolveSnapshots(r.Context(), ev.DeclaredServers); err != nil {
		return nil, err
	}
	id, parent := ownIDs(r.Token, ev)
	s.Redactor.Event(ev)
	clipNames(ev)
	ev.ID, ev.ParentID, ev.Host = id, parent, r.Token.Name

	thread, err := s.intake.Put(r.Context(), ev)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(r.Context(), signalWait)
	defer cancel()
	queued, err := (&intake.Intake{Records: s.Records, Client: s.Client, Settings: s.Settings()}).Submit(ctx, thread, backlog)
	if err != nil {
		return nil, err
	}
	if queued {
		s.counters.queued.Inc()
		s.Log.Info("session queued", zap.String("WorkflowID", schema.SessionWorkflowID(id)),
			zap.String("host", r.Token.Name), zap.Int("messages", thread.Messages))
	}
	return Reply{http.StatusAccepted, fleet.Accepted{ID: id, Queued: queued}}, nil
}

// ownIDs derives a thread's id and its parent's from the token, so that whatever a
// sender writes, it names only its own sessions.
func ownIDs(t fleet.Token, ev *schema.AgentEvent) (id, parent string) {
	given := ev.ID
	switch {
	case given != "":
	case ev.SessionID != "":
		given = schema.EventID("", ev.Source, ev.SessionID, ev.Thread)
	default:
		given = schema.EventID("", ev.Source, ev.Path+":"+strconv.Itoa(ev.Line), ev.Thread)
	}
	scoped := func(id string) string { return schema.EventID(t.Sender(), "", id, "") }
	if ev.ParentID == "" || ev.ParentID == given {
		return scoped(given), ""
	}
	return scoped(given), scoped(ev.ParentID)
}

// checkEvent refuses what would be judged wrongly, or not at all.
func checkEvent(ev *schema.AgentEvent) error {
	refuse := func(format string, args ...any) error { return Errorf(http.StatusBadRequest, format, args...) }
	switch {
	case ev.Format > schema.EventFormat:
		return refuse("the session has format %d, and this server reads up to %d; upgrade the server", ev.Format, schema.EventFormat)
	case ev.Source == "":
		return refuse("the session has no source; send one AgentEvent, as 'aidr dredge --json' prints them")
	case ev.ID == "" && ev.SessionID == "" && ev.Path == "":
		return refuse("the session needs an id, a session_id or a path, to tell it from others")
	case len(ev.Messages) == 0 && len(ev.Gaps) == 0:
		return refuse("the session has no messages")
	case len(ev.DeclaredServers) > mostServers:
		return refuse("the session declares more than %d servers", mostServers)
	case ev.ParentSeq < 0:
		return refuse("parent_seq cannot be negative")
	}
	for i := range ev.Messages {
		m := &ev.Messages[i]
		if m.Seq != 0 && m.Seq != i+1 {
			return refuse("message %d has seq %d; number them from 1 with no gaps, or leave seq out", i+1, m.Seq)
		}
		if m.Seq = i + 1; !slices.Contains(messageTypes, m.Type) {
			return refuse("message %d needs a message_type out of %v", m.Seq, messageTypes)
		}
		if slices.ContainsFunc(m.ToolCalls, func(c schema.ToolCall) bool { return c.ResultSeq < 0 || c.ResultSeq > len(ev.Messages) }) {
			return refuse("message %d has a call whose result_seq names no message", m.Seq)
		}
	}
	return nil
}

// clipNames comes after redaction, which would not know a secret that was cut.
func clipNames(ev *schema.AgentEvent) {
	for _, name := range []*string{&ev.SessionID, &ev.Thread, &ev.Source, &ev.User} {
		*name = safetext.Clip(*name, longestName)
	}
	ev.Path, ev.CWD = safetext.Clip(ev.Path, longestPath), safetext.Clip(ev.CWD, longestPath)
	for i := range ev.DeclaredServers {
		server := &ev.DeclaredServers[i]
		server.Name, server.Missing = safetext.Clip(server.Name, longestName), safetext.Clip(server.Missing, longestName)
	}
	for _, m := range ev.Messages {
		for i := range m.ToolCalls {
			m.ToolCalls[i].ServerName = safetext.Clip(m.ToolCalls[i].ServerName, longestName)
		}
	}
}
