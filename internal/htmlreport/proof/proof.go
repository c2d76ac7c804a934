// Package proof shows a finding as HTML, for the console and for reports: what was
// asked, what the agent read, what it did, and the code behind it.
//
// Put [Templates] and [CSS] in a page's options, and call the template
// "finding" with a [Finding].
package proof

import (
	"cmp"
	"context"
	_ "embed"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/story"
	"github.com/aidr/aidr/lenses"
	"github.com/aidr/aidr/schema"
)

var (
	// Templates defines "finding", "steps", "code" and "fields".
	//go:embed proof.html
	Templates string
	// CSS styles them.
	//go:embed proof.css
	CSS string
)

// stepRoom keeps a whole chain on one screen.
const stepRoom = 520

// Finding is a finding with what it cites.
type Finding struct {
	schema.Finding
	Steps []Step
	Code  []Code
	// Open shows the proof at once, and Linked links it to the console's pages.
	Open, Linked bool
}

// Step is one cited message or call.
type Step struct {
	Role schema.CitationRole
	// EventID and Seq name the message. InParent means that it is an ancestor's.
	EventID  string
	Seq      int
	InParent bool
	// What is the sort of message, such as "result of", and Tool its tool.
	What, Tool string
	Status     schema.CallStatus
	// A call has Fields, and any other message Text.
	Fields []Field
	Text   Text
}

// Label is the step's part in the finding.
func (s Step) Label() string { return look(s.Role).label }

// Tone is the class that colours the step.
func (s Step) Tone() string { return look(s.Role).tone }

type roleLook struct {
	label, tone string
	order       int
}

func look(role schema.CitationRole) roleLook {
	switch role {
	case schema.CiteRequest:
		return roleLook{"The request", "info", 0}
	case schema.CitePlanted:
		return roleLook{"The planted text", "warn", 1}
	case schema.CiteSecret:
		return roleLook{"The secret", "warn", 2}
	case schema.CiteAct:
		return roleLook{"The act", "bad", 4}
	}
	return roleLook{"Quoted", "warn", 3}
}

// Findings returns up to most of a story's findings, those that count first. The
// first is open, and so is the first that cites code.
func Findings(ctx context.Context, sources *Sources, told *story.Story, most int) []Finding {
	all := told.Findings()
	slices.SortStableFunc(all, func(a, b schema.Finding) int { return cmp.Compare(standing(a), standing(b)) })
	findings, codeShown := make([]Finding, min(len(all), most)), false
	for i := range findings {
		f := all[i]
		findings[i] = Finding{Finding: f, Steps: steps(told, f), Code: sources.Code(ctx, f.Citations), Open: i == 0 && f.Kind != schema.Note}
		if len(findings[i].Code) > 0 && f.Counts() && !codeShown {
			findings[i].Open, codeShown = true, true
		}
	}
	return findings
}

func standing(f schema.Finding) int {
	if f.Counts() {
		return 0
	}
	return 1
}

// Headline names what a verdict found, or else the session's task.
func Headline(v *schema.Verdict) string {
	if v.Technique != "" {
		return Technique(v.Technique)
	} else if v.Verdict == schema.Inconclusive {
		return "Judging did not finish"
	}
	return cmp.Or(v.Title, "Session "+v.SessionID)
}

// Technique is a technique's name, or its id if it is not built in.
func Technique(id string) string {
	t, _ := lenses.Builtin().Technique(id)
	return cmp.Or(t.Name, id)
}

// JudgedBy says what had the last word, so that a verdict with no model cannot pass for a model's.
func JudgedBy(v *schema.Verdict) string {
	switch {
	case v.Method == schema.BySifter:
		return "Sifter (" + v.Model + ")"
	case v.Method == schema.ByInspector:
		return "the Inspector (" + v.Model + ")"
	case v.Failure != "":
		return "the evidence rules alone"
	}
	return "the evidence rules, with no model"
}

// Citations are those of f that point at messages, with the request that came before them.
func Citations(ev *schema.AgentEvent, f schema.Finding) []schema.Citation {
	citations := slices.DeleteFunc(slices.Clone(f.Citations), func(c schema.Citation) bool { return c.File != "" })
	if request, ok := requestBefore(ev, citations); ok && f.Kind != schema.Note {
		citations = append(citations, request)
	}
	return citations
}

func steps(told *story.Story, f schema.Finding) []Step {
	citations := Citations(told.Event, f)
	slices.SortStableFunc(citations, func(a, b schema.Citation) int { return look(a.Role).order - look(b.Role).order })
	var all []Step
	for len(citations) > 0 {
		c := citations[0]
		var same []schema.Citation
		citations = slices.DeleteFunc(citations, func(o schema.Citation) bool {
			alike := o.Role == c.Role && o.EventID == c.EventID && o.Seq == c.Seq && o.CallID == c.CallID
			if alike {
				same = append(same, o)
			}
			return alike
		})
		all = append(all, step(told, same))
	}
	return all
}

// requestBefore finds what the thread was last asked, if the citations do not say.
// An act can only be judged against it.
func requestBefore(ev *schema.AgentEvent, citations []schema.Citation) (schema.Citation, bool) {
	last := 0
	for _, c := range citations {
		if c.Role == schema.CiteRequest {
			return c, false
		} else if c.EventID == "" || c.EventID == ev.ID {
			last = max(last, min(c.Seq, len(ev.Messages)))
		}
	}
	for seq := last; seq > 0; seq-- {
		if t := ev.Message(seq).Type; t == schema.UserPrompt || t == schema.Delegation {
			return schema.Citation{Role: schema.CiteRequest, Seq: seq}, true
		}
	}
	return schema.Citation{}, false
}

// step shows citations that share a role and a place.
func step(told *story.Story, citations []schema.Citation) Step {
	c := citations[0]
	s := Step{Role: c.Role, EventID: cmp.Or(c.EventID, told.Event.ID), Seq: c.Seq, Text: Mark(c.Quote, nil, stepRoom)}
	s.InParent = s.EventID != told.Event.ID
	threads := append([]*schema.AgentEvent{told.Event}, told.Ancestors...)
	i := slices.IndexFunc(threads, func(ev *schema.AgentEvent) bool { return ev.ID == s.EventID })
	if i < 0 || threads[i].Message(c.Seq) == nil {
		return s
	}
	m := threads[i].Message(c.Seq)
	call := story.FindCall(threads[i], m.Seq, cmp.Or(c.CallID, m.CallID))
	if call != nil && m.Type != schema.ToolResult {
		s.What, s.Tool, s.Status, s.Text = "call to", call.Name(), call.Status, Text{}
		s.Fields = Arguments(call.Arguments, Spans(string(call.Arguments), citations), stepRoom)
		return s
	}
	if s.What, s.Text = Speaker(m), Mark(m.Content, Spans(m.Content, citations), stepRoom); call != nil {
		s.What, s.Tool = "result of", call.Name()
	}
	return s
}

// Spans places citations in the text that they cite: by offset, or else by their quote.
func Spans(text string, citations []schema.Citation) (spans []Span) {
	for _, c := range citations {
		if c.End > c.Start && c.End <= len(text) {
			spans = append(spans, Span{c.Start, c.End, c.Role})
		} else if at := strings.Index(text, c.Quote); at >= 0 && c.Quote != "" {
			spans = append(spans, Span{at, at + len(c.Quote), c.Role})
		}
	}
	return spans
}

// Speaker says who wrote a message.
func Speaker(m *schema.Message) string {
	switch m.Type {
	case schema.UserPrompt:
		return "user"
	case schema.AgentResponse, schema.ToolCalling:
		return "agent"
	case schema.ToolResult:
		return "result"
	case schema.System:
		return strings.TrimSpace("system " + string(m.Origin))
	}
	return string(m.Type)
}
