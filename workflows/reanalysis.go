package workflows

import (
	"fmt"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/workflow"

	"github.com/aidr/aidr/activities"
	"github.com/aidr/aidr/schema"
)

const reanalysisBatch = 500

var reanalyses *activities.Reanalyses

// Reanalysis fixes a list of sessions, then has each judged again. Cancelling it
// stops the signals; sessions that were already signalled finish.
func Reanalysis(ctx workflow.Context, in schema.ReanalysisInput) (schema.ReanalysisProgress, error) {
	p := &in.Progress
	if err := workflow.SetQueryHandler(ctx, schema.QueryProgress, func() (schema.ReanalysisProgress, error) { return *p, nil }); err != nil {
		return *p, err
	}
	step := func(summary string) workflow.Context {
		return workflow.WithActivityOptions(ctx, workflow.ActivityOptions{
			Summary: summary, StartToCloseTimeout: 7 * 24 * time.Hour, HeartbeatTimeout: 10 * time.Second, RetryPolicy: untilItPasses,
		})
	}
	if p.List == "" {
		if err := workflow.ExecuteActivity(step("Fix the list of sessions"), reanalyses.FixList, in).Get(ctx, p); err != nil {
			return *p, err
		}
		in.Select = schema.Selection{} // the list replaces it, and may have been long
	}
	for p.Done < p.Total {
		if workflow.GetInfo(ctx).GetContinueAsNewSuggested() {
			return *p, workflow.NewContinueAsNewError(ctx, schema.WorkflowReanalysis, in)
		}
		n, failed := min(reanalysisBatch, p.Total-p.Done), 0
		summary := fmt.Sprintf("Sessions %d to %d of %d", p.Done+1, p.Done+n, p.Total)
		if err := workflow.ExecuteActivity(step(summary), reanalyses.SignalBatch, in, n).Get(ctx, &failed); err != nil {
			return *p, err
		}
		p.Done, p.Failed = p.Done+n, p.Failed+failed
	}
	return *p, nil
}

// reanalyzeUsers has the sessions that used a server judged again, now that it is
// known to be malicious. The work outlives the caller.
func reanalyzeUsers(ctx workflow.Context, server string, s schema.Settings) (request string, err error) {
	s.Bulk = true
	request = schema.Digest(workflow.GetInfo(ctx).WorkflowExecution.RunID, server)[:12]
	ctx = workflow.WithChildOptions(ctx, workflow.ChildWorkflowOptions{
		WorkflowID: schema.ReanalysisWorkflowID(request), TaskQueue: schema.QueueCPU,
		ParentClosePolicy: enums.PARENT_CLOSE_POLICY_ABANDON, StaticSummary: "Re-analyse the users of a condemned server",
	})
	in := schema.ReanalysisInput{RequestID: request, Select: schema.Selection{Server: server}, Settings: s}
	return request, workflow.ExecuteChildWorkflow(ctx, schema.WorkflowReanalysis, in).GetChildWorkflowExecution().Get(ctx, nil)
}
