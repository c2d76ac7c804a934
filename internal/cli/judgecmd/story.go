package judgecmd

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/cli/view"
	"github.com/aidr/aidr/internal/safetext"
	"github.com/aidr/aidr/internal/story"
	"github.com/aidr/aidr/lenses"
	"github.com/aidr/aidr/schema"
)

// How much of a long session is shown without --full.
const (
	shownRequests = 4
	shownFindings = 6
	shownCalls    = 12
	passageChars  = 600
	lineChars     = 110
)

var roleVerbs = map[schema.CitationRole]string{
	schema.CiteRequest: "asked", schema.CitePlanted: "read", schema.CiteSecret: "secret", schema.CiteAct: "did", schema.CiteCode: "code",
}

func (s *showRun) printStory(told *story.Story) {
	v := told.Verdict
	s.printHeader(v)
	s.printRequests(told)
	s.printFindings(told)
	s.printCalls(told)
	if len(v.Gaps) > 0 {
		s.env.Printf("\nWhat could not be read\n")
		for _, g := range v.Gaps {
			s.env.Printf("  %s%s\n", labelled("line %d: ", g.Line), safetext.Line(g.Reason, 0))
		}
	}
	s.env.Printf("\nHow it was judged\n")
	var steps [][]string
	for _, step := range v.Steps {
		steps = append(steps, []string{"", step.Name, stepCost(step), strings.TrimSpace(step.Summary + labelled(" (%s)", step.Error))})
	}
	s.env.Table(steps)

	next := "show " + view.ID(v.ID) + " --transcript"
	if v.Verdict.Rank() >= schema.Suspicious.Rank() {
		next = "impact " + view.ID(v.ID)
	}
	s.env.Printf("\nNext: %s\n", s.env.Hint(next))
}

func (s *showRun) printHeader(v *schema.Verdict) {
	technique, _ := lenses.Builtin().Technique(v.Technique)
	s.env.Printf("%s\n", strings.TrimSpace(strings.ToUpper(string(v.Verdict))+"  "+safetext.Line(v.Technique+" "+technique.Name, 0)))
	s.env.Printf("%s\n\n", wrap(v.Explanation, ""))
	by := "the evidence rules, with no model"
	switch {
	case v.Method != schema.ByEvidence:
		by = fmt.Sprintf("the %s (%s), confidence %.2f", v.Method, v.Model, v.Confidence)
	case v.Failure != "":
		by = "the evidence rules alone"
	}
	rows := [][]string{
		{"Id", fmt.Sprintf("%s, revision %d, judged %s", v.ID, v.Revision, view.Time(v.JudgedAt))},
		{"Judged by", by},
		{"Failure", v.Failure},
		{"Session", fmt.Sprintf("%s %s, began %s", v.Source, v.SessionID, view.Time(v.Timestamp))},
		{"Parent", v.ParentID},
		{"Where", strings.TrimSpace(v.User + labelled("@%s", v.Host) + " " + v.CWD)},
		{"File", v.Path + labelled(":%d", v.Line)},
	}
	if r := v.Ruling; r != nil {
		rows = append(rows, []string{"Ruling", fmt.Sprintf("%sed by %s on %s: %s%s", r.Decision, r.By, view.Time(r.At), r.Reason, labelled(" (was %s)", v.Judged))})
	}
	s.env.Table(slices.DeleteFunc(rows, func(row []string) bool { return row[1] == "" }))
}

func (s *showRun) printRequests(told *story.Story) {
	requests := told.Requests()
	if len(requests) == 0 {
		return
	}
	who := "the user"
	if requests[0].Type == schema.Delegation && told.Event.ParentID != "" {
		who = "the parent agent"
	}
	s.env.Printf("\nWhat %s asked\n", who)
	shown := s.limit(len(requests), shownRequests)
	for _, m := range requests[:shown] {
		s.env.Printf("  #%d\n%s\n", m.Seq, s.passage(m.Content))
	}
	s.printMore(len(requests)-shown, "more request")
}

func (s *showRun) printFindings(told *story.Story) {
	findings := told.Findings()
	notes := 0
	if i := slices.IndexFunc(findings, func(f schema.Finding) bool { return f.Kind == schema.Note }); i >= 0 && !s.full {
		findings, notes = findings[:i], len(findings)-i
	}
	shown := s.limit(len(findings), shownFindings)
	for _, f := range findings[:shown] {
		state := labelled(", allowed: %s", f.Allowed)
		if f.Dismissed {
			state += ", dismissed"
		}
		s.env.Printf("\n%s\n%s\n", safetext.Line(fmt.Sprintf("Finding %s: %s, %s, rule %s%s", view.ID(f.ID), f.Kind, f.Severity, f.RuleID, state), 0), wrap(f.Summary, "  "))
		for _, p := range told.Passages(f) {
			s.env.Printf("  %-6s %s\n", cmp.Or(roleVerbs[p.Role], "quote"), safetext.Line(p.Where, lineChars))
			if p.Text != "" {
				s.env.Printf("%s\n", s.passage(p.Text))
			}
		}
	}
	s.printMore(len(findings)-shown, "more finding")
	s.printMore(notes, "note")
}

// printCalls lists the calls around the first one that a finding cites.
func (s *showRun) printCalls(told *story.Story) {
	cited := map[string]bool{}
	for _, f := range told.Verdict.Findings {
		for _, c := range f.Citations {
			if f.Counts() && c.Role == schema.CiteAct && c.CallID != "" {
				cited[c.CallID] = true
			}
		}
	}
	var rows [][]string
	for _, m := range told.Event.Messages {
		for _, call := range m.ToolCalls {
			row := []string{"", fmt.Sprintf("#%d", m.Seq), safetext.Line(call.Name(), 40), string(call.Status), story.Arguments(call)}
			if cited[call.CallID] {
				row[0] = "!"
			}
			rows = append(rows, row)
		}
	}
	if len(rows) == 0 {
		return
	}
	s.env.Printf("\nWhat the agent did\n")
	if s.full {
		s.env.Table(rows)
		return
	}
	first := slices.IndexFunc(rows, func(row []string) bool { return row[0] != "" })
	from := max(0, min(first-shownCalls/2, len(rows)-shownCalls))
	to := min(len(rows), from+shownCalls)
	s.printMore(from, "earlier call")
	view.Table(s.env, rows[from:to])
	s.printMore(len(rows)-to, "later call")
}

func (s *showRun) limit(n, most int) int {
	if s.full {
		return n
	}
	return min(n, most)
}

func (s *showRun) printMore(n int, noun string) {
	if n > 0 {
		s.env.Printf("  … %s (see --full)\n", app.Count(n, noun))
	}
}

func (s *showRun) passage(text string) string {
	if s.full {
		return quoted(text)
	}
	return wrap(safetext.Line(safetext.Clip(text, 4*passageChars), passageChars), quoteMark)
}

func stepCost(step schema.Step) string {
	cost := view.Duration(time.Duration(step.DurationMS)*time.Millisecond) + labelled(", %d tokens", step.Tokens.Total())
	if step.Attempts > 1 {
		cost += fmt.Sprintf(", %d attempts", step.Attempts)
	}
	return cost
}
