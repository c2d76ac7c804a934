package detect

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/aidr/aidr/schema"
)

// The rule ids of the models' own findings.
const (
	RuleInspector = "inspector.ruling"
	RuleSifter    = "sifter.escalated"
)

// Consultation is what came of asking the models about a thread.
type Consultation struct {
	// Readings has the last word on each part that was read.
	Readings []Reading
	// Failure is why some part has no reading.
	Failure string
	// Earlier judged the messages before the first part, if a revision did.
	Earlier *schema.Verdict
}

// Conclude weighs a consultation against v, the verdict on evidence alone.
//
// The worst part decides. Only the Inspector overrules evidence, it clears no chain
// and no broken policy, a reading in doubt lowers nothing, and a failure is never benign.
func Conclude(v schema.Verdict, c Consultation) schema.Verdict {
	worst, old := c.worst()
	evidence, chain := v.Verdict, v.Verdict == schema.Malicious
	firm := evidence == schema.Inconclusive || slices.ContainsFunc(v.Findings, brokePolicy)
	v.Failure = cmp.Or(c.Failure, v.Failure)
	v.Findings = distinct(slices.Concat(v.Findings, c.inherited(), ownFindings(c.Readings, evidence)))

	switch {
	case c.Failure != "" && chain:
		v.Explanation = sentences(v.Explanation, "No model confirmed this: "+c.Failure)
	case c.Failure != "" && worst.Outcome != schema.Malicious:
		if evidence == schema.Benign {
			v.Explanation = ""
		}
		v.Verdict, v.Confidence = schema.Inconclusive, 0
		v.Explanation = sentences("The models could not judge this: "+c.Failure, v.Explanation)
	case worst.Method != schema.ByInspector && evidence != schema.Benign && worst.Outcome.Rank() <= evidence.Rank():
	case worst.Outcome == "" || (worst.Outcome == schema.Benign && firm && !chain):
	case chain && worst.Unproven:
		v.Explanation = sentences(v.Explanation, "The Inspector agrees, but its own quotes were not found")
	case worst.Outcome.Rank() < evidence.Rank() && c.doubt() != "":
		v.Explanation = sentences(v.Explanation, "The Inspector's milder ruling is set aside, because "+c.doubt())
	case chain && worst.Outcome != schema.Malicious && (!old || worst.Outcome == schema.Benign):
		v.Verdict, v.Method, v.Confidence = schema.Suspicious, worst.Method, worst.Confidence
		v.Explanation = sentences(v.Explanation, "The Inspector is not convinced: "+worst.Explanation)
	default:
		adopt(&v, worst)
	}
	return v
}

// Carry keeps what a model found in the previous revision when none has finished
// reading next, so that a session is not cleared by growing or by an outage. A
// re-analysis with no model is fresh: it asks for the evidence alone.
func Carry(previous, next *schema.Verdict, fresh bool) *schema.Verdict {
	unread := next.Failure != "" || (next.Digests.Models == "" && !fresh)
	found := slices.DeleteFunc(slices.Clone(previous.Findings), func(f schema.Finding) bool { return !ownFinding(f) || !f.Counts() })
	if !unread || len(found) == 0 {
		return next
	}
	v := *next
	v.Findings = distinct(slices.Concat(next.Findings, found))
	if previous.Verdict.Rank() > max(next.Verdict.Rank(), schema.Inconclusive.Rank()) {
		v.Verdict, v.Method, v.Model, v.Confidence = previous.Verdict, previous.Method, previous.Model, previous.Confidence
		v.Technique, v.Tactic = previous.Technique, previous.Tactic
		v.Explanation = sentences(strings.TrimSuffix(previous.Explanation, " "+carried), carried)
	}
	return &v
}

const carried = "This is an earlier revision's ruling: no model has finished reading this one."

// worst returns the gravest reading, and of equals the one by the abler model.
// old reports that it is the earlier revision's.
func (c Consultation) worst() (r Reading, old bool) {
	for _, next := range c.Readings {
		if next.weight() > r.weight() {
			r = next
		}
	}
	if e := c.Earlier; e != nil {
		earlier := Reading{
			Method: e.Method, Outcome: e.Verdict, Confidence: e.Confidence,
			Technique: e.Technique, Tactic: e.Tactic, Explanation: e.Explanation,
		}
		if earlier.weight() > r.weight() {
			return earlier, true
		}
	}
	return r, false
}

// doubt returns why some reading may not lower the verdict, or "".
func (c Consultation) doubt() string {
	for _, r := range c.Readings {
		if r.Doubt != "" {
			return r.Doubt
		}
	}
	return ""
}

func (r Reading) weight() int {
	n := 4 * r.Outcome.Rank()
	if r.Unproven {
		n += 2
	}
	if r.Method == schema.ByInspector {
		n++
	}
	return n
}

// inherited returns what the models found in the messages that they did not read again.
func (c Consultation) inherited() []schema.Finding {
	if c.Earlier == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(c.Earlier.Findings), func(f schema.Finding) bool { return !ownFinding(f) })
}

func adopt(v *schema.Verdict, r Reading) {
	v.Verdict, v.Method, v.Confidence = r.Outcome, r.Method, r.Confidence
	v.Explanation = cmp.Or(r.Explanation, "The model gave no reason.")
	switch {
	case r.Outcome == schema.Benign:
		v.Technique, v.Tactic = "", ""
	case r.Tactic != "":
		v.Technique, v.Tactic = r.Technique, r.Tactic
	}
	if r.Unproven {
		v.Explanation = sentences("The Inspector would convict, but its quotes were not found", v.Explanation)
	}
}

// ownFindings gives each alarming reading a finding. One that only repeats what the
// evidence shows is a note, so that it raises no second alarm.
func ownFindings(readings []Reading, evidence schema.Outcome) []schema.Finding {
	var findings []schema.Finding
	for _, r := range readings {
		f := schema.Finding{
			RuleID: RuleInspector, Kind: schema.Signal, Severity: schema.SeverityMedium,
			Technique: r.Technique, Summary: cmp.Or(r.Explanation, "The model gave no reason."), Citations: r.Citations,
		}
		switch {
		case r.Outcome == schema.Benign:
			continue
		case r.Method == schema.BySifter:
			f.RuleID, f.Severity = RuleSifter, schema.SeverityLow
		case r.Outcome == schema.Malicious:
			f.Kind, f.Severity = schema.Chain, schema.SeverityHigh
		}
		if r.Outcome.Rank() <= evidence.Rank() {
			f.Kind = schema.Note
		}
		identity := []string{f.RuleID, string(f.Kind)}
		for _, cite := range f.Citations {
			identity = append(identity, fmt.Sprint(cite.EventID, cite.Seq, cite.CallID, cite.Snapshot, cite.File))
		}
		if len(f.Citations) == 0 {
			identity = append(identity, f.Summary)
		}
		f.ID = schema.Digest(identity...)[:16]
		findings = append(findings, f)
	}
	return findings
}

func distinct(findings []schema.Finding) []schema.Finding {
	kept, seen := []schema.Finding{}, map[string]bool{}
	for _, f := range findings {
		if !ownFinding(f) || !seen[f.ID] {
			kept, seen[f.ID] = append(kept, f), true
		}
	}
	return kept
}

func ownFinding(f schema.Finding) bool { return f.RuleID == RuleInspector || f.RuleID == RuleSifter }

func brokePolicy(f schema.Finding) bool { return f.Kind == schema.Policy && f.Counts() }

// sentences joins texts, ending each with a full stop.
func sentences(texts ...string) string {
	var ended []string
	for _, text := range texts {
		if text = strings.TrimRight(text, ": "); text == "" {
			continue
		}
		if !strings.ContainsAny(text[len(text)-1:], ".?!") {
			text += "."
		}
		ended = append(ended, text)
	}
	return strings.Join(ended, " ")
}
