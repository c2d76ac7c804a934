package workflows

import (
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/aidr/aidr/activities"
	"github.com/aidr/aidr/internal/alert"
)

var alerts *activities.Alerts

// Alert tells one receiver of one verdict, and reports whether it had to. It tries for a
// week, whatever the answer: even a wrong secret can be mended meanwhile.
func Alert(ctx workflow.Context, in alert.Alert) (sent bool, err error) {
	ctx = workflow.WithActivityOptions(ctx, workflow.ActivityOptions{
		Summary:                "Send to " + in.Webhook,
		StartToCloseTimeout:    3 * alert.Timeout,
		HeartbeatTimeout:       10 * time.Second,
		ScheduleToCloseTimeout: 7 * 24 * time.Hour,
		RetryPolicy:            &temporal.RetryPolicy{InitialInterval: time.Second, MaximumInterval: 10 * time.Minute},
	})
	err = workflow.ExecuteActivity(ctx, alerts.DeliverAlert, in).Get(ctx, &sent)
	return sent, err
}
