package workflows_test

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"go.temporal.io/sdk/converter"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/testsuite"
	"go.temporal.io/sdk/workflow"
	"go.uber.org/zap"

	"github.com/aidr/aidr/crucible"
	"github.com/aidr/aidr/internal/logging"
	"github.com/aidr/aidr/schema"
	"github.com/aidr/aidr/workflows"
)

// fakeLab breeds two candidates a generation, for 100 tokens. One of them always fails, and its retries take time.
type fakeLab struct{ result schema.CrucibleResult }

func (*fakeLab) BeginCrucible(context.Context, string, schema.CrucibleOptions, *schema.Settings) (crucible.Checkpoint, error) {
	return crucible.Checkpoint{State: "state"}, nil
}

func (*fakeLab) BreedGeneration(context.Context, schema.Ref) ([]schema.Ref, error) {
	return []schema.Ref{"fatal", "sound"}, nil
}

func (*fakeLab) EvaluateCandidate(_ context.Context, _, candidate schema.Ref) (schema.Ref, error) {
	if candidate == "fatal" {
		return "", temporal.NewApplicationErrorWithOptions("the worker died", "", temporal.ApplicationErrorOptions{NextRetryDelay: time.Second})
	}
	return candidate, nil
}

func (l *fakeLab) ConcludeGeneration(_ context.Context, state schema.Ref, evaluated []schema.Ref) (crucible.Checkpoint, error) {
	if slices.Equal(evaluated, []schema.Ref{"", "sound"}) {
		l.result.Tokens += 100
	}
	l.result.Generations = append(l.result.Generations, schema.CrucibleGeneration{})
	return crucible.Checkpoint{State: state, Result: l.result}, nil
}

func (l *fakeLab) FinishCrucible(_ context.Context, at crucible.Checkpoint, state string) (schema.CrucibleResult, error) {
	at.Result.State = state
	return at.Result, nil
}

// playCrucible follows a run across continue-as-new. Before gets each environment, and the generations done by then.
func playCrucible(t *testing.T, o schema.CrucibleOptions, before func(env *testsuite.TestWorkflowEnvironment, done int)) (result schema.CrucibleResult, runs int) {
	lab := new(fakeLab)
	for in := (workflows.CrucibleInput{Options: o}); ; {
		var suite testsuite.WorkflowTestSuite
		suite.SetLogger(logging.Temporal(zap.NewNop()))
		env := suite.NewTestWorkflowEnvironment().SetTestTimeout(time.Minute)
		env.RegisterActivity(lab)
		before(env, len(in.At.Result.Generations))
		runs++
		env.ExecuteWorkflow(workflows.Crucible, in)
		next, continued := errors.AsType[*workflow.ContinueAsNewError](env.GetWorkflowError())
		if !continued {
			if err := env.GetWorkflowResult(&result); err != nil {
				t.Fatal(err)
			}
			return result, runs
		}
		in = workflows.CrucibleInput{}
		if err := converter.GetDefaultDataConverter().FromPayloads(next.Input, &in); err != nil {
			t.Fatal(err)
		}
	}
}

func signalAfter(env *testsuite.TestWorkflowEnvironment, delay time.Duration, name string) {
	env.RegisterDelayedCallback(func() { env.SignalWorkflow(name, nil) }, delay)
}

func TestCrucibleEnds(t *testing.T) {
	for name, c := range map[string]struct {
		options     schema.CrucibleOptions
		stopIn      int
		state       string
		generations int
	}{
		"after its generations": {state: "finished", generations: 4},
		"when it is stopped":    {stopIn: 2, state: "stopped", generations: 2},
		"when its tokens go":    {options: schema.CrucibleOptions{TokenBudget: 250}, state: "out of budget", generations: 3},
		"when its time goes":    {options: schema.CrucibleOptions{TimeBudget: 2 * time.Second}, state: "out of budget", generations: 1},
	} {
		t.Run(name, func(t *testing.T) {
			c.options.Generations = 4
			got, runs := playCrucible(t, c.options, func(env *testsuite.TestWorkflowEnvironment, done int) {
				if done+1 == c.stopIn {
					signalAfter(env, time.Second/2, schema.SignalStop)
				}
			})
			if got.State != c.state || len(got.Generations) != c.generations || got.Tokens != 100*c.generations || runs != c.generations+2 {
				t.Errorf("got %+v in %d runs", got, runs)
			}
		})
	}
}

func TestPausedCrucibleWaitsAndSpendsNoBudget(t *testing.T) {
	var paused schema.CrucibleResult
	got, _ := playCrucible(t, schema.CrucibleOptions{Generations: 4, TimeBudget: 10 * time.Minute}, func(env *testsuite.TestWorkflowEnvironment, done int) {
		switch done {
		case 1:
			signalAfter(env, time.Second/2, schema.SignalPause)
		case 2:
			env.RegisterDelayedCallback(func() {
				if answer, err := env.QueryWorkflow(schema.QueryProgress); err == nil {
					_ = answer.Get(&paused) // checked below
				}
			}, time.Hour)
			signalAfter(env, 2*time.Hour, schema.SignalResume)
		}
	})
	if paused.State != "paused" || len(paused.Generations) != 2 || got.State != "finished" {
		t.Errorf("after an hour it was %+v, and it ended %+v", paused, got)
	}
}
