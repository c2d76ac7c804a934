package activities

import (
	"context"
	"slices"

	"go.temporal.io/sdk/activity"

	"github.com/aidr/aidr/internal/settings"
	"github.com/aidr/aidr/schema"
)

// keptRequests is how many re-analysis requests a verdict remembers.
const keptRequests = 16

// Sessions are the steps of the Session workflow.
type Sessions struct {
	*Deps
}

// Plan is what a Session should do about its pending signals.
type Plan struct {
	// Revision is the number of the revision to make, or 0 if none is needed.
	Revision   int             `json:"revision,omitempty"`
	Transcript schema.Ref      `json:"transcript,omitempty"`
	Content    string          `json:"content,omitempty"`
	Settings   schema.Settings `json:"settings,omitzero"`
	RequestIDs []string        `json:"request_ids,omitempty"`
	// Fresh is set for a re-analysis.
	Fresh bool `json:"fresh,omitempty"`
	// ForModels means that the revision is needed only so that models see the session.
	ForModels bool `json:"for_models,omitempty"`
	// Trial is set for a verdict that is kept apart from the user's own.
	Trial bool `json:"trial,omitempty"`
}

// PlanInput is a Session's state.
type PlanInput struct {
	ID      string
	Pending schema.Pending
	// Judged reports that this run has recorded its verdict.
	Judged bool
}

// Plan compares the pending signals with the latest verdict in the store.
func (a *Sessions) Plan(ctx context.Context, in PlanInput) (Plan, error) {
	p, err := a.plan(ctx, in.ID, in.Pending, in.Judged)
	return p, hopeless(err)
}

func (a *Sessions) plan(ctx context.Context, id string, pending schema.Pending, judged bool) (Plan, error) {
	latest, err := a.Store.LatestVerdict(ctx, id)
	if err != nil || (latest == nil && pending.Submit == nil) {
		return Plan{}, err // with neither, the session was purged or never submitted
	}
	var p Plan
	var answered []string
	if latest != nil {
		p.Transcript, p.Content, answered = latest.Transcript, latest.Digests.Content, latest.RequestIDs
	}
	asked := slices.DeleteFunc(slices.Clone(pending.RequestIDs), func(r string) bool { return slices.Contains(answered, r) })
	p.RequestIDs = slices.Concat(answered[max(0, len(answered)-keptRequests):], asked)
	p.Fresh = pending.Reanalyze || len(asked) > 0

	needed := p.Fresh
	switch submit := pending.Submit; {
	case submit != nil:
		m, err := a.Store.Manifest(ctx, submit.Transcript)
		if err != nil {
			return Plan{}, err
		}
		p.Transcript, p.Content, p.Settings = submit.Transcript, m.Content, submit.Settings
		repeated := latest.Covers(p.Content, p.Settings) && latest.Revision > submit.After
		p.ForModels = !p.Fresh && latest.Covers(p.Content, schema.Settings{})
		needed = needed || (latest.Outdated(p.Content, p.Settings) && !repeated && (!p.ForModels || !submit.Hurry))
	case pending.Settings != nil:
		p.Settings = *pending.Settings
	default:
		if p.Settings, err = settings.Load(ctx, a.Config, a.Store); err != nil {
			return Plan{}, err
		}
		p.Settings.Bulk, p.Settings.ModelWait = true, a.ModelWait
	}

	switch {
	case latest == nil:
		p.Revision = 1
	case needed:
		p.Revision = latest.Revision + 1
	}
	if latest != nil && latest.RunID == activity.GetInfo(ctx).WorkflowExecution.RunID && !judged {
		p.Revision = latest.Revision // a crash lost the steps after Record stored it
	}
	return p, nil
}
