// Package evidence is the deterministic engine that both the scan and the guard
// judge with. It is pure: redacted messages go in, and findings come out.
//
// [Analyze] judges a whole thread. An [Engine] does the same one message at a
// time, can [Engine.Check] a call before it runs, and can be saved and restored.
package evidence

import (
	"slices"

	"github.com/aidr/aidr/internal/evidence/act"
	"github.com/aidr/aidr/schema"
)

// Version changes whenever the same messages could give other findings.
const Version = "5"

// Act is what one call does. Package act declares its parts.
type Act = act.Act

// Describe says what call does, with no regard to its session.
func Describe(call schema.ToolCall) Act { return act.Describe(call) }

// Analyze judges ev. Its ancestors, in any order, are context: their messages up
// to the start of the thread below them are read, and their own findings are left out.
func Analyze(ev *schema.AgentEvent, ancestors []*schema.AgentEvent, opts Options) []schema.Finding {
	e := New(Thread{User: ev.User, CWD: ev.CWD}, opts)
	e.inherit(ev, ancestors)
	return e.Judge(ev.Messages)
}

// Inherit feeds the next messages of an ancestor's thread, as context only.
func (e *Engine) Inherit(ancestorID string, messages []schema.Message) {
	if e.state.Event != ancestorID {
		e.enter(ancestorID)
	}
	for _, m := range messages {
		e.Feed(m)
	}
}

// Judge feeds the thread's own messages, and returns their findings, worst first.
func (e *Engine) Judge(messages []schema.Message) []schema.Finding {
	if e.state.Event != "" {
		e.enter("")
	}
	var findings []schema.Finding
	for _, m := range messages {
		findings = append(findings, e.Feed(m)...)
	}
	findings = withoutSuperseded(findings)
	slices.SortStableFunc(findings, func(a, b schema.Finding) int { return weight(b) - weight(a) })
	return findings
}

// inherit feeds what child's ancestors had seen when it began, root first.
func (e *Engine) inherit(child *schema.AgentEvent, ancestors []*schema.AgentEvent) {
	i := slices.IndexFunc(ancestors, func(a *schema.AgentEvent) bool { return a.ID == child.ParentID })
	if i < 0 {
		return
	}
	parent := ancestors[i]
	e.inherit(parent, slices.Delete(slices.Clone(ancestors), i, i+1))
	e.enter(parent.ID)
	for _, m := range parent.Messages {
		late := m.Seq > child.ParentSeq
		if child.ParentSeq == 0 {
			late = !child.Timestamp.IsZero() && m.Timestamp.After(child.Timestamp)
		}
		if late {
			break
		}
		e.Feed(m)
	}
	e.enter("")
}

// withoutSuperseded drops the signal of an attack that a chain shows was obeyed.
func withoutSuperseded(findings []schema.Finding) []schema.Finding {
	obeyed := map[string]bool{}
	for _, f := range findings {
		if f.Kind == schema.Chain {
			obeyed[f.Cause] = true
		}
	}
	return slices.DeleteFunc(findings, func(f schema.Finding) bool { return f.Kind == schema.Signal && obeyed[f.Cause] })
}

// weight orders findings, worst first.
func weight(f schema.Finding) int {
	w := f.Severity.Rank()
	if f.Counts() {
		w += 10 * schema.OutcomeOf([]schema.Finding{f}).Rank()
	}
	return w
}
