package workflows

import (
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/aidr/aidr/activities"
	"github.com/aidr/aidr/internal/pay"
	"github.com/aidr/aidr/schema"
)

const (
	// caseAttempts is few, because a command is waiting for the decision.
	caseAttempts = 4
	// holdRecheck paces the checks while the ledger's clock lags Temporal's.
	holdRecheck = 5 * time.Second
)

var cases *activities.Cases

// Case decides one payment in four steps. If it is held, the workflow stays open until
// a person ends the hold or it expires. Each submission is a workflow of its own: it is
// the ledger that recognises a repeated case, long after any history is gone.
func Case(ctx workflow.Context, in schema.CaseInput) (schema.CaseStatus, error) {
	decision, decided := workflow.NewFuture(ctx)
	err := workflow.SetUpdateHandler(ctx, schema.UpdateDecision, func(ctx workflow.Context) (s schema.CaseStatus, err error) {
		err = decision.Get(ctx, &s)
		return s, err
	})
	if err != nil {
		return schema.CaseStatus{}, err
	}
	status, err := decideCase(ctx, in)
	decided.Set(status, err)
	if err == nil && status.Decision == string(pay.Held) && !status.Repeated {
		status, err = awaitHold(ctx, in.CaseID, status)
	}
	if waitErr := workflow.Await(ctx, func() bool { return workflow.AllHandlersFinished(ctx) }); err == nil {
		err = waitErr
	}
	return status, err
}

func decideCase(ctx workflow.Context, in schema.CaseInput) (status schema.CaseStatus, err error) {
	retry := &temporal.RetryPolicy{MaximumAttempts: caseAttempts}
	for _, step := range []struct {
		name     string
		activity any
	}{{pay.StepGather, cases.GatherSignals}, {pay.StepLocate, cases.LocateRisk}, {pay.StepPlan, cases.PlanCase}} {
		var done activities.CaseStep
		if err := workflow.ExecuteActivity(caseStep(ctx, step.name, retry), step.activity, in).Get(ctx, &done); err != nil {
			return status, err
		}
		in.Dossier = done.Dossier
	}
	err = workflow.ExecuteActivity(caseStep(ctx, pay.StepAudit, retry), cases.AuditCase, in).Get(ctx, &status)
	return status, err
}

// awaitHold races a person's signal against the hold's end. Either only wakes it: the
// ledger says what happened, so a forged signal approves nothing.
func awaitHold(ctx workflow.Context, caseID string, status schema.CaseStatus) (schema.CaseStatus, error) {
	settled := workflow.GetSignalChannel(ctx, schema.SignalSettled)
	for status.Decision == string(pay.Held) {
		settled.ReceiveWithTimeout(ctx, max(status.HeldUntil.Sub(workflow.Now(ctx)), holdRecheck), nil)
		var now schema.CaseStatus
		if err := workflow.ExecuteActivity(caseStep(ctx, "check the hold", untilItPasses), cases.CheckHold, caseID).Get(ctx, &now); err != nil {
			return status, err
		}
		status = now
	}
	return status, nil
}

func caseStep(ctx workflow.Context, summary string, retry *temporal.RetryPolicy) workflow.Context {
	return workflow.WithActivityOptions(ctx, workflow.ActivityOptions{
		Summary: summary, StartToCloseTimeout: time.Hour, HeartbeatTimeout: 10 * time.Second, RetryPolicy: retry,
	})
}
