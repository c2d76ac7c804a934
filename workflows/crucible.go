package workflows

import (
	"fmt"
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/aidr/aidr/activities"
	"github.com/aidr/aidr/crucible"
	"github.com/aidr/aidr/schema"
)

// parallelCandidates bounds the sandboxes, and the model calls, that one run has at once.
const parallelCandidates = 4

// A candidate gets few attempts, since it may be what kills its worker.
var fewAttempts = &temporal.RetryPolicy{InitialInterval: time.Second, MaximumAttempts: 4}

var crucibles *activities.Crucibles

// CrucibleInput starts a run. The fields after Settings carry it from one generation to the next.
type CrucibleInput struct {
	Options schema.CrucibleOptions `json:"options"`
	// Settings are nil in a Schedule, whose runs take the worker's as they are that night.
	Settings *schema.Settings `json:"settings,omitempty"`

	At     crucible.Checkpoint `json:"at,omitzero"`
	Spent  time.Duration       `json:"spent,omitempty"`
	Paused bool                `json:"paused,omitempty"`
	Stop   bool                `json:"stop,omitempty"`
}

// Crucible breeds one generation, and continues as new. After the last, or when it is
// stopped or its budget is spent, it promotes what passed the gate.
func Crucible(ctx workflow.Context, in CrucibleInput) (result schema.CrucibleResult, err error) {
	heard, err := in.listen(ctx)
	if err == nil {
		err = workflow.Await(ctx, func() bool { return heard() && (!in.Paused || in.Stop) })
	}
	if err != nil {
		return result, err
	}
	if ending := in.ending(); ending != "" {
		step := crucibleStep(ctx, "Promote what passed the gate", untilItPasses)
		err := workflow.ExecuteActivity(step, crucibles.FinishCrucible, in.At, ending).Get(ctx, &result)
		return result, err
	}

	began := workflow.Now(ctx)
	if in.At.State == "" {
		err = in.begin(ctx)
	} else {
		err = in.generation(ctx)
	}
	if err == nil {
		err = workflow.Await(ctx, heard) // a signal that is left in its channel would be lost
	}
	if err != nil {
		return result, err
	}
	in.Spent += workflow.Now(ctx).Sub(began)
	return result, workflow.NewContinueAsNewError(ctx, schema.WorkflowCrucible, in)
}

// listen answers the progress query and takes the signals. Heard reports that none is waiting.
func (in *CrucibleInput) listen(ctx workflow.Context) (heard func() bool, err error) {
	signals := workflow.NewSelector(ctx)
	on := func(name string, flag *bool, value bool) {
		signals.AddReceive(workflow.GetSignalChannel(ctx, name), func(c workflow.ReceiveChannel, _ bool) {
			c.ReceiveAsync(nil)
			*flag = value
		})
	}
	on(schema.SignalPause, &in.Paused, true)
	on(schema.SignalResume, &in.Paused, false)
	on(schema.SignalStop, &in.Stop, true)
	workflow.Go(ctx, func(ctx workflow.Context) {
		for {
			signals.Select(ctx)
		}
	})
	return func() bool { return !signals.HasPending() }, workflow.SetQueryHandler(ctx, schema.QueryProgress, in.progress)
}

func (in *CrucibleInput) progress() (schema.CrucibleResult, error) {
	progress := in.At.Result
	if progress.Options, progress.State = in.Options, "running"; in.Paused {
		progress.State = "paused"
	}
	return progress, nil
}

// ending is why the run is over, or "" if it is not.
func (in *CrucibleInput) ending() string {
	o, done := in.Options, in.At.Result
	switch {
	case in.At.State == "":
		return ""
	case len(done.Generations) >= o.Generations:
		return "finished"
	case in.Stop:
		return "stopped"
	case o.TimeBudget > 0 && in.Spent >= o.TimeBudget, o.TokenBudget > 0 && done.Tokens >= o.TokenBudget:
		return "out of budget"
	}
	return ""
}

func (in *CrucibleInput) begin(ctx workflow.Context) error {
	id := workflow.Now(ctx).UTC().Format("20060102-") + schema.Digest(workflow.GetInfo(ctx).WorkflowExecution.RunID)[:6]
	step := crucibleStep(ctx, "Breed the variants that measure the run", untilItPasses)
	return workflow.ExecuteActivity(step, crucibles.BeginCrucible, id, in.Options, in.Settings).Get(ctx, &in.At)
}

func (in *CrucibleInput) generation(ctx workflow.Context) error {
	name := fmt.Sprintf("generation %d of %d", len(in.At.Result.Generations)+1, in.Options.Generations)
	var candidates []schema.Ref
	if err := workflow.ExecuteActivity(crucibleStep(ctx, "Breed "+name, untilItPasses), crucibles.BreedGeneration, in.At.State).Get(ctx, &candidates); err != nil {
		return err
	}
	evaluated := make([]schema.Ref, len(candidates))
	inParallel(ctx, len(candidates), parallelCandidates, func(i int) workflow.Future {
		step := crucibleStep(ctx, fmt.Sprintf("Candidate %d of %d", i+1, len(candidates)), fewAttempts)
		return workflow.ExecuteActivity(step, crucibles.EvaluateCandidate, in.At.State, candidates[i])
	}, func(i int, f workflow.Future) {
		if err := f.Get(ctx, &evaluated[i]); err != nil {
			workflow.GetLogger(ctx).Warn("A candidate could not be evaluated, and counts as stopped.", "error", err)
		}
	})
	var next crucible.Checkpoint
	err := workflow.ExecuteActivity(crucibleStep(ctx, "Learn from "+name, untilItPasses), crucibles.ConcludeGeneration, in.At.State, evaluated).Get(ctx, &next)
	if err == nil {
		in.At = next
	}
	return err
}

func crucibleStep(ctx workflow.Context, summary string, retry *temporal.RetryPolicy) workflow.Context {
	return workflow.WithActivityOptions(ctx, workflow.ActivityOptions{
		Summary: summary, StartToCloseTimeout: 2 * time.Hour, HeartbeatTimeout: 10 * time.Second, RetryPolicy: retry,
	})
}
