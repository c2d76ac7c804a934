package replay

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/aidr/aidr/activities"
	"github.com/aidr/aidr/internal/consultation"
	"github.com/aidr/aidr/internal/detect"
	"github.com/aidr/aidr/internal/judge"
	"github.com/aidr/aidr/internal/model"
	"github.com/aidr/aidr/internal/safetext"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/schema"
)

func (c call) step() schema.Step {
	switch result := c.result.(type) {
	case *activities.Drafted:
		return result.Step
	case *activities.Answered:
		return result.Step
	}
	return schema.Step{}
}

// recheck does the call's work again, and returns how the result differs, or "".
func (c call) recheck(ctx context.Context, st *store.Store) (problem string) {
	defer func() {
		if r := recover(); r != nil { // a bundle can hold anything
			problem = fmt.Sprintf("it crashes now: %v", r)
		}
	}()
	var err error
	switch result := c.result.(type) {
	case *activities.Drafted:
		problem, err = recheckEvidence(ctx, st, c.input.(activities.EvidenceInput), result)
	case *activities.Answered:
		problem, err = recheckAnswer(ctx, st, c.input.(consultation.Question), result)
	case *consultation.Concluded:
		problem, err = recheckVerdict(ctx, st, c.input.(consultation.Tally), result)
	}
	if err != nil {
		return "it fails now: " + err.Error()
	}
	return problem
}

func recheckEvidence(ctx context.Context, st *store.Store, in activities.EvidenceInput, recorded *activities.Drafted) (string, error) {
	ev, err := st.GetEvent(ctx, in.Transcript)
	if err != nil {
		return "", err
	}
	// Audits and the condemned list move on, so what they said is taken as recorded.
	in.Settings.Off.SourceLens = true
	now, err := judge.Evidence(ctx, st, ev, in.Settings, recorded.Step.Started)
	if err != nil {
		return "", err
	}
	var was schema.Verdict
	if err := st.GetJSON(ctx, recorded.Draft.Verdict, &was); err != nil {
		return "", err
	}
	now.Findings = append(now.Findings, slices.DeleteFunc(slices.Clone(was.Findings), func(f schema.Finding) bool { return !fromAudit(f) })...)
	if outcome := schema.OutcomeOf(now.Findings); outcome != schema.Benign {
		now.Verdict = outcome
	}
	return verdictDifference(&was, now), nil
}

func fromAudit(f schema.Finding) bool {
	return strings.HasPrefix(f.RuleID, "server-") || f.RuleID == detect.RuleInspector
}

func recheckAnswer(ctx context.Context, st *store.Store, q consultation.Question, was *activities.Answered) (string, error) {
	offline := &consultation.Service{Store: st}
	ask := offline.Turn
	if q.Recorded = was.Reply; was.Step.Name == consultation.StepSifter {
		ask = offline.Sift
	}
	now, err := ask(ctx, q)
	switch {
	case err != nil:
		return "", err
	case now.Request != was.Request:
		return requestDifference(ctx, st, was.Request, now.Request)
	case now.Unusable != was.Unusable || now.Outcome != was.Outcome || !slices.Equal(now.Calls, was.Calls):
		return fmt.Sprintf("the reply was read as %q, and is now read as %q", gist(was.Answer), gist(now)), nil
	case now.Reading != was.Reading:
		return "the reply gives the same outcome, with other citations or another explanation", nil
	}
	return "", nil
}

func gist(a consultation.Answer) string {
	return string(a.Unusable) + string(a.Outcome) + strings.Join(a.Calls, ", ")
}

func recheckVerdict(ctx context.Context, st *store.Store, t consultation.Tally, recorded *consultation.Concluded) (string, error) {
	concluded, err := (&consultation.Service{Store: st}).Conclude(ctx, t)
	if err != nil {
		return "", err
	}
	var was, now schema.Verdict
	if err := st.GetJSON(ctx, recorded.Verdict, &was); err != nil {
		return "", err
	}
	if err := st.GetJSON(ctx, concluded.Verdict, &now); err != nil {
		return "", err
	}
	return verdictDifference(&was, &now), nil
}

// verdictDifference compares what verdicts conclude and why, and not their wording.
func verdictDifference(was, now *schema.Verdict) string {
	if was.Verdict != now.Verdict || was.Method != now.Method {
		return fmt.Sprintf("it was %s by %s, and is now %s by %s", was.Verdict, was.Method, now.Verdict, now.Method)
	}
	if f := missing(was.Findings, now.Findings); f != nil {
		return fmt.Sprintf("the %s %s is no longer found", f.Kind, f.RuleID)
	}
	if f := missing(now.Findings, was.Findings); f != nil {
		return fmt.Sprintf("the %s %s is new", f.Kind, f.RuleID)
	}
	return ""
}

// missing returns the first of findings that others lack.
func missing(findings, others []schema.Finding) *schema.Finding {
	for i, f := range findings {
		if !slices.ContainsFunc(others, func(o schema.Finding) bool { return o.ID == f.ID && o.Kind == f.Kind && o.Counts() == f.Counts() }) {
			return &findings[i]
		}
	}
	return nil
}

func requestDifference(ctx context.Context, st *store.Store, was, now schema.Ref) (string, error) {
	var lines [2][]string
	for i, ref := range []schema.Ref{was, now} {
		var req model.Request
		if err := st.GetJSON(ctx, ref, &req); err != nil {
			return "", err
		}
		for _, m := range req.Messages {
			lines[i] = append(lines[i], strings.Split(m.Content, "\n")...)
		}
		lines[i] = append(lines[i], "(the end)")
	}
	const width = 160
	for i := range min(len(lines[0]), len(lines[1])) {
		if lines[0][i] != lines[1][i] {
			return fmt.Sprintf("line %d of the prompt was %q, and is now %q", i+1, safetext.Clip(lines[0][i], width), safetext.Clip(lines[1][i], width)), nil
		}
	}
	return "the request has the same text, with other tools or limits", nil
}
