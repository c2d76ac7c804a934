package workflows

import (
	"fmt"

	"go.temporal.io/sdk/workflow"

	"github.com/aidr/aidr/activities"
	"github.com/aidr/aidr/internal/gauntlet/run"
	"github.com/aidr/aidr/schema"
)

var gauntlets *activities.Gauntlets

// GauntletInput names a staged run. It holds no label, and nor does the store.
type GauntletInput struct {
	Key      string          `json:"key"`
	Settings schema.Settings `json:"settings"`
	// Parallel is how many trials run at once.
	Parallel int `json:"parallel"`
	Batches  int `json:"batches"`
	// Done counts the finished batches. The progress query returns it.
	Done int `json:"done,omitempty"`
}

// GauntletRun gives each staged session a Trial, batch by batch.
func GauntletRun(ctx workflow.Context, in GauntletInput) error {
	if err := workflow.SetQueryHandler(ctx, schema.QueryProgress, func() (int, error) { return in.Done, nil }); err != nil {
		return err
	}
	for ; in.Done < in.Batches; in.Done++ {
		if workflow.GetInfo(ctx).GetContinueAsNewSuggested() {
			return workflow.NewContinueAsNewError(ctx, schema.WorkflowGauntletRun, in)
		}
		batch := activities.GauntletBatch{Key: in.Key, Number: in.Done}
		var threads []run.Thread
		if err := runLocal(ctx, fmt.Sprintf("Open batch %d of %d", in.Done+1, in.Batches), gauntlets.OpenBatch, batch, &threads); err != nil {
			return err
		}
		began := workflow.Now(ctx)
		batch.Trials = tryAll(ctx, threads, in)
		batch.Elapsed = workflow.Now(ctx).Sub(began)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err := runLocal(ctx, "Keep its verdicts", gauntlets.CloseBatch, batch, nil); err != nil {
			return err
		}
	}
	return nil
}

// tryAll runs the trials. One that fails costs only its own session.
func tryAll(ctx workflow.Context, threads []run.Thread, in GauntletInput) []run.Trial {
	trials := make([]run.Trial, len(threads))
	inParallel(ctx, len(threads), in.Parallel, func(i int) workflow.Future {
		child := workflow.WithChildOptions(ctx, workflow.ChildWorkflowOptions{WorkflowID: "trial/" + threads[i].ID})
		return workflow.ExecuteChildWorkflow(child, schema.WorkflowTrial, TrialInput{threads[i].Transcript, in.Settings})
	}, func(i int, f workflow.Future) {
		trials[i].ID = threads[i].ID
		if err := f.Get(ctx, &trials[i].Verdict); err != nil {
			trials[i].Failure = err.Error()
		}
	})
	return trials
}

// inParallel starts n things, at most limit at a time, and waits for them all.
func inParallel(ctx workflow.Context, n, limit int, start func(i int) workflow.Future, done func(i int, f workflow.Future)) {
	selector, running := workflow.NewSelector(ctx), 0
	for i := range n {
		for ; running >= max(1, limit); running-- {
			selector.Select(ctx)
		}
		selector.AddFuture(start(i), func(f workflow.Future) { done(i, f) })
		running++
	}
	for ; running > 0; running-- {
		selector.Select(ctx)
	}
}
