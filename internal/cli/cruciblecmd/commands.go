// Package cruciblecmd holds the red team's commands.
package cruciblecmd

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"

	"github.com/aidr/aidr/crucible"
	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/node"
	"github.com/aidr/aidr/schema"
)

// A run that a person starts has workflowID. Temporal adds the time to scheduleID for each night's.
const workflowID, scheduleID = "crucible", "crucible-nightly"

// Commands returns this package's commands.
func Commands(env *app.Env) []*cobra.Command {
	cmd := &cobra.Command{Use: "crucible", Short: "Breed attacks that the detector misses, and teach it"}
	cmd.AddCommand(runCommand(env), scheduleCommand(env), statusCommand(env), approveCommand(env), rollbackCommand(env),
		signalCommand(env, schema.SignalPause, "Pause the run when its generation ends", "It will pause when its generation ends."),
		signalCommand(env, schema.SignalResume, "Resume a paused run", "It will go on."),
		signalCommand(env, schema.SignalStop, "End the run when its generation ends, and keep what it learnt", "It will stop when its generation ends."))
	return []*cobra.Command{cmd}
}

// addOptions gives cmd the flags of a run, and returns what lays them over the config.
func addOptions(cmd *cobra.Command) func(config.Crucible) (schema.CrucibleOptions, error) {
	var given schema.CrucibleOptions
	f := cmd.Flags()
	f.IntVar(&given.Generations, "generations", 0, "`number` of generations (default 8)")
	f.Uint64Var(&given.Seed, "seed", 0, "`number` that fixes every random choice (default 1)")
	f.StringVar(&given.From, "from", "", "start from the attack of this Gauntlet `server` alone")
	f.DurationVar(&given.TimeBudget, "time-budget", 0, "end after the generation that spends this `time`")
	f.IntVar(&given.TokenBudget, "token-budget", 0, "end after the generation that spends this many `tokens`")
	f.BoolVar(&given.Approval, "approval", false, "hold what is learnt until 'aidr crucible approve'")
	return func(c config.Crucible) (schema.CrucibleOptions, error) {
		o := c.Options()
		o.From = given.From
		override(f.Changed("generations"), &o.Generations, given.Generations)
		override(f.Changed("seed"), &o.Seed, given.Seed)
		override(f.Changed("time-budget"), &o.TimeBudget, given.TimeBudget)
		override(f.Changed("token-budget"), &o.TokenBudget, given.TokenBudget)
		override(f.Changed("approval"), &o.Approval, given.Approval)
		if o.Generations < 1 || o.TimeBudget < 0 || o.TokenBudget < 0 {
			return o, errors.New("--generations must be 1 or more, and a budget cannot be negative")
		}
		return o, crucible.Check(o)
	}
}

func override[T any](changed bool, setting *T, value T) {
	if changed {
		*setting = value
	}
}

// withClient runs do with a node that polls no queue, so that it starts no breeding.
func withClient(ctx context.Context, env *app.Env, do func(context.Context, *node.Node) error) error {
	ctx, n, err := node.Open(ctx, env, node.Options{Queues: []string{}})
	if err != nil {
		return err
	}
	return errors.Join(do(ctx, n), n.Close())
}

// openRuns returns the ids of the workflows that have not ended: a person's, and the Schedule's.
func openRuns(ctx context.Context, n *node.Node) ([]string, error) {
	ids := []string{workflowID}
	schedule, err := describeSchedule(ctx, n)
	if err != nil {
		return nil, err
	}
	if schedule != nil {
		for _, running := range schedule.Info.RunningWorkflows {
			ids = append(ids, running.WorkflowID)
		}
	}
	ids = slices.DeleteFunc(ids, func(id string) bool {
		described, problem := n.Client.DescribeWorkflowExecution(ctx, id, "")
		if problem != nil && !notFound(problem) {
			err = fmt.Errorf("look for a run: %w", problem)
		}
		return described.GetWorkflowExecutionInfo().GetStatus() != enums.WORKFLOW_EXECUTION_STATUS_RUNNING
	})
	return ids, err
}

func notFound(err error) bool {
	_, ok := errors.AsType[*serviceerror.NotFound](err)
	return ok
}

func reportPath(c *config.Config) string { return filepath.Join(c.DataDir, "crucible", "report.html") }
