package workflows

import (
	"slices"
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/aidr/aidr/activities"
	"github.com/aidr/aidr/schema"
)

// sessions names the activities. Temporal runs the worker's own instance.
var sessions *activities.Sessions

// untilItPasses retries for ever: a store that is down delays work, and loses none.
var untilItPasses = &temporal.RetryPolicy{InitialInterval: 500 * time.Millisecond, MaximumInterval: 8 * time.Second}

// TrialInput is a stored transcript and how to judge it.
type TrialInput struct {
	Transcript schema.Ref      `json:"transcript"`
	Settings   schema.Settings `json:"settings"`
}

// Trial takes a transcript through Session's steps and returns the stored
// schema.Verdict, which is kept apart from the user's own.
func Trial(ctx workflow.Context, in TrialInput) (verdict schema.Ref, err error) {
	plan := activities.Plan{Revision: 1, Transcript: in.Transcript, Settings: in.Settings, Fresh: true, Trial: true}
	judged, err := judge(ctx, plan, func() bool { return false })
	if err == nil {
		err = runLocal(ctx, "Store the verdict", sessions.Finish, judged, &verdict)
	}
	return verdict, err
}

// judge runs every step before Record. Once hurried is true, it stops waiting for
// models, and the verdict of the evidence stands.
func judge(ctx workflow.Context, plan activities.Plan, hurried func() bool) (activities.RecordInput, error) {
	out := activities.RecordInput{Plan: plan}
	var redacted activities.Redacted
	if err := runLocal(ctx, "Redact", sessions.Redact, plan.Transcript, &redacted); err != nil {
		return out, err
	}
	patient, stop := until(ctx, hurried)
	defer stop()
	audited, err := auditServers(ctx, patient, redacted.Servers, plan, hurried())
	if err != nil {
		return out, err
	}
	var drafted activities.Drafted
	in := activities.EvidenceInput{Transcript: redacted.Transcript, Settings: plan.Settings}
	if err := runLocal(ctx, "Weigh the evidence", sessions.Evidence, in, &drafted); err != nil {
		return out, err
	}
	out.Draft, out.Steps = drafted.Draft, slices.Concat([]schema.Step{redacted.Step}, audited, []schema.Step{drafted.Step})
	out.Draft.Revision, out.Draft.Fresh = plan.Revision, plan.Fresh
	if !plan.Settings.UsesModels() || hurried() {
		return out, nil
	}
	draft, steps, err := consult(patient, out.Draft, plan.Settings)
	if patient.Err() != nil {
		return out, ctx.Err()
	}
	out.Draft, out.Steps = draft, append(out.Steps, steps...)
	return out, err
}

// until returns a context that is cancelled once done is true.
func until(ctx workflow.Context, done func() bool) (workflow.Context, workflow.CancelFunc) {
	ctx, cancel := workflow.WithCancel(ctx)
	workflow.Go(ctx, func(ctx workflow.Context) {
		if workflow.Await(ctx, done) == nil {
			cancel()
		}
	})
	return ctx, cancel
}

// runLocal runs a short step in the workflow's own worker, which costs no round
// trip to the server.
func runLocal(ctx workflow.Context, summary string, step, in, out any) error {
	ctx = workflow.WithLocalActivityOptions(ctx, workflow.LocalActivityOptions{
		Summary:                summary,
		StartToCloseTimeout:    10 * time.Minute, // for a transcript of 1 GiB
		ScheduleToCloseTimeout: 30 * 24 * time.Hour,
		RetryPolicy:            untilItPasses,
	})
	return workflow.ExecuteLocalActivity(ctx, step, in).Get(ctx, out)
}
