// Package codex reads Codex's rollouts, old and current, and what `codex exec --json` prints.
package codex

import (
	"cmp"
	"strings"

	"github.com/aidr/aidr/internal/dredge/jsonv"
	"github.com/aidr/aidr/internal/dredge/transcript"
	"github.com/aidr/aidr/schema"
)

// Format is a rollout.
var Format = transcript.Format{Name: "codex", Match: match, Parse: parse}

func match(r jsonv.Value) bool {
	switch r.Get("type").Str() {
	case "session_meta", "response_item", "event_msg", "turn_context":
		return r.Get("payload").Exists()
	case "thread.started":
		return true
	case "":
		return r.Get("record_type").Is("state") || oldHeader(r)
	default:
		return false
	}
}

func oldHeader(r jsonv.Value) bool {
	return r.Get("id").Exists() && r.Get("timestamp").Exists() && !r.Any("role", "messages", "input", "history").Exists() &&
		(r.Get("instructions").Raw() != nil || r.Get("git").Exists())
}

type parser struct {
	*transcript.Thread
	f        *transcript.File
	subagent bool
	last     map[bool]said // by whether it is the user's
	// unconfirmed holds the user-role items that no event has yet shown to be typed.
	unconfirmed  map[int]bool
	promptEvents bool
	outcomes     map[string]schema.CallStatus // from events, which know more than outputs
	fromEvents   map[string]bool              // calls that only an event has shown
}

// said is a text that is written twice, as an item and as an event, in either order.
type said struct {
	seq   int
	event bool
}

func parse(f *transcript.File) {
	p := &parser{
		Thread: f.Thread("", ""), f: f, last: map[bool]said{}, unconfirmed: map[int]bool{},
		outcomes: map[string]schema.CallStatus{}, fromEvents: map[string]bool{},
	}
	p.Line = 0
	for r := range f.Records() {
		p.At(r.Get("timestamp").Time())
		p.record(r)
	}
	for seq := range p.unconfirmed {
		if m := p.Message(seq); p.promptEvents && seq < len(p.Messages) {
			m.Type, m.Role, m.Origin = schema.System, "system", schema.OriginOutput
		}
	}
}

func (p *parser) record(r jsonv.Value) {
	switch kind, payload := r.Get("type").Str(), r.Get("payload"); kind {
	case "session_meta":
		p.meta(payload)
	case "turn_context":
		p.CWD = cmp.Or(p.CWD, payload.Get("cwd").Str())
	case "response_item":
		p.item(payload)
	case "event_msg":
		p.event(payload)
	case "compacted":
		p.System(schema.OriginSummary, payload.Get("message").Str())
	case "thread.started":
		p.SessionID = cmp.Or(p.SessionID, r.Get("thread_id").Str())
	case "item.completed":
		p.completed(r.Get("item"))
	case "world_state", "inter_agent_communication_metadata", "error",
		"turn.started", "turn.completed", "turn.failed", "item.started", "item.updated":
	case "":
		if oldHeader(r) {
			p.meta(r)
		}
	default:
		if payload.Exists() {
			p.Skip(kind)
		} else {
			p.item(r)
		}
	}
}

// meta reads the first header. A later one belongs to the parent that a fork replays.
func (p *parser) meta(m jsonv.Value) {
	if p.SessionID != "" {
		p.Copy = p.Copy || !m.Get("id").Is(p.SessionID)
		return
	}
	p.SessionID, p.CWD = m.Get("id").Str(), m.Get("cwd").Str()
	subagent, fork := m.Get("source", "subagent"), m.Get("forked_from_id").Str()
	p.subagent, p.Copy = subagent.Exists(), fork != ""
	if parent := cmp.Or(subagent.Get("thread_spawn", "parent_thread_id").Str(), fork, m.Get("parent_thread_id").Str()); parent != "" {
		p.Parent = &transcript.Key{Source: p.Source, SessionID: parent}
	}
	p.System("", m.Get("base_instructions", "text").Str())
	p.System(schema.OriginFile, m.Get("instructions").Str())
}

// say adds a prompt or reply, unless it is the twin of the last one.
func (p *parser) say(byUser, event bool, text string) {
	p.promptEvents = p.promptEvents || (byUser && event)
	if last := p.last[byUser]; last.seq > 0 && last.event != event {
		// An item may add placeholders for images to its event's text.
		item, other := text, p.Message(last.seq).Content
		if event {
			item, other = other, item
		}
		if strings.Contains(item, strings.TrimSpace(other)) {
			delete(p.unconfirmed, last.seq)
			delete(p.last, byUser)
			return
		}
	}
	if strings.TrimSpace(text) == "" {
		return
	}
	switch {
	case !byUser:
		p.Say(schema.AgentResponse, text)
	case p.subagent:
		p.Say(schema.Delegation, text)
	default:
		p.Say(schema.UserPrompt, text)
	}
	if p.last[byUser] = (said{len(p.Messages), event}); byUser && !event {
		p.unconfirmed[len(p.Messages)] = true
	}
}
