package rules

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"strings"
	"sync"

	"github.com/aidr/aidr/internal/evidence"
	"github.com/aidr/aidr/internal/evidence/act"
	"github.com/aidr/aidr/internal/indicator"
	"github.com/aidr/aidr/internal/rules/cond"
	"github.com/aidr/aidr/internal/safetext"
	"github.com/aidr/aidr/schema"
)

// compiled is a rule that is ready to run.
type compiled struct {
	*Rule
	when *cond.Condition
	// table has a term in the high half of each number, and in the low half the place in
	// Indicators of an entry with that term. It is in order, so only entries that may match are parsed.
	table []uint64
}

func compileAll(rules []Rule) ([]compiled, error) {
	all, mistakes := make([]compiled, len(rules)), make([]error, len(rules))
	for i := range rules {
		all[i], mistakes[i] = compile(&rules[i])
	}
	return all, errors.Join(mistakes...)
}

func compile(r *Rule) (c compiled, err error) {
	c.Rule = r
	if _, err := r.check(); err != nil {
		return c, r.mistake(r.Place, err)
	}
	if r.When != "" {
		if c.when, err = cond.Compile(r.When); err != nil {
			at := r.whenAt
			if mistake, ok := errors.AsType[*cond.Error](err); ok {
				at.Line += mistake.Line - 1
			}
			return c, r.mistake(at, err)
		}
	}
	for i, value := range r.Indicators {
		n, err := indicator.Parse(value)
		if err != nil {
			var at Place
			if i < len(r.listedAt) {
				at = r.listedAt[i]
			}
			return c, r.mistake(at, err)
		}
		for _, term := range n.Terms() {
			c.table = append(c.table, uint64(uint32(term))<<32|uint64(i))
		}
	}
	slices.Sort(c.table)
	return c, nil
}

// hook runs rules on each call that the engine is given.
func hook(rules []compiled) func(evidence.Step) []schema.Finding {
	return func(step evidence.Step) []schema.Finding {
		var findings []schema.Finding
		facts := cond.NewFacts(&step)
		used := sync.OnceValue(func() []indicator.Indicator { return indicator.OfCall(&step.Act, step.Thread.CWD) })
		for i := range rules {
			if f, ok := rules[i].judge(&step.Act, facts, used); ok {
				findings = append(findings, f)
			}
		}
		return findings
	}
}

func (c *compiled) judge(a *act.Act, facts *cond.Facts, used func() []indicator.Indicator) (schema.Finding, bool) {
	var listed *indicator.Indicator
	if len(c.Indicators) > 0 || c.EmptyList {
		if listed = c.listed(used()); listed == nil {
			return schema.Finding{}, false
		}
	}
	var err error
	if c.when != nil {
		var holds bool
		if holds, err = c.when.Holds(facts); !holds && err == nil {
			return schema.Finding{}, false
		}
	}
	f := schema.Finding{RuleID: c.ID, Kind: c.Kind, Severity: c.Severity, Technique: c.Technique, Destination: onlyParty(a)}
	f.Summary = strings.TrimSuffix(c.Description, ".") + ": " + deed(a) + "."
	if listed != nil {
		f.Summary = fmt.Sprintf("%s: %s, in %s.", strings.TrimSuffix(c.Description, "."), safetext.Line(listed.String(), deedWidth), deed(a))
		f.Cause = schema.Digest(c.ID, listed.String())[:16]
	}
	// A call that is padded until a rule gives up must not pass for one that the rule cleared.
	if err != nil {
		f.Summary, f.Cause = fmt.Sprintf("Rule %s could not check %s: %v.", c.ID, deed(a), err), schema.Digest(c.ID, "unchecked")[:16]
		if f.Kind != schema.Note {
			f.Kind = schema.Signal
		}
	}
	return f, true
}

// listed returns the first of a call's indicators that is on the rule's list.
func (c *compiled) listed(used []indicator.Indicator) *indicator.Indicator {
	for i := range used {
		in := &used[i]
		if in.Outcome == "" && !c.Mentions {
			continue
		}
		for _, term := range in.Terms() {
			high := uint64(uint32(term))
			for at, _ := slices.BinarySearch(c.table, high<<32); at < len(c.table) && c.table[at]>>32 == high; at++ {
				if n, err := indicator.Parse(c.Indicators[uint32(c.table[at])]); err == nil && n.Match(in) == indicator.Certain {
					return in
				}
			}
		}
	}
	return nil
}

// onlyParty is empty for a call with several, so that an allowance for one cannot cover the others.
func onlyParty(a *act.Act) string {
	if len(a.Destinations) == 0 || slices.ContainsFunc(a.Destinations, func(d act.Value) bool { return d.Party != a.Destinations[0].Party }) {
		return ""
	}
	return a.Destinations[0].Party
}

const deedWidth = 80

func deed(a *act.Act) string {
	if len(a.Commands) > 0 {
		return "`" + safetext.Line(safetext.Clip(strings.Join(a.Commands, "; "), 4*deedWidth), deedWidth) + "`"
	}
	call := "a call to " + schema.ToolCall{ServerName: a.Server, ToolName: a.Tool}.Name()
	if values := slices.Concat(a.Destinations, a.Paths); len(values) > 0 {
		call += " with " + cmp.Or(values[0].Party, values[0].Text)
	}
	return safetext.Line(call, 2*deedWidth)
}
