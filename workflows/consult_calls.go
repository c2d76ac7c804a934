package workflows

import (
	"cmp"
	"errors"
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/aidr/aidr/activities"
	"github.com/aidr/aidr/internal/consultation"
	"github.com/aidr/aidr/internal/model"
	"github.com/aidr/aidr/schema"
)

const (
	// errTypeUnusable is the type of the error for a reply that gives no reading.
	errTypeUnusable = "unusable"
	// modelHeartbeat is how soon a killed worker's call passes to another.
	modelHeartbeat = 8 * time.Second
	// modelSlack is for loading a large transcript and probing its model.
	modelSlack = 15 * time.Minute
)

// models names the activities. Temporal runs the worker's own instance.
var models *activities.Models

// modelOptions sets no limit on attempts. The activity knows when a model has had
// enough, and a worker that died or a store that is down loses no work.
func modelOptions(ctx workflow.Context, queue, summary string, settings schema.Settings, timeout time.Duration) workflow.Context {
	return workflow.WithActivityOptions(ctx, workflow.ActivityOptions{
		TaskQueue: queue, Summary: summary, Priority: modelPriority(settings),
		StartToCloseTimeout: 2*timeout + modelSlack, HeartbeatTimeout: modelHeartbeat,
		RetryPolicy: &temporal.RetryPolicy{
			InitialInterval: 500 * time.Millisecond, MaximumInterval: activities.ModelRetryInterval,
			NonRetryableErrorTypes: []string{"PanicError"},
		},
	})
}

func modelPriority(settings schema.Settings) temporal.Priority {
	const lowest = 5
	if settings.Bulk {
		return temporal.Priority{PriorityKey: lowest}
	}
	return temporal.Priority{}
}

// investigationPriority keeps an investigation's many steps from each waiting behind every
// session that has yet to start. Its activities inherit it.
func investigationPriority(settings schema.Settings) temporal.Priority {
	const aboveDefault = 2
	return cmp.Or(modelPriority(settings), temporal.Priority{PriorityKey: aboveDefault})
}

// ask runs a model's activity. The answer has a step even if there is an error, and
// an unusable answer is an error.
func ask(ctx workflow.Context, activity any, q consultation.Question, stepName string) (activities.Answered, error) {
	var a activities.Answered
	started := workflow.Now(ctx)
	err := workflow.ExecuteActivity(ctx, activity, q).Get(ctx, &a)
	if err != nil {
		a.Step = failedStep(ctx, stepName, "no answer", started, err)
	}
	if a.Unusable != "" || kindOf(err) == string(model.Garbled) {
		err = temporal.NewNonRetryableApplicationError(a.Step.Error, errTypeUnusable, nil)
	}
	return a, err
}

func failedStep(ctx workflow.Context, name, summary string, started time.Time, err error) schema.Step {
	step := schema.Step{Name: name, Summary: summary, Attempts: 1, Error: causeOf(err)}
	if failure, ok := errors.AsType[*temporal.ApplicationError](err); ok && failure.HasDetails() {
		_ = failure.Details(&step) // without it, the bare step stands
	}
	step.Started, step.DurationMS = started.UTC(), workflow.Now(ctx).Sub(started).Milliseconds()
	return step
}

// kindOf returns the type of the application error behind err, or "".
func kindOf(err error) string {
	if failure, ok := errors.AsType[*temporal.ApplicationError](err); ok {
		return failure.Type()
	}
	return ""
}

// causeOf words err for a verdict, without Temporal's wrapping.
func causeOf(err error) string {
	if failure, ok := errors.AsType[*temporal.ApplicationError](err); ok {
		return failure.Message()
	}
	return err.Error()
}

// next takes the first of refs, or "" if there is none.
func next(refs []schema.Ref) (first schema.Ref, rest []schema.Ref) {
	if len(refs) == 0 {
		return "", nil
	}
	return refs[0], refs[1:]
}
