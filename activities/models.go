package activities

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/temporal"

	"github.com/aidr/aidr/internal/consultation"
	"github.com/aidr/aidr/internal/detect"
	"github.com/aidr/aidr/internal/model"
	"github.com/aidr/aidr/schema"
)

// ModelRetryInterval is the longest pause between attempts on a model that is down.
const ModelRetryInterval = 15 * time.Second

// ErrTypeBudget is the type of the error that ends a call for want of tokens. A
// model's own failure has its model.Kind as type. Both carry their schema.Step.
const ErrTypeBudget = "budget"

// quickAttempts ride out a dropped connection, even when nobody waits for a model.
const quickAttempts = 3

// Models are the steps in which Sifter and the Inspector judge.
type Models struct {
	service *consultation.Service
}

// NewModels returns the steps. They share their connections and breakers.
func NewModels(deps *Deps) *Models {
	return &Models{&consultation.Service{Store: deps.Store, Key: deps.Config.Models.KeyFor}}
}

// Divided is a plan and the step that made it.
type Divided struct {
	consultation.Planned
	Step schema.Step `json:"step"`
}

// Answered is a model's answer and the step that got it.
type Answered struct {
	consultation.Answer
	Step schema.Step `json:"step"`
}

// Divide plans the parts that the models will read.
func (a *Models) Divide(ctx context.Context, in consultation.PlanInput) (Divided, error) {
	defer keepAlive(ctx)()
	step := beginStep(ctx, consultation.StepPlan, in.Subject.Transcript)
	p, err := a.service.Plan(ctx, in)
	summary := "the models read the session whole"
	switch {
	case p.Failure != "":
		summary, step.Error = "the session cannot be divided", p.Failure
	case p.Builds > 0:
		summary = fmt.Sprintf("the models read what is new since revision %d (parts: %d)", p.Builds, p.Parts)
	case p.Parts > 1:
		summary = fmt.Sprintf("the models read the session in %d parts", p.Parts)
	}
	if p.NoTools {
		summary += "; the Inspector's chat template or window has no room for tools"
	}
	return Divided{p, endStep(step, summary, p.Dossier)}, hopeless(err)
}

// Sift has Sifter read one part.
func (a *Models) Sift(ctx context.Context, q consultation.Question) (Answered, error) {
	return answer(ctx, consultation.StepSifter, q, a.service.Sift)
}

// Turn has the Inspector take one turn.
func (a *Models) Turn(ctx context.Context, q consultation.Question) (Answered, error) {
	if q.Mode == detect.Retry {
		return answer(ctx, consultation.StepRetry, q, a.service.Turn)
	}
	return answer(ctx, consultation.StepTurn, q, a.service.Turn)
}

// UseLens makes one of the Inspector's tool calls. The step's output is the result.
func (a *Models) UseLens(ctx context.Context, tool string, in consultation.ToolUse) (schema.Step, error) {
	defer keepAlive(ctx)()
	step := beginStep(ctx, consultation.StepTool, "")
	used, err := a.service.UseTool(ctx, in)
	if step.Input = used.Call; used.Failed {
		step.Error = "the lens turned the call down"
	}
	return endStep(step, tool, used.Result), hopeless(err)
}

// Conclude stores the verdict that the evidence and the models give together.
func (a *Models) Conclude(ctx context.Context, t consultation.Tally) (consultation.Concluded, error) {
	out, err := a.service.Conclude(ctx, t)
	return out, hopeless(err)
}

func answer(ctx context.Context, name string, q consultation.Question,
	ask func(context.Context, consultation.Question) (consultation.Answer, error),
) (Answered, error) {
	defer keepAlive(ctx)()
	step := beginStep(ctx, name, "")
	a, err := ask(ctx, q)
	step.Input, step.Tokens = a.Request, a.Tokens
	if err == nil {
		step.Error = string(a.Unusable)
		return Answered{a, endStep(step, summarize(name, a), a.Reply)}, nil
	}
	step = endStep(step, "no answer", "")
	step.Error = err.Error()
	if errors.Is(err, consultation.ErrBudget) {
		return Answered{}, temporal.NewNonRetryableApplicationError(step.Error, ErrTypeBudget, nil, step)
	}
	if failure, ok := errors.AsType[*model.Error](err); ok {
		again := worthRetrying(failure, int(activity.GetInfo(ctx).Attempt), q.Subject.Settings.ModelWait)
		return Answered{}, temporal.NewApplicationErrorWithOptions(step.Error, string(failure.Kind),
			temporal.ApplicationErrorOptions{NonRetryable: !again, Details: []any{step}})
	}
	return Answered{}, hopeless(err)
}

// worthRetrying measures the wait in attempts, so that time spent in a long queue
// does not count.
func worthRetrying(failure *model.Error, attempt int, wait time.Duration) bool {
	const backoffAttempts = 5 // until the pauses reach ModelRetryInterval
	switch {
	case failure.Kind == model.Slow && !failure.Skipped:
		return wait > 0 && attempt == 1
	case failure.Kind != model.Down && failure.Kind != model.Slow:
		return false
	case wait > 0:
		return attempt <= backoffAttempts+int(wait/ModelRetryInterval)
	}
	return !failure.Skipped && attempt < quickAttempts
}

func summarize(name string, a consultation.Answer) string {
	var summary string
	switch {
	case a.Unusable != "":
		summary = "unusable answer"
	case len(a.Calls) > 0:
		summary = "called " + strings.Join(a.Calls, ", ")
	case name != consultation.StepSifter:
		summary = "ruled " + string(a.Outcome)
	case a.Outcome == schema.Benign:
		summary = "cleared"
	default:
		summary = strings.TrimSuffix("escalated: "+a.Tactic, ": ")
	}
	if a.Reused {
		summary += " (as in an earlier revision)"
	}
	return summary
}
