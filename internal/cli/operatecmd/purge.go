package operatecmd

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/cli/view"
	"github.com/aidr/aidr/internal/fleet"
	"github.com/aidr/aidr/internal/guard"
	"github.com/aidr/aidr/internal/node"
	"github.com/aidr/aidr/internal/operate"
)

type purgeRun struct {
	env       *app.Env
	names     []string
	olderThan string
	dryRun    bool
}

func purgeCommand(env *app.Env) *cobra.Command {
	p := &purgeRun{env: env}
	cmd := &cobra.Command{
		Use:   "purge ID... | --older-than AGE",
		Short: "Delete sessions for good",
		Long: "Deletes a session's transcript, verdicts, rulings, model turns, histories and index entries,\n" +
			"and those of its subagents. The agent's own file is left alone.",
		Example: "  aidr purge 3d5286c150\n  aidr purge --older-than 90d --dry-run",
		RunE: func(cmd *cobra.Command, args []string) error {
			if p.names = args; (len(args) > 0) == (p.olderThan != "") {
				return errors.New("give either the ids of sessions or --older-than")
			}
			return withOperator(cmd.Context(), env, noWorkers, p.run)
		},
	}
	cmd.Flags().StringVar(&p.olderThan, "older-than", "", "every session begun before this `age` or date, such as 90d")
	cmd.Flags().BoolVar(&p.dryRun, "dry-run", false, "list the sessions and delete nothing")
	return cmd
}

func (p *purgeRun) run(ctx context.Context, n *node.Node, o operate.Operator) error {
	ids, err := p.choose(ctx, o)
	if err != nil {
		return err
	}
	if p.dryRun {
		defer p.env.Notef("%s would be deleted.", app.Count(len(ids), "session"))
		return view.ListIDs(ctx, p.env, n.Index, ids)
	}
	for _, id := range ids {
		// The guard's recording is aidr's own file, and the next scan would bring it back.
		if head, err := o.Store.Head(ctx, id); err == nil {
			if err := guard.Forget(n.Config, head.Event.Path); err != nil {
				return err
			}
		}
	}
	if err := o.Purge(ctx, n.Namespace, ids); err != nil {
		return err
	}
	if err := p.purgeDecisions(ctx, n); err != nil {
		return err
	}
	if !p.env.JSON {
		p.env.Printf("Deleted %s. A scan collects a session again while its agent keeps the file.\n", app.Count(len(ids), "session"))
		return nil
	}
	for _, id := range ids {
		if err := p.env.Row(map[string]string{"id": id}); err != nil {
			return err
		}
	}
	return nil
}

// purgeDecisions deletes what hosts' guards forwarded, which quotes their sessions.
func (p *purgeRun) purgeDecisions(ctx context.Context, n *node.Node) error {
	cutoff, err := view.ParseTime("--older-than", p.olderThan)
	if err != nil || cutoff.IsZero() {
		return err
	}
	deleted, err := fleet.Registry{Store: n.Store}.PurgeDecisions(ctx, cutoff)
	if deleted > 0 {
		p.env.Notef("Deleted %s.", app.Count(deleted, "forwarded guard decision"))
	}
	return err
}

func (p *purgeRun) choose(ctx context.Context, o operate.Operator) ([]string, error) {
	if p.olderThan != "" {
		cutoff, err := view.ParseTime("--older-than", p.olderThan)
		if err != nil {
			return nil, err
		}
		return o.Older(ctx, cutoff)
	}
	var ids []string
	for _, name := range p.names {
		v, err := o.Index.Find(ctx, name)
		if err != nil {
			return nil, err
		}
		family, err := o.Family(ctx, v)
		if err != nil {
			return nil, err
		}
		ids = append(ids, family...)
	}
	slices.Sort(ids)
	return slices.Compact(ids), nil
}
