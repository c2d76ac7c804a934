package operatecmd

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"
	"go.temporal.io/sdk/client"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/cli/view"
	"github.com/aidr/aidr/internal/index"
	"github.com/aidr/aidr/internal/node"
	"github.com/aidr/aidr/internal/operate"
	"github.com/aidr/aidr/schema"
)

const (
	followEvery = 100 * time.Millisecond
	followBatch = 500
	cancelWait  = 3 * time.Second
)

type reanalysis struct {
	env       *app.Env
	selection schema.Selection
	rate      float64
	dryRun    bool

	request  string
	cursor   int64
	done     map[string]bool
	outcomes map[schema.Outcome]int
	changed  [][]string
}

func reanalyzeCommand(env *app.Env) *cobra.Command {
	r := &reanalysis{env: env, done: map[string]bool{}, outcomes: map[schema.Outcome]int{}}
	cmd := &cobra.Command{
		Use:     "reanalyze --all | --stale | --query Q | ID...",
		Short:   "Judge stored sessions again, and say what changed",
		Long:    "Each session gets a new revision, under today's rules and models. Earlier revisions stay.",
		Example: "  aidr reanalyze --stale\n  aidr reanalyze --query \"AidrServers = 'github'\" --dry-run",
		RunE: func(cmd *cobra.Command, ids []string) error {
			s := &r.selection
			s.IDs = ids
			ways := slices.DeleteFunc([]bool{s.All, s.Stale, s.Query != "", len(ids) > 0}, func(chosen bool) bool { return !chosen })
			switch {
			case len(ways) != 1:
				return errors.New("choose the sessions in one way: --all, --stale, --query or their ids")
			case r.rate < 0:
				return errors.New("--rate cannot be negative")
			case r.dryRun:
				return withOperator(cmd.Context(), env, noWorkers, r.preview)
			}
			return withOperator(cmd.Context(), env, node.Options{}, r.run)
		},
	}
	f := cmd.Flags()
	f.BoolVar(&r.selection.All, "all", false, "every session")
	f.BoolVar(&r.selection.Stale, "stale", false, "those judged with other rules, prompts or guidance than today's")
	f.StringVar(&r.selection.Query, "query", "", "those that this Temporal visibility `query` finds")
	f.Float64Var(&r.rate, "rate", 0, "at most `N` sessions a second")
	f.BoolVar(&r.dryRun, "dry-run", false, "list the sessions and change nothing")
	return cmd
}

func (r *reanalysis) preview(ctx context.Context, n *node.Node, o operate.Operator) error {
	ids, err := o.Select(ctx, r.selection, n.Settings)
	if err != nil {
		return err
	}
	if err := view.ListIDs(ctx, r.env, n.Index, ids); err != nil {
		return err
	}
	r.env.Notef("%s would be re-analysed.", app.Count(len(ids), "session"))
	return nil
}

func (r *reanalysis) run(ctx context.Context, n *node.Node, o operate.Operator) error {
	// Choosing here too reports a mistake before anything starts.
	ids, err := o.Select(ctx, r.selection, n.Settings)
	if err != nil {
		return err
	} else if len(ids) == 0 {
		r.env.Notef("No session needs re-analysis.")
		return nil
	}
	if r.cursor, err = n.Index.Cursor(ctx); err != nil {
		return err
	}
	started := time.Now()
	var run client.WorkflowRun
	if r.request, run, err = o.Reanalyze(ctx, r.selection, n.Settings, r.rate); err != nil {
		return err
	}
	result, err := r.follow(ctx, n, run, len(ids))
	if ctx.Err() != nil {
		stopping, cancel := context.WithTimeout(context.WithoutCancel(ctx), cancelWait)
		defer cancel()
		return errors.Join(err, n.Client.CancelWorkflow(stopping, run.GetID(), ""))
	} else if err != nil {
		return err
	}
	r.summarize(result, time.Since(started))
	return view.ExitCode(r.outcomes, result.Failed > 0)
}

// follow reports verdicts as they reach the index, until the workflow ends.
func (r *reanalysis) follow(ctx context.Context, n *node.Node, run client.WorkflowRun, total int) (schema.ReanalysisProgress, error) {
	var result schema.ReanalysisProgress
	ended := make(chan error, 1)
	go func() { ended <- run.Get(ctx, &result) }()
	progress := r.env.StartProgress("re-analysing")
	defer progress.Done()
	for tick := time.Tick(followEvery); ; {
		select {
		case err := <-ended:
			return result, errors.Join(err, r.catchUp(ctx, n))
		case <-tick:
			if err := r.catchUp(ctx, n); err != nil {
				return schema.ReanalysisProgress{}, err
			}
			progress.Set(int64(len(r.done)), int64(total), fmt.Sprintf("%d of %d re-analysed, %d changed", len(r.done), total, len(r.changed)))
		}
	}
}

func (r *reanalysis) catchUp(ctx context.Context, n *node.Node) error {
	for {
		changes, err := n.Index.Changes(ctx, index.Filter{}, r.cursor, followBatch)
		if err != nil || len(changes) == 0 {
			return err
		}
		for i := range changes {
			r.cursor = changes[i].Cursor
			if v := &changes[i].Verdict; slices.Contains(v.RequestIDs, r.request) && !r.done[v.ID] {
				if err := r.report(ctx, n, v); err != nil {
					return err
				}
			}
		}
	}
}

func (r *reanalysis) report(ctx context.Context, n *node.Node, v *schema.Verdict) error {
	r.done[v.ID] = true
	r.outcomes[v.Verdict]++
	before, err := n.Store.Verdict(ctx, v.ID, max(1, v.Revision-1))
	if err == nil {
		before, err = n.Records.Ruled(ctx, before)
	}
	if err != nil {
		return err
	}
	if before.Verdict != v.Verdict {
		r.changed = append(r.changed, []string{view.ID(v.ID), string(before.Verdict), string(v.Verdict), view.What(v)})
	}
	if r.env.JSON {
		return r.env.Row(v)
	}
	return nil
}

func (r *reanalysis) summarize(result schema.ReanalysisProgress, took time.Duration) {
	words := fmt.Sprintf("%s re-analysed in %s: %s.\n%s changed.",
		app.Count(len(r.done), "session"), view.Duration(took), view.Tally(r.outcomes), app.Count(len(r.changed), "verdict"))
	if result.Failed > 0 {
		r.env.Warnf("%s got no new verdict; the log names them", app.Count(result.Failed, "session"))
	}
	if r.env.JSON {
		r.env.Notef("%s", words)
		return
	}
	r.env.Printf("%s\n", words)
	if len(r.changed) > 0 {
		slices.SortStableFunc(r.changed, func(a, b []string) int { return schema.Outcome(b[2]).Rank() - schema.Outcome(a[2]).Rank() })
		view.Table(r.env, append([][]string{{"ID", "WAS", "NOW", "WHAT"}}, r.changed...))
	}
}
