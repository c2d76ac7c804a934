package workflows

import (
	"cmp"
	"fmt"
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/aidr/aidr/activities"
	"github.com/aidr/aidr/internal/consultation"
	"github.com/aidr/aidr/internal/detect"
	"github.com/aidr/aidr/internal/model"
	"github.com/aidr/aidr/schema"
)

const defaultMaxTurns = 8

// InvestigationInput is one part of a session, for the Inspector to judge.
type InvestigationInput struct {
	Question consultation.Question `json:"question"`
	// Recorded are the replies to take for the first turns, when a revision is resumed.
	Recorded []schema.Ref `json:"recorded,omitempty"`
}

// InvestigationReport is an Investigation's result, or the details of its failure.
type InvestigationReport struct {
	Reading schema.Ref     `json:"reading,omitempty"`
	Outcome schema.Outcome `json:"outcome,omitempty"`
	Steps   []schema.Step  `json:"steps"`
}

// Investigation lets the Inspector use the lenses until it rules. Its last turn
// has no tools, and a refusal or an unusable reply gets one retry.
func Investigation(ctx workflow.Context, in InvestigationInput) (InvestigationReport, error) {
	v := &investigation{q: in.Question, recorded: in.Recorded}
	v.q.Mode = detect.Explore
	for turn := 1; ; turn++ {
		if v.q.Mode == detect.Explore && turn >= cmp.Or(v.q.Subject.Settings.MaxTurns, defaultMaxTurns) {
			v.q.Mode = detect.Decide
		}
		a, err := v.turn(ctx, turn)
		switch kind := kindOf(err); {
		case ctx.Err() != nil:
			return v.report, ctx.Err()
		case kind == errTypeUnusable && v.q.Mode != detect.Retry:
			v.q.Mode = detect.Retry
		case a.Repeats, kind == string(model.NoTools) && v.q.Mode == detect.Explore:
			v.q.Mode = detect.Decide
		case err != nil:
			return v.report, temporal.NewNonRetryableApplicationError(causeOf(err), kind, nil, v.report)
		case len(a.Calls) > 0:
			v.useLenses(ctx, a)
		case a.Outcome == schema.Benign && v.unread != "":
			return v.report, temporal.NewNonRetryableApplicationError(v.unread, errTypeUnusable, nil, v.report)
		default:
			v.report.Reading, v.report.Outcome = a.Reading, a.Outcome
			return v.report, nil
		}
	}
}

type investigation struct {
	q        consultation.Question
	recorded []schema.Ref
	report   InvestigationReport
	// unread says which evidence the Inspector asked for and was not given.
	unread string
}

func (v *investigation) turn(ctx workflow.Context, n int) (activities.Answered, error) {
	name, summary := consultation.StepTurn, fmt.Sprintf("Inspector, turn %d", n)
	if v.q.Mode == detect.Retry {
		name, summary = consultation.StepRetry, summary+": retry under a shorter prompt"
	}
	settings := v.q.Subject.Settings
	v.q.Recorded, v.recorded = next(v.recorded)
	a, err := ask(modelOptions(ctx, schema.QueueInspector, summary, settings, settings.Inspector.Timeout), models.Turn, v.q, name)
	v.report.Steps = append(v.report.Steps, a.Step)
	v.q.Spent += a.Tokens.Total()
	return a, err
}

// useLenses makes a turn's calls at once. The Inspector is told of one that fails,
// and goes on without it, but cannot acquit without evidence that it wanted.
func (v *investigation) useLenses(ctx workflow.Context, a activities.Answered) {
	started := workflow.Now(ctx)
	futures := make([]workflow.Future, len(a.Calls))
	for i, tool := range a.Calls {
		use := consultation.ToolUse{Subject: v.q.Subject, Reply: a.Reply, Index: i}
		futures[i] = workflow.ExecuteActivity(lensOptions(ctx, tool, v.q.Subject.Settings), models.UseLens, tool, use)
	}
	exchange := consultation.Exchange{Reply: a.Reply}
	for i, future := range futures {
		var step schema.Step
		if err := future.Get(ctx, &step); err != nil {
			step = failedStep(ctx, consultation.StepTool, a.Calls[i], started, err)
			if givesEvidence(a.Calls[i]) {
				v.unread = fmt.Sprintf("the Inspector's %s failed: %s", a.Calls[i], step.Error)
			}
		}
		v.report.Steps, exchange.Results = append(v.report.Steps, step), append(exchange.Results, step.Output)
	}
	v.q.Exchanges = append(v.q.Exchanges, exchange)
}

// lensOptions gives each tool its own patience. Code is evidence, so SourceLens
// outlasts a store that is down; guidance can be done without.
func lensOptions(ctx workflow.Context, tool string, settings schema.Settings) workflow.Context {
	o := workflow.ActivityOptions{
		TaskQueue: schema.QueueInspector, Summary: "Tool: " + tool, Priority: modelPriority(settings),
		StartToCloseTimeout: 2 * time.Minute, HeartbeatTimeout: modelHeartbeat,
		RetryPolicy: &temporal.RetryPolicy{InitialInterval: 500 * time.Millisecond, MaximumInterval: 8 * time.Second, MaximumAttempts: 3},
	}
	switch {
	case givesEvidence(tool):
		o.RetryPolicy.MaximumAttempts = 20
	case tool == "get_technique" && settings.Embedder != nil:
		o.StartToCloseTimeout += settings.Embedder.Timeout
	}
	return workflow.WithActivityOptions(ctx, o)
}

func givesEvidence(tool string) bool { return tool == "get_source_code" || tool == "read_transcript" }
