// Package agentevent reads and writes aidr's own AgentEvent JSON. Reading fills
// in what a hand-written event leaves out.
package agentevent

import (
	"cmp"
	"fmt"

	"github.com/aidr/aidr/internal/dredge/jsonv"
	"github.com/aidr/aidr/internal/dredge/transcript"
	"github.com/aidr/aidr/schema"
)

// Source names the events that give no source of their own.
const Source = "agent-event"

// Format is one AgentEvent, or a list of them, in each record.
var Format = transcript.Format{Name: Source, Match: match, Parse: parse, SessionPerRecord: true}

func match(r jsonv.Value) bool {
	for event := range r.Each() {
		if event.Get("format").Kind() == jsonv.Number && event.Get("session_id").Exists() {
			return true
		}
		for m := range event.Get("messages").Items() {
			// Other programs have a message_type too, with other values.
			if known(typeWord(m)) || m.Get("tool_calls").First().Get("tool_name").Exists() {
				return true
			}
		}
	}
	return false
}

func parse(f *transcript.File) {
	var threads []*transcript.Thread
	byID := map[string]*transcript.Thread{}
	for r := range f.Records() {
		for event := range r.Each() {
			if t := read(f, event); t != nil {
				threads, byID[t.ID] = append(threads, t), t
			}
		}
	}
	delete(byID, "")
	f.NameSessions()
	for _, t := range threads {
		parent := byID[t.ParentID]
		if parent == nil || parent == t {
			t.Source = cmp.Or(t.Source, Source)
			continue
		}
		if t.Source = cmp.Or(t.Source, parent.Source, Source); t.SessionID == parent.SessionID && t.Thread == "" {
			t.Thread = cmp.Or(t.ID, "child")
		}
	}
	for _, t := range threads {
		if parent := byID[t.ParentID]; parent != nil && parent != t {
			t.Parent = new(parent.Key())
		} else if t.ParentID != "" && t.Thread != "" {
			t.Parent = &transcript.Key{Source: t.Source, SessionID: t.SessionID}
		}
	}
}

func read(f *transcript.File, event jsonv.Value) *transcript.Thread {
	if format := event.Get("format").Int(); format > schema.EventFormat {
		f.Fail(fmt.Errorf("line %d: the event has format %d, from a newer aidr; upgrade this one", f.Line, format))
		return nil
	}
	if event.Get("messages").Kind() != jsonv.Array {
		f.Lose(`the event has no list of "messages"`)
		return nil
	}
	t := f.Thread(event.Get("session_id").Str(), event.Get("thread").Str())
	t.ID, t.ParentID, t.ParentSeq = event.Get("id").Str(), event.Get("parent_id").Str(), max(0, event.Get("parent_seq").Int())
	t.Source = event.Get("source").Str()
	t.Host, t.User, t.CWD = event.Get("host").Str(), event.Get("user").Str(), event.Get("cwd").Str()
	t.Timestamp, t.Mirrored = event.Get("timestamp").Time(), event.Get("mirrored").True()
	for server := range event.Get("declared_servers").Each() {
		t.Declare(cmp.Or(server.Get("name").Str(), server.Str()))
	}
	for gap := range event.Get("gaps").Items() {
		t.Gaps = append(t.Gaps, schema.Gap{Reason: gap.Get("reason").Str(), Line: gap.Get("line").Int(), Bytes: int64(gap.Get("bytes").Int())})
	}
	r := reader{Thread: t, answers: map[int]string{}, stated: map[string]bool{}}
	for m := range event.Get("messages").Items() {
		r.add(m)
	}
	if t.Timestamp.IsZero() && len(t.Messages) > 0 {
		t.Timestamp = t.Messages[0].Timestamp
	}
	return t
}
