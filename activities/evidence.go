package activities

import (
	"context"

	"github.com/aidr/aidr/internal/evidence"
	"github.com/aidr/aidr/internal/judge"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/schema"
)

// EvidenceInput is a transcript and how to judge it.
type EvidenceInput struct {
	Transcript schema.Ref
	Settings   schema.Settings
}

// Drafted is a draft and the step that made it.
type Drafted struct {
	Draft Draft       `json:"draft"`
	Step  schema.Step `json:"step"`
}

// Evidence runs the deterministic engine, and stores the verdict that it gives alone.
func (a *Sessions) Evidence(ctx context.Context, in EvidenceInput) (Drafted, error) {
	step := beginStep(ctx, "evidence", in.Transcript)
	ev, err := a.Store.GetEvent(ctx, in.Transcript)
	if err != nil {
		return Drafted{}, hopeless(err)
	}
	var acts []*evidence.Act
	v, err := judge.Observed(ctx, a.Store, ev, in.Settings, step.Started, func(act *evidence.Act) { acts = append(acts, act) })
	if err != nil {
		return Drafted{}, hopeless(err)
	}
	v.Transcript = in.Transcript
	a.Records.Prepare(in.Transcript, ev, acts)
	ref, err := a.Store.PutJSON(ctx, store.SessionScope(ev.ID), v)
	return Drafted{
		Draft: Draft{ID: ev.ID, Transcript: in.Transcript, Verdict: ref, Outcome: v.Verdict},
		Step:  endStep(step, judge.Summary(v), ref),
	}, err
}
