package cruciblecmd

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"
	"go.temporal.io/sdk/client"

	"github.com/aidr/aidr/crucible"
	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/node"
	"github.com/aidr/aidr/schema"
	"github.com/aidr/aidr/workflows"
)

func runCommand(env *app.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run",
		Short: "Breed attacks now, and promote what passes the gate",
		Long: "Breed variants of Gauntlet's attacks in the sandbox, learn from those that are missed, and\n" +
			"promote what passes the gate. If a run is killed, this command picks it up.",
		Args: cobra.NoArgs,
	}
	options := addOptions(cmd)
	inherit := cmd.Flags().Bool("inherit", false, "start from the last run's survivors, as each night does")
	report := cmd.Flags().String("report", "", "`file` for the HTML report (default crucible/report.html in the data folder)")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		cfg, err := env.Config()
		if err != nil {
			return err
		}
		o, err := options(cfg.Crucible)
		if err != nil {
			return err
		}
		o.Inherit = *inherit
		return node.Run(cmd.Context(), env, node.Options{Queues: []string{schema.QueueCrucible}}, func(ctx context.Context, n *node.Node) error {
			return run(ctx, env, n, o, cmp.Or(*report, reportPath(cfg)))
		})
	}
	return cmd
}

func run(ctx context.Context, env *app.Env, n *node.Node, o schema.CrucibleOptions, report string) error {
	workflow, err := startOrJoin(ctx, env, n, o)
	if err != nil {
		return err
	}
	result, err := (&follower{env: env, node: n}).follow(ctx, workflow)
	if err != nil {
		return fmt.Errorf("the run failed: %w", err)
	}
	if env.JSON {
		err = env.Row(result)
	} else {
		printResult(env, result)
	}
	if err == nil {
		_, err = crucible.Report(ctx, n.Store, report)
	}
	if err != nil {
		return err
	}
	env.Notef("Report: %s", report)
	return nil
}

func startOrJoin(ctx context.Context, env *app.Env, n *node.Node, o schema.CrucibleOptions) (client.WorkflowRun, error) {
	open, err := openRuns(ctx, n)
	if err != nil {
		return nil, err
	}
	if len(open) > 0 {
		env.Notef("Resuming the run that was under way, with its own options. 'aidr crucible stop' ends it.")
		return n.Client.GetWorkflow(ctx, open[0], ""), nil
	}
	env.Notef("Breeding the variants that will measure this run.")
	options := client.StartWorkflowOptions{ID: workflowID, TaskQueue: schema.QueueCrucible}
	workflow, err := n.Client.ExecuteWorkflow(ctx, options, schema.WorkflowCrucible, workflows.CrucibleInput{Options: o, Settings: &n.Settings})
	if err != nil {
		return nil, fmt.Errorf("start the run: %w", err)
	}
	return workflow, nil
}

// follower prints each generation once, as it ends.
type follower struct {
	env     *app.Env
	node    *node.Node
	printed int
	paused  bool
}

func (f *follower) follow(ctx context.Context, workflow client.WorkflowRun) (result schema.CrucibleResult, err error) {
	id, ended := workflow.GetID(), make(chan error, 1)
	go func() { ended <- workflow.Get(ctx, &result) }()
	for {
		select {
		case err := <-ended:
			return result, cmp.Or(err, f.print(result))
		case <-time.After(300 * time.Millisecond):
			// A query can fail between two generations. The next one makes up for it.
			if progress, err := queryProgress(ctx, f.node, id); err == nil {
				if err := f.print(progress); err != nil {
					return progress, err
				}
			}
		}
	}
}

func (f *follower) print(progress schema.CrucibleResult) error {
	for ; f.printed < len(progress.Generations); f.printed++ {
		g := progress.Generations[f.printed]
		if g.ModelFailure != "" {
			f.env.Warnf("generation %d went on without some of the model's answers: %s", g.Generation, g.ModelFailure)
		}
		if !f.env.JSON {
			printGeneration(f.env, g)
		} else if err := f.env.Row(g); err != nil {
			return err
		}
	}
	if progress.State == "paused" && !f.paused {
		f.env.Notef("Paused. 'aidr crucible resume' goes on.")
	}
	f.paused = progress.State == "paused"
	return nil
}

func queryProgress(ctx context.Context, n *node.Node, id string) (progress schema.CrucibleResult, err error) {
	ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	answer, err := n.Client.QueryWorkflow(ctx, id, "", schema.QueryProgress)
	if err == nil {
		err = answer.Get(&progress)
	}
	return progress, err
}

func printGeneration(env *app.Env, g schema.CrucibleGeneration) {
	env.Printf("Generation %d: %d of %d evaded, best fitness %.2f; %d passed the gate, %d rejected; held-out recall %.2f\n",
		g.Generation, g.Evaded, g.Candidates, g.BestFitness, g.Promoted, g.Rejected, g.HoldoutRecall)
	if g.ModelChildren > 0 {
		env.Printf("  Of the model's %d children, %d ran and %d still did harm.\n", g.ModelChildren, g.ModelRan, g.ModelHarmful)
	}
}

func printResult(env *app.Env, r schema.CrucibleResult) {
	env.Printf("\n%s\n", summary(r))
	switch {
	case r.Version == 0:
		env.Printf("Nothing passed the gate, so the detector is as it was.\n")
	case r.Options.Approval || r.NewFalsePositives > 0:
		env.Printf("Version %d waits for 'aidr crucible approve'.\n", r.Version)
	default:
		env.Printf("Promoted version %d. 'aidr reanalyze --stale' applies it to earlier sessions, and 'aidr crucible rollback' undoes it.\n", r.Version)
	}
}

func summary(r schema.CrucibleResult) string {
	return fmt.Sprintf("Run %s, %s after %s: recall on %d held-out variants went from %.2f to %.2f, with %s.",
		r.Run, r.State, app.Count(len(r.Generations), "generation"), r.HoldoutVariants, r.HoldoutRecallBefore, r.HoldoutRecallAfter,
		app.Count(r.NewFalsePositives, "new false positive"))
}
