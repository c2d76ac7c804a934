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
	selector, running := workflow.NewSelector(ctx), 0
	for i, thread := range threads {
		for ; running >= max(1, in.Parallel); running-- {
			selector.Select(ctx)
		}
		child := workflow.WithChildOptions(ctx, workflow.ChildWorkflowOptions{WorkflowID: "trial/" + thread.ID})
		selector.AddFuture(workflow.ExecuteChildWorkflow(child, schema.WorkflowTrial, TrialInput{thread.Transcript, in.Settings}), func(f workflow.Future) {
			trials[i].ID = thread.ID
			if err := f.Get(ctx, &trials[i].Verdict); err != nil {
				trials[i].Failure = err.Error()
			}
		})
		running++
	}
	for ; running > 0; running-- {
		selector.Select(ctx)
	}
	return trials
}
