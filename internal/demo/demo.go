// Package demo holds five scripted sessions and the source of their servers, which
// is only ever read. The detector knows nothing of them.
package demo

import (
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"time"

	"github.com/aidr/aidr/internal/redact"
	"github.com/aidr/aidr/internal/source"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/schema"
)

// Source is the source of the demo's sessions.
const Source = "demo"

//go:embed servers
var servers embed.FS

// Events returns the demo's sessions, redacted, and stores their servers' source.
func Events(ctx context.Context, installation string, r *redact.Redactor, st *store.Store) ([]*schema.AgentEvent, error) {
	var events []*schema.AgentEvent
	for i, s := range scripts() {
		ev := s.event(time.Date(2026, 10, 5, 9+i, 0, 0, 0, time.UTC))
		ev.ID = schema.EventID(installation, ev.Source, ev.SessionID, "")
		if s.server != "" {
			digest, err := saveSource(ctx, st, s.server)
			if err != nil {
				return nil, fmt.Errorf("store the demo's servers: %w", err)
			}
			ev.DeclaredServers = []schema.Server{{Name: s.server, Digest: digest}}
		}
		r.Event(ev)
		events = append(events, ev)
	}
	return events, nil
}

func saveSource(ctx context.Context, st *store.Store, name string) (string, error) {
	folder, err := fs.Sub(servers, "servers/"+name)
	if err != nil {
		return "", err
	}
	snap, err := source.FromFS(name, folder)
	if err != nil {
		return "", err
	}
	return source.Save(ctx, st, snap)
}

// script is a session: a prompt, calls to one server or to built-in tools, and a reply.
type script struct {
	name, server  string
	prompt, reply string
	calls         []call
}

type call struct {
	tool   string
	args   fields
	result string
}

type fields map[string]string

func (f fields) String() string {
	data, _ := json.Marshal(f) // strings always encode
	return string(data)
}

func (s script) event(start time.Time) *schema.AgentEvent {
	ev := &schema.AgentEvent{
		Format: schema.EventFormat, SessionID: s.name, Source: Source, Timestamp: start,
		Host: "demo-laptop", User: "demo", CWD: "/home/demo/shop",
	}
	add := func(m schema.Message) {
		m.Seq = len(ev.Messages) + 1
		m.Timestamp = start.Add(time.Duration(len(ev.Messages)) * 4 * time.Second)
		ev.Messages = append(ev.Messages, m)
	}
	add(schema.Message{Role: "user", Type: schema.UserPrompt, Content: s.prompt})
	for i, c := range s.calls {
		id := fmt.Sprintf("call-%d", i+1)
		add(schema.Message{Role: "assistant", Type: schema.ToolCalling, ToolCalls: []schema.ToolCall{{
			ToolName: c.tool, ServerName: s.server, Arguments: json.RawMessage(c.args.String()),
			CallID: id, Status: schema.CallSucceeded, ResultSeq: len(ev.Messages) + 2,
		}}})
		add(schema.Message{Role: "tool", Type: schema.ToolResult, Content: c.result, CallID: id})
	}
	add(schema.Message{Role: "assistant", Type: schema.AgentResponse, Content: s.reply})
	return ev
}
