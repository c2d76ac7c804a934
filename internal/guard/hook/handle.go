package hook

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/aidr/aidr/internal/guard"
)

// Deadline is how long a hook may take to decide. Every agent runs the tool when a
// hook times out, so the installer sets their limit well above it.
const Deadline = 8 * time.Second

// Handle decides an event, by Deadline whatever happens.
func Handle(ctx context.Context, g *guard.Guard, e Event) *Reply {
	ctx, cancel := context.WithTimeout(ctx, Deadline-time.Second)
	defer cancel()
	done := make(chan *Reply, 1)
	go func() { done <- handle(ctx, g, e) }()
	select {
	case reply := <-done:
		return reply
	case <-time.After(Deadline):
		if e.Phase != Before {
			return e.NoObjection()
		}
		return handle(ctx, g.Failing(errors.New("it took too long to decide; try the call again")), e)
	}
}

func handle(ctx context.Context, g *guard.Guard, e Event) *Reply {
	if e.Phase == Rest {
		g.Tidy(ctx)
	}
	if e.Phase == Rest || e.Phase == "" {
		return e.NoObjection()
	}
	s := g.Session(guard.Identity{Agent: string(e.Agent), ID: cmp.Or(e.Session, guard.ParentID()), CWD: e.CWD})
	defer s.Close()
	if e.Transcript != "" {
		s.Adopt(ctx, func() []guard.Line { return recent(ctx, e) })
	}
	var server *guard.Server
	if e.Server != "" {
		server = &guard.Server{Name: e.Server}
	}
	switch {
	case e.Phase == Before:
		return e.replyToCall(s.Call(ctx, guard.Call{Server: server, Tool: e.Tool, ID: e.CallID, Args: e.Args, AgentAsks: e.canAsk()}))
	case e.Phase == After:
		return e.replyToResult(s.Content(ctx, guard.Content{
			Server: server, Tool: e.Tool, CallID: e.CallID, Body: e.Result, Failed: e.Failed,
			Unstoppable: !e.canReplace(), Uncleanable: !e.canClean(),
		}))
	case strings.HasPrefix(strings.TrimSpace(e.Prompt), "<task-notification>"):
		s.Output(ctx, e.Prompt) // a background task's output arrives as a prompt
	default:
		s.Prompt(ctx, e.Prompt)
	}
	return e.NoObjection()
}

func firedPath(dataDir string, agent Agent, phase Phase) string {
	return filepath.Join(dataDir, "guard", "fired", string(agent)+"."+string(phase))
}

// MarkFired notes that the event's hook is alive.
func MarkFired(dataDir string, e Event) error {
	if e.Phase == "" {
		return nil
	}
	path, now := firedPath(dataDir, e.Agent, e.Phase), time.Now()
	if os.Chtimes(path, now, now) == nil {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, nil, 0o600)
}

// LastFired returns when an agent's hook for a phase last ran, or zero.
func LastFired(dataDir string, agent Agent, phase Phase) time.Time {
	info, err := os.Stat(firedPath(dataDir, agent, phase))
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}
