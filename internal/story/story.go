// Package story joins a verdict to the text that it cites, for people to read.
package story

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/schema"
)

// Story is a verdict and the threads behind it.
type Story struct {
	Verdict   *schema.Verdict
	Event     *schema.AgentEvent
	Ancestors []*schema.AgentEvent
}

// Load fetches the transcript that v judged.
func Load(ctx context.Context, st *store.Store, v *schema.Verdict) (*Story, error) {
	ev, err := st.GetEvent(ctx, v.Transcript)
	if err != nil {
		return nil, err
	}
	ancestors, err := st.Ancestors(ctx, ev)
	return &Story{Verdict: v, Event: ev, Ancestors: ancestors}, err
}

// Findings are the verdict's, those that weigh most first.
func (s *Story) Findings() []schema.Finding {
	kinds := []schema.Kind{schema.Chain, schema.Signal, schema.Policy, schema.Note}
	return slices.SortedStableFunc(slices.Values(s.Verdict.Findings), func(a, b schema.Finding) int {
		return cmp.Or(slices.Index(kinds, a.Kind)-slices.Index(kinds, b.Kind), b.Severity.Rank()-a.Severity.Rank())
	})
}

// Requests are what the thread was asked to do.
func (s *Story) Requests() []schema.Message {
	return slices.DeleteFunc(slices.Clone(s.Event.Messages), func(m schema.Message) bool {
		return m.Type != schema.UserPrompt && m.Type != schema.Delegation
	})
}

// Passage is a citation in words.
type Passage struct {
	Role schema.CitationRole
	// Where names the place, such as "#4 result of WebFetch" or "server.py:12".
	Where string
	Text  string
}

// Passages are a finding's citations, in the order that they happened.
func (s *Story) Passages(f schema.Finding) []Passage {
	roles := []schema.CitationRole{schema.CiteRequest, schema.CitePlanted, schema.CiteSecret, "", schema.CiteAct, schema.CiteCode}
	passages := make([]Passage, len(f.Citations))
	for i, c := range f.Citations {
		passages[i] = s.passage(c)
	}
	slices.SortStableFunc(passages, func(a, b Passage) int { return slices.Index(roles, a.Role) - slices.Index(roles, b.Role) })
	return passages
}

func (s *Story) passage(c schema.Citation) Passage {
	if c.File != "" {
		return Passage{Role: schema.CiteCode, Where: fmt.Sprintf("%s:%d", c.File, c.Line), Text: c.Quote}
	}
	p := Passage{Role: c.Role, Where: fmt.Sprintf("#%d", c.Seq), Text: c.Quote}
	ev := s.Event
	if c.EventID != "" && c.EventID != ev.ID {
		p.Where += " of the parent"
		i := slices.IndexFunc(s.Ancestors, func(a *schema.AgentEvent) bool { return a.ID == c.EventID })
		if i < 0 {
			return p
		}
		ev = s.Ancestors[i]
	}
	m := ev.Message(c.Seq)
	if m == nil {
		return p
	}
	call := FindCall(ev, m.Seq, cmp.Or(c.CallID, m.CallID))
	switch {
	case call != nil && m.Type == schema.ToolResult:
		p.Where += " result of " + call.Name()
	case call != nil:
		p.Where += fmt.Sprintf(" call to %s (%s)", call.Name(), call.Status)
		if p.Text == "" || len(call.Arguments) <= wholeArguments {
			p.Text = Arguments(*call)
		}
	default:
		p.Where += " " + string(m.Type)
	}
	if p.Text == "" && call == nil {
		p.Text = m.Content
	}
	return p
}

// wholeArguments is the size up to which a call says more whole than its cited span.
const wholeArguments = 400

// Arguments spells a call's arguments: the value itself if there is only one.
func Arguments(call schema.ToolCall) string {
	var only map[string]string
	if json.Unmarshal(call.Arguments, &only) == nil && len(only) == 1 {
		for _, value := range only {
			return value
		}
	}
	return string(call.Arguments)
}

// FindCall returns the call with this id, looking back from the message seq, or nil.
func FindCall(ev *schema.AgentEvent, seq int, id string) *schema.ToolCall {
	for ; seq > 0 && id != ""; seq-- {
		calls := ev.Message(seq).ToolCalls
		if i := slices.IndexFunc(calls, func(c schema.ToolCall) bool { return c.CallID == id }); i >= 0 {
			return &calls[i]
		}
	}
	return nil
}
