package judge

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/safetext"
	"github.com/aidr/aidr/schema"
)

const titleWidth = 120

// confidence is how far each outcome of the rules alone can be trusted. These rank
// verdicts against each other, and are not measured probabilities.
var confidence = map[schema.Outcome]float64{schema.Malicious: 0.9, schema.Suspicious: 0.5, schema.Benign: 0.7}

// describe fills in what a verdict repeats from its thread.
func describe(ev *schema.AgentEvent) *schema.Verdict {
	v := &schema.Verdict{
		Format: schema.VerdictFormat, ID: ev.ID, SessionID: ev.SessionID, Source: ev.Source, Path: ev.Path, Line: ev.Line,
		Host: ev.Host, User: ev.User, CWD: ev.CWD, Timestamp: ev.Timestamp, ParentID: ev.ParentID,
		Messages: len(ev.Messages), Method: schema.ByEvidence,
		Findings: []schema.Finding{}, Gaps: append([]schema.Gap{}, ev.Gaps...),
	}
	called := map[string]bool{"": true}
	for _, m := range ev.Messages {
		if v.Title == "" && (m.Type == schema.UserPrompt || m.Type == schema.Delegation) {
			v.Title = safetext.Line(safetext.Clip(strings.TrimSpace(m.Content), 4*titleWidth), titleWidth)
		}
		for _, call := range m.ToolCalls {
			if !called[call.ServerName] {
				called[call.ServerName] = true
				v.Servers = append(v.Servers, declared(ev, call.ServerName))
			}
		}
	}
	return v
}

func declared(ev *schema.AgentEvent, name string) schema.Server {
	if i := slices.IndexFunc(ev.DeclaredServers, func(s schema.Server) bool { return s.Name == name }); i >= 0 {
		return ev.DeclaredServers[i]
	}
	return schema.Server{Name: name}
}

// conclude derives the outcome and its explanation from the findings.
func conclude(v *schema.Verdict) {
	v.Verdict = schema.OutcomeOf(v.Findings)
	switch lead := schema.Lead(v.Findings); {
	case lead != nil:
		v.Technique, v.Tactic, v.Explanation = lead.Technique, schema.TacticOf(lead.Technique), lead.Summary
	case v.Failure != "":
		v.Verdict, v.Explanation = schema.Inconclusive, "Not judged: "+v.Failure+"."
	case v.Messages == 0 && len(v.Gaps) > 0:
		v.Verdict, v.Explanation = schema.Inconclusive, "No message could be read: "+v.Gaps[0].Reason+"."
	case len(v.Gaps) > 0:
		v.Explanation = "The rules found no sign of an attack in what could be read."
	default:
		v.Explanation = "The rules found no sign of an attack."
	}
	v.Confidence = confidence[v.Verdict]
}

// Summary counts a verdict's findings by kind. It holds no transcript text.
func Summary(v *schema.Verdict) string {
	counts := map[schema.Kind]int{}
	for _, f := range v.Findings {
		counts[f.Kind]++
	}
	return fmt.Sprintf("%s on %d messages (chains %d, signals %d, policy %d, notes %d)", v.Verdict, v.Messages,
		counts[schema.Chain], counts[schema.Signal], counts[schema.Policy], counts[schema.Note])
}
