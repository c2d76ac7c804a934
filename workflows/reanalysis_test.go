package workflows_test

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/testsuite"

	"github.com/aidr/aidr/schema"
	"github.com/aidr/aidr/workflows"
)

// reanalysisOf picks total sessions, of which one in each batch fails, and the first attempt at any batch too.
func reanalysisOf(total int) (env *testsuite.TestWorkflowEnvironment, batches *[][2]int) {
	env, batches = new(testsuite.WorkflowTestSuite).NewTestWorkflowEnvironment(), new([][2]int)
	env.RegisterActivityWithOptions(func(context.Context, schema.ReanalysisInput) (schema.ReanalysisProgress, error) {
		return schema.ReanalysisProgress{List: "list", Total: total}, nil
	}, activity.RegisterOptions{Name: "FixList"})
	env.RegisterActivityWithOptions(func(ctx context.Context, in schema.ReanalysisInput, n int) (int, error) {
		if activity.GetInfo(ctx).Attempt == 1 {
			return 0, errors.New("the store is down")
		}
		*batches = append(*batches, [2]int{in.Progress.Done, n})
		return 1, nil
	}, activity.RegisterOptions{Name: "SignalBatch"})
	return env, batches
}

func TestReanalysisCoversItsListOnce(t *testing.T) {
	env, batches := reanalysisOf(1200)
	env.ExecuteWorkflow(workflows.Reanalysis, schema.ReanalysisInput{Select: schema.Selection{All: true}})
	var got schema.ReanalysisProgress
	if err := env.GetWorkflowResult(&got); err != nil || got.Done != 1200 || got.Failed != 3 {
		t.Errorf("got %+v (%v)", got, err)
	}
	if want := [][2]int{{0, 500}, {500, 500}, {1000, 200}}; !slices.Equal(*batches, want) {
		t.Errorf("the batches were %v, want %v", *batches, want)
	}
}

func TestACancelledReanalysisSignalsNoMore(t *testing.T) {
	env, batches := reanalysisOf(5000)
	env.RegisterDelayedCallback(env.CancelWorkflow, 700*time.Millisecond) // during the second batch's wait to retry
	env.ExecuteWorkflow(workflows.Reanalysis, schema.ReanalysisInput{Select: schema.Selection{All: true}})
	if err := env.GetWorkflowError(); !temporal.IsCanceledError(err) || len(*batches) > 2 {
		t.Errorf("got %v after batches %v", err, *batches)
	}
}
