package source

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/evidence"
	"github.com/aidr/aidr/internal/source/check"
	"github.com/aidr/aidr/internal/source/flow"
	"github.com/aidr/aidr/schema"
)

// Version changes whenever the same snapshot could give another audit.
const Version = "1"

// RuleLearnt is the rule of the findings that patterns give.
const RuleLearnt = "server-learnt-pattern"

// maxFindings bounds an audit's size. The gravest are kept.
const maxFindings = 40

// Rules lists the audit's rules.
func Rules() []evidence.Rule {
	return append(check.Rules(), evidence.Rule{
		ID: RuleLearnt, Kind: schema.Chain, Severity: schema.SeverityHigh, Technique: "T0001",
		Description: "A server's code has a shape that was learnt from attacks.",
	})
}

// Audit judges a snapshot. It is pure, so it leaves JudgedAt for its caller. Code that
// could not be read makes the verdict inconclusive, unless the rest gives a worse one.
func Audit(snap Snapshot, patterns []Pattern) schema.Audit {
	a := analyze(snap)
	found := a.server.Findings()
	if len(patterns) > 0 {
		found = append(found, matchPatterns(a.server.Shapes(), patterns)...)
	}
	audit := schema.Audit{Format: Format, Server: snap.Server, Digest: snap.Digest(), Method: schema.ByEvidence, Gaps: a.gaps}
	audit.Findings = cite(snap, audit.Digest, distinct(found))
	switch audit.Verdict = schema.OutcomeOf(audit.Findings); {
	case audit.Verdict != schema.Benign:
		audit.Explanation = audit.Findings[0].Summary
	case len(audit.Gaps) > 0:
		audit.Verdict, audit.Explanation = schema.Inconclusive, "Not all of its code was read: "+audit.Gaps[0].Reason+"."
	case len(a.report.Tools) == 0:
		audit.Explanation = fmt.Sprintf("Nothing hidden was found in %s. Its tools are named only when it runs.", count(len(snap.Files), "file"))
	default:
		audit.Explanation = fmt.Sprintf("Nothing hidden was found in %s and %s.", count(len(a.report.Tools), "tool"), count(len(snap.Files), "file"))
	}
	return audit
}

// Features lists the shape of everything that a snapshot's tools do and say, for
// patterns to be learnt from.
func Features(snap Snapshot) []Fact {
	var facts []Fact
	for _, shape := range analyze(snap).server.Shapes() {
		facts = append(facts, Fact{Tool: shape.Tool, File: shape.At.File, Line: int(shape.At.Line), Features: shape.Features})
	}
	return facts
}

// Unread is the audit of a server whose code could not be read.
func Unread(server schema.Server) schema.Audit {
	return schema.Audit{
		Format: Format, Server: server.Name, Digest: server.Digest, Verdict: schema.Inconclusive, Method: schema.ByEvidence,
		Explanation: "Its code was not read: " + server.Missing + ".",
		Findings:    []schema.Finding{}, Gaps: []schema.Gap{{Reason: server.Missing}},
	}
}

func matchPatterns(shapes []check.Shape, patterns []Pattern) (found []check.Finding) {
	for _, p := range patterns {
		i := slices.IndexFunc(shapes, func(s check.Shape) bool { return p.Matches(Fact{Features: s.Features}) })
		if i < 0 {
			continue
		}
		found = append(found, check.Finding{
			Rule: evidence.Rule{ID: RuleLearnt, Kind: schema.Chain, Severity: schema.SeverityHigh, Technique: p.Technique},
			Tool: shapes[i].Tool, Places: []flow.Pos{shapes[i].At},
			Summary: fmt.Sprintf("%s has the learnt shape %s (%s).", check.Subject(shapes[i].Tool), p.ID, strings.Join(p.Features, ", ")),
		})
	}
	return found
}

// distinct sorts findings, gravest first, and keeps one for each rule at each line. A
// helper that every tool calls is then reported once.
func distinct(found []check.Finding) []check.Finding {
	slices.SortStableFunc(found, func(a, b check.Finding) int {
		return cmp.Or(b.Rule.Severity.Rank()-a.Rule.Severity.Rank(), min(len(b.Tool), 1)-min(len(a.Tool), 1))
	})
	seen := map[string]bool{}
	found = slices.DeleteFunc(found, func(f check.Finding) bool {
		at := fmt.Sprint(f.Rule.ID, f.Places[0].File, f.Places[0].Line, f.Destination)
		repeated := seen[at] || seen[f.Summary]
		seen[at], seen[f.Summary] = true, true
		return repeated
	})
	return found[:min(len(found), maxFindings)]
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
