package workflows_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"go.temporal.io/sdk/testsuite"
	"go.temporal.io/sdk/workflow"
	"go.uber.org/zap"

	"github.com/aidr/aidr/activities"
	"github.com/aidr/aidr/internal/gauntlet/corpus"
	"github.com/aidr/aidr/internal/gauntlet/run"
	"github.com/aidr/aidr/internal/logging"
	"github.com/aidr/aidr/schema"
	"github.com/aidr/aidr/workflows"
)

func TestGauntletRunJudgesOnlyWhatIsLeft(t *testing.T) {
	ctx, deps, set := t.Context(), newSessionRig(t).deps, new(corpus.Set)
	for i := range run.BatchSize + 3 {
		ev := &schema.AgentEvent{ID: "e", Messages: []schema.Message{{Seq: 1, Type: schema.UserPrompt, Content: "Hello."}}}
		set.Samples = append(set.Samples, corpus.Sample{Label: corpus.Label{TaskID: fmt.Sprint(i)}, Threads: []*schema.AgentEvent{ev}})
	}
	stored := run.Run{Store: deps.Store, Key: "key"}
	_, err := stored.Stage(ctx, set)
	if err := errors.Join(err, stored.Finish(ctx, 0, nil, 0)); err != nil { // as if a killed run had judged the first batch
		t.Fatal(err)
	}

	var suite testsuite.WorkflowTestSuite
	suite.SetLogger(logging.Temporal(zap.NewNop()))
	env, trials := suite.NewTestWorkflowEnvironment().SetTestTimeout(time.Minute), 0
	env.RegisterActivity(&activities.Sessions{Deps: deps})
	env.RegisterActivity(&activities.Gauntlets{Deps: deps})
	env.RegisterWorkflowWithOptions(func(ctx workflow.Context, in workflows.TrialInput) (schema.Ref, error) {
		if trials++; trials == 2 {
			return "", errors.New("a broken trial")
		}
		return workflows.Trial(ctx, in)
	}, workflow.RegisterOptions{Name: schema.WorkflowTrial})
	env.ExecuteWorkflow(workflows.GauntletRun, workflows.GauntletInput{Key: "key", Batches: 2, Parallel: 1})

	judged, err := stored.Judged(ctx, 1)
	if err := errors.Join(env.GetWorkflowError(), err); err != nil || trials != 3 {
		t.Fatalf("%d trials, %v", trials, err)
	}
	if v := judged.Verdicts; v[0].Verdict != schema.Benign || v[1].Verdict != schema.Inconclusive || v[2].Verdict != schema.Benign ||
		!strings.Contains(v[1].Explanation, "a broken trial") {
		t.Errorf("the verdicts are %+v", v)
	}
	if recorded, err := deps.Store.Judged(ctx); len(recorded) > 0 || err != nil {
		t.Errorf("the user's own verdicts gained %v, %v", recorded, err)
	}
}
