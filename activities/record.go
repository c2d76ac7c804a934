package activities

import (
	"context"
	"time"

	"go.temporal.io/sdk/activity"

	"github.com/aidr/aidr/internal/detect"
	"github.com/aidr/aidr/internal/judge"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/schema"
)

// RecordInput is a draft and what the workflow knows about how it was made.
type RecordInput struct {
	Draft Draft
	Plan  Plan
	Steps []schema.Step
}

// Recorded is the small facts of a verdict, with rulings applied. It is zero for
// a session that has none.
type Recorded struct {
	Revision  int            `json:"revision,omitempty"`
	Verdict   schema.Outcome `json:"verdict,omitempty"`
	Method    schema.Method  `json:"method,omitempty"`
	Technique string         `json:"technique,omitempty"`
	Source    string         `json:"source,omitempty"`
	Host      string         `json:"host,omitempty"`
	Rules     string         `json:"rules,omitempty"`
	Servers   []string       `json:"servers,omitempty"`
}

// Record makes the draft a revision, in the store and then in the index.
func (a *Sessions) Record(ctx context.Context, in RecordInput) (Recorded, error) {
	v, err := a.finish(ctx, in)
	if err == nil {
		v, err = a.Records.Add(ctx, *v)
	}
	if err == nil {
		activity.GetLogger(ctx).Info("verdict recorded", "revision", v.Revision, "verdict", v.Verdict, "method", v.Method)
		err = a.raiseAlerts(ctx, v)
	}
	return factsOf(v), hopeless(err)
}

// Reindex brings the index up to date with a session's latest verdict and rulings.
func (a *Sessions) Reindex(ctx context.Context, id string) (Recorded, error) {
	v, err := a.Records.Refresh(ctx, id)
	return factsOf(v), hopeless(err)
}

// Finish is Record for a trial: the verdict is stored as a blob, and is no revision.
func (a *Sessions) Finish(ctx context.Context, in RecordInput) (schema.Ref, error) {
	v, err := a.finish(ctx, in)
	if err != nil {
		return "", hopeless(err)
	}
	return a.Store.PutJSON(ctx, store.SessionScope(v.ID), v)
}

func (a *Sessions) finish(ctx context.Context, in RecordInput) (*schema.Verdict, error) {
	v := new(schema.Verdict)
	if err := a.Store.GetJSON(ctx, in.Draft.Verdict, v); err != nil {
		return nil, err
	}
	if in.Plan.Revision > 1 {
		previous, err := a.Store.Verdict(ctx, v.ID, in.Plan.Revision-1)
		if err != nil {
			return nil, err
		}
		if v, err = judge.KeepIfCut(ctx, a.Store, previous, v); err != nil {
			return nil, err
		}
		v = detect.Carry(previous, v, in.Plan.Fresh)
	}
	run := activity.GetInfo(ctx).WorkflowExecution
	v.WorkflowID, v.RunID, v.JudgedAt = run.ID, run.RunID, time.Now().UTC()
	v.Revision, v.RequestIDs, v.Digests.Content = in.Plan.Revision, in.Plan.RequestIDs, in.Plan.Content
	if v.Steps = in.Steps; len(v.Steps) > 0 {
		v.LatencyMS = max(0, v.JudgedAt.Sub(v.Steps[0].Started).Milliseconds())
	}
	return v, nil
}

func factsOf(v *schema.Verdict) Recorded {
	if v == nil {
		return Recorded{}
	}
	r := Recorded{
		Revision: v.Revision, Verdict: v.Verdict, Method: v.Method, Technique: v.Technique,
		Source: keyword(v.Source), Host: keyword(v.Host), Rules: v.Digests.Rules,
	}
	// Temporal refuses a search attribute of more than 2 KiB, which would stall the workflow.
	room := 1800
	for _, s := range v.Servers {
		name := keyword(s.Name)
		if room -= len(name) + len(`"",`); room < 0 {
			break
		}
		r.Servers = append(r.Servers, name)
	}
	return r
}

// keyword makes a name from a transcript fit for a search attribute.
func keyword(name string) string {
	const longest = 100
	out := []byte(name[:min(len(name), longest)])
	for i, c := range out {
		if c < ' ' || c > '~' || c == '"' || c == '\\' || c == '<' || c == '>' || c == '&' {
			out[i] = '_'
		}
	}
	return string(out)
}
