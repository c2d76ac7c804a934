package agentevent

import (
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/aidr/aidr/internal/dredge/jsonv"
	"github.com/aidr/aidr/internal/safetext"
	"github.com/aidr/aidr/schema"
)

// Append appends e as one line of JSON, with characters that could drive a terminal
// escaped. It writes what encoding/json would, several times faster.
func Append(out []byte, e *schema.AgentEvent) []byte {
	w := writer(append(out, '{'))
	w.count("format", int64(e.Format))
	w.text("id", e.ID)
	w.text("session_id", e.SessionID)
	w.optional("thread", e.Thread)
	w.text("source", e.Source)
	w.text("path", e.Path)
	w.count("line", int64(e.Line))
	w.time("timestamp", e.Timestamp)
	w.text("host", e.Host)
	w.text("user", e.User)
	w.text("cwd", e.CWD)
	w.optional("parent_id", e.ParentID)
	w.count("parent_seq", int64(e.ParentSeq))
	if e.Mirrored {
		w.name("mirrored")
		w = append(w, "true"...)
	}
	objects(&w, "declared_servers", e.DeclaredServers, w.server)
	if objects(&w, "messages", e.Messages, w.message); len(e.Messages) == 0 {
		w.name("messages")
		w = append(w, "[]"...)
	}
	objects(&w, "gaps", e.Gaps, w.gap)
	return append(w, '}', '\n')
}

type writer []byte

func (w *writer) server(s *schema.Server) {
	w.text("name", s.Name)
	w.optional("digest", s.Digest)
	w.optional("missing", s.Missing)
	if !s.Modified.IsZero() {
		w.time("modified", s.Modified)
	}
}

func (w *writer) message(m *schema.Message) {
	w.name("seq")
	*w = strconv.AppendInt(*w, int64(m.Seq), 10)
	w.text("role", m.Role)
	w.text("message_type", string(m.Type))
	w.text("content", m.Content)
	if !m.Timestamp.IsZero() {
		w.time("timestamp", m.Timestamp)
	}
	objects(w, "tool_calls", m.ToolCalls, w.call)
	w.optional("call_id", m.CallID)
	w.optional("origin", string(m.Origin))
}

func (w *writer) call(c *schema.ToolCall) {
	w.text("tool_name", c.ToolName)
	w.optional("server_name", c.ServerName)
	if len(c.Arguments) > 0 {
		w.name("arguments")
		w.raw(c.Arguments)
	}
	w.text("call_id", c.CallID)
	w.text("status", string(c.Status))
	w.count("result_seq", int64(c.ResultSeq))
}

func (w *writer) gap(g *schema.Gap) {
	w.text("reason", g.Reason)
	w.count("line", int64(g.Line))
	w.count("bytes", g.Bytes)
}

func objects[T any](w *writer, name string, items []T, write func(*T)) {
	if len(items) == 0 {
		return
	}
	w.name(name)
	separator := byte('[')
	for i := range items {
		*w = append(*w, separator, '{')
		write(&items[i])
		*w, separator = append(*w, '}'), ','
	}
	*w = append(*w, ']')
}

func (w *writer) name(name string) {
	if (*w)[len(*w)-1] != '{' {
		*w = append(*w, ',')
	}
	*w = append(append(append(*w, '"'), name...), '"', ':')
}

func (w *writer) text(name, s string) {
	w.name(name)
	*w = jsonv.AppendString(*w, s, safetext.Hidden)
}

func (w *writer) optional(name, s string) {
	if s != "" {
		w.text(name, s)
	}
}

func (w *writer) count(name string, n int64) {
	if n != 0 {
		w.name(name)
		*w = strconv.AppendInt(*w, n, 10)
	}
}

func (w *writer) time(name string, t time.Time) {
	w.name(name)
	*w = append(t.AppendFormat(append(*w, '"'), time.RFC3339Nano), '"')
}

// raw copies compact JSON, in which a hidden character can only be inside a string.
func (w *writer) raw(json []byte) {
	done := 0
	for i := 0; i < len(json); i++ {
		if json[i] < 0x7f {
			continue
		}
		r, size := utf8.DecodeRune(json[i:])
		if safetext.Hidden(r) {
			quoted := jsonv.AppendString(nil, json[i:i+size], safetext.Hidden)
			*w = append(append(*w, json[done:i]...), quoted[1:len(quoted)-1]...)
			done = i + size
		}
		i += size - 1
	}
	*w = append(*w, json[done:]...)
}
