package detect

import (
	"bytes"
	"cmp"
	"errors"
	"slices"

	"github.com/aidr/aidr/internal/model"
	"github.com/aidr/aidr/schema"
)

// Sizes are in tokens.
const (
	// maxBrief holds even in a huge window, since models miss more in long prompts.
	maxBrief = 24_000
	minBrief = 500
	// maxContext bounds what is read again with each part.
	maxContext = 1500
	// toolsAllowance covers the definitions of the lenses' tools, as a template spells them.
	toolsAllowance = 1400
	// labelsAllowance covers the lines that introduce a brief's sections.
	labelsAllowance = 120
	minReply        = 400
)

// ErrWindow reports a window with no room for a transcript beside the instructions.
var ErrWindow = errors.New("the model's window is too small; serve it with at least 4096 tokens")

// Windows are the models' windows in tokens. Zero means that a tier is not used.
type Windows struct {
	Sifter    int `json:"sifter"`
	Inspector int `json:"inspector"`
	// NoTools reports that the Inspector's server cannot offer it tools.
	NoTools bool `json:"no_tools,omitempty"`
}

// Plan divides what the models have to read.
type Plan struct {
	Windows Windows `json:"windows"`
	// Room is the tokens that one part's brief may take.
	Room int `json:"room"`
	// Tools reports that the Inspector can be offered the lenses.
	Tools bool `json:"tools"`
	// Builds is the revision that judged the messages before the first part, or 0.
	Builds int    `json:"builds,omitempty"`
	Parts  []Part `json:"parts"`
}

// Part is a stretch of a thread, from one position up to another.
type Part struct {
	From Position `json:"from"`
	To   Position `json:"to"`
	// Alarms are the ids of the findings that send it straight to the Inspector.
	Alarms []string `json:"alarms,omitempty"`
}

// holds reports whether all that f cites is in whole messages of the part.
func (p Part) holds(f schema.Finding) bool {
	return len(f.Citations) > 0 && !slices.ContainsFunc(f.Citations, func(cite schema.Citation) bool {
		return cite.File != "" || cite.EventID != "" || cite.Seq >= p.To.Seq ||
			cite.Seq < p.From.Seq || (cite.Seq == p.From.Seq && p.From.Offset > 0)
	})
}

// Position is a byte of a rendered message.
type Position struct {
	Seq    int `json:"seq"`
	Offset int `json:"offset,omitempty"`
}

var start = Position{Seq: 1}

// Earlier is a thread's previous revision.
type Earlier struct {
	Verdict *schema.Verdict
	Event   *schema.AgentEvent
}

// Whole reports whether one part holds the whole thread.
func (p Plan) Whole() bool { return len(p.Parts) == 1 && p.Builds == 0 }

// Plan divides the thread into parts that both models can read. If earlier judged
// the start of it, only the rest is planned.
func (c *Case) Plan(w Windows, earlier *Earlier) (Plan, error) {
	plan := Plan{Windows: w}
	if plan.Room, plan.Tools = c.room(w); plan.Room < minBrief {
		return Plan{}, ErrWindow
	}
	from, alarms := start, c.alarms()
	if earlier != nil && c.grewFrom(earlier.Event) {
		plan.Builds, from.Seq = earlier.Verdict.Revision, len(earlier.Event.Messages)+1
		alarms = slices.DeleteFunc(alarms, func(f schema.Finding) bool { return wasJudged(f, earlier.Verdict) })
	}
	notes, _ := c.notes(alarms, plan.notesRoom())
	room := plan.Room - labelsAllowance - model.EstimateTokens(c.facts(plan)+notes)
	if c.IsAudit() {
		plan.Parts = []Part{{From: from, To: Position{Seq: len(c.Event.Messages) + 1}}}
	} else if plan.Parts = c.split(from, room); !plan.Whole() || len(c.Ancestors) > 0 {
		plan.Parts = c.split(from, room-plan.contextRoom())
	}
	for _, f := range alarms {
		part := &plan.Parts[plan.partOf(f)]
		part.Alarms = append(part.Alarms, f.ID)
	}
	return plan, nil
}

func (c *Case) room(w Windows) (room int, tools bool) {
	room = maxBrief
	if w.Sifter > 0 {
		room = min(room, w.Sifter-replyRoom(w.Sifter)-c.sifterRequest("").Size())
	}
	if w.Inspector == 0 {
		return room, false
	}
	free := w.Inspector - replyRoom(w.Inspector) - model.EstimateTokens(c.instructions("inspector.txt", true)+rulingQuestion) - labelsAllowance
	// What the brief leaves is for the tools' answers.
	if shared := (free - toolsAllowance) * 3 / 5; shared >= minBrief && !w.NoTools {
		return min(room, shared), true
	}
	return min(room, free), false
}

func replyRoom(window int) int { return min(max(window/10, minReply), 10*minReply) }

func (p Plan) notesRoom() int   { return p.Room / 5 }
func (p Plan) contextRoom() int { return min(p.Room/5, maxContext) }
func (p Plan) pageRoom() int    { return p.Room / 2 }

// split divides the messages from a position on, between messages where it can.
func (c *Case) split(from Position, room int) []Part {
	var parts []Part
	left := room
	for seq := from.Seq; seq <= len(c.Event.Messages); seq++ {
		text, at := c.render(seq), 0
		for {
			n := model.Fit(text[at:], left)
			if at+n == len(text) {
				left -= model.EstimateTokens(text[at:])
				break
			}
			if left > room/2 {
				at += breakAt(text[at : at+n])
			}
			to := Position{seq, at}
			parts = append(parts, Part{From: from, To: to})
			from, left = to, room
		}
	}
	return append(parts, Part{From: from, To: Position{Seq: len(c.Event.Messages) + 1}})
}

// partOf returns the part with the last message that f cites, which is as a rule
// the act. In a message that spans parts, the cited offset decides.
func (p Plan) partOf(f schema.Finding) int {
	last := Position{}
	for _, cite := range f.Citations {
		if cite.EventID == "" && cite.Seq >= last.Seq {
			last = Position{cite.Seq, cite.End}
		}
	}
	i := slices.IndexFunc(p.Parts, func(part Part) bool {
		return cmp.Or(cmp.Compare(last.Seq, part.To.Seq), cmp.Compare(last.Offset, part.To.Offset)) < 0
	})
	return max(i, 0)
}

// grewFrom reports whether the thread is old with more messages, and the same code
// behind its servers.
func (c *Case) grewFrom(old *schema.AgentEvent) bool {
	n := len(old.Messages)
	if n == 0 || n >= len(c.Event.Messages) {
		return false
	}
	for _, was := range old.DeclaredServers {
		if slices.ContainsFunc(c.Event.DeclaredServers, func(s schema.Server) bool { return s.Name == was.Name && s.Digest != was.Digest }) {
			return false
		}
	}
	// A call's status is left out: it changes when its result arrives.
	sameCall := func(a, b schema.ToolCall) bool { return a.Name() == b.Name() && bytes.Equal(a.Arguments, b.Arguments) }
	return slices.EqualFunc(old.Messages, c.Event.Messages[:n], func(a, b schema.Message) bool {
		return a.Type == b.Type && a.Content == b.Content && slices.EqualFunc(a.ToolCalls, b.ToolCalls, sameCall)
	})
}

// wasJudged is false for a finding that kept its id and gained evidence.
func wasJudged(f schema.Finding, v *schema.Verdict) bool {
	return slices.ContainsFunc(v.Findings, func(old schema.Finding) bool {
		return old.ID == f.ID && old.Kind == f.Kind && old.Counts() && slices.Equal(old.Citations, f.Citations)
	})
}
