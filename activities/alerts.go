package activities

import (
	"context"
	"errors"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"

	"github.com/aidr/aidr/internal/alert"
	"github.com/aidr/aidr/schema"
)

// Alerts are the steps of the Alert workflow.
type Alerts struct{ *Deps }

// DeliverAlert makes one attempt, and reports whether there was anything left to send.
func (a *Alerts) DeliverAlert(ctx context.Context, in alert.Alert) (bool, error) {
	defer keepAlive(ctx)()
	sent, err := a.alerts().Deliver(ctx, in)
	if refusal, ok := errors.AsType[*alert.Refusal](err); ok {
		return false, temporal.NewApplicationErrorWithOptions(err.Error(), "Refused", temporal.ApplicationErrorOptions{NextRetryDelay: refusal.RetryAfter})
	}
	return sent, hopeless(err)
}

// raiseAlerts starts a workflow for each alert, so that a receiver that is down
// delays no verdict. Repeated, it joins those that still run.
func (d *Deps) raiseAlerts(ctx context.Context, v *schema.Verdict) error {
	due, err := d.alerts().Due(ctx, v)
	if err != nil {
		return err
	}
	for _, a := range due {
		run, err := d.Client.ExecuteWorkflow(ctx, client.StartWorkflowOptions{
			ID: "alert/" + a.Key, TaskQueue: schema.QueueCPU, WorkflowIDConflictPolicy: enums.WORKFLOW_ID_CONFLICT_POLICY_USE_EXISTING,
			StaticSummary: "Tell " + a.Webhook + " of session " + a.ID,
		}, schema.WorkflowAlert, a)
		if err != nil {
			return err
		}
		if d.Raised != nil {
			d.Raised(run)
		}
	}
	return nil
}

func (d *Deps) alerts() alert.Service {
	return alert.Service{Records: d.Records, Config: &d.Config.Alerts}
}
