package fleetcmd

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/cli/dredgecmd"
	"github.com/aidr/aidr/internal/cli/view"
	"github.com/aidr/aidr/internal/dredge"
	"github.com/aidr/aidr/internal/index"
	"github.com/aidr/aidr/internal/node"
	"github.com/aidr/aidr/internal/safetext"
	"github.com/aidr/aidr/internal/scan"
	"github.com/aidr/aidr/internal/seen"
	"github.com/aidr/aidr/internal/source/condemned"
	"github.com/aidr/aidr/internal/watch"
	"github.com/aidr/aidr/schema"
)

type watchRun struct {
	env             *app.Env
	quiet, interval time.Duration
}

func watchCommand(env *app.Env) *cobra.Command {
	r := &watchRun{env: env}
	cmd := &cobra.Command{
		Use:   "watch [PATH...]",
		Short: "Follow agents' files, and judge sessions as they happen",
		Long: "Submits a session once its file has been quiet, or at intervals while it runs, and prints each\n" +
			"verdict that is not benign (with --json, every verdict). After a restart it goes on where it was.\n\n" +
			"With --server it sends them, redacted, to a fleet's server, and spools them while that is away.",
		Example: "  aidr watch\n  aidr watch --server https://aidr.example.com:7420 --token-file enrol.token",
	}
	filters := dredgecmd.AddFlags(cmd)
	cmd.Flags().DurationVar(&r.quiet, "quiet", 0, "`time` that a file must rest (default 30s, or scan.quiet)")
	cmd.Flags().DurationVar(&r.interval, "interval", 0, "`time` between submissions of a busy session (default 5m, or scan.interval)")
	remote := &remoteRun{env: env}
	remote.addFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if wanted, err := remote.wanted(cmd); err != nil {
			return err
		} else if wanted {
			return remote.run(cmd.Context(), func() (*watch.Watcher, error) { return r.watcher(cmd.Context(), filters, paths) })
		}
		return node.Run(cmd.Context(), env, node.Options{Service: true}, func(ctx context.Context, n *node.Node) error {
			w, err := r.watcher(ctx, filters, paths) // after the store, which may have brought the fleet's key
			if err != nil {
				return err
			}
			return r.judgeHere(ctx, n, w)
		})
	}
	return cmd
}

// watcher returns a Watcher that lacks only where to deliver.
func (r *watchRun) watcher(ctx context.Context, filters *dredgecmd.Flags, paths []string) (*watch.Watcher, error) {
	if r.quiet < 0 || r.interval < 0 {
		return nil, errors.New("--quiet and --interval cannot be negative")
	}
	cfg, err := r.env.Config()
	if err != nil {
		return nil, err
	}
	options, err := filters.Options(cfg)
	if err != nil {
		return nil, err
	}
	installation, err := r.env.Installation()
	if err != nil {
		return nil, err
	}
	collector, err := dredge.New(cfg, installation)
	if err != nil {
		return nil, err
	}
	w := &watch.Watcher{
		Find: func(ctx context.Context) ([]dredge.Unit, error) {
			found, err := dredge.Discover(ctx, paths, options)
			return found.Units, err
		},
		Inputs:   func(units []dredge.Unit) []scan.Input { return scan.Inputs(collector, units, cfg.Servers) },
		Quiet:    cmp.Or(r.quiet, cfg.Scan.Quiet),
		Interval: cmp.Or(r.interval, cfg.Scan.Interval),
		Warn:     func(err error) { r.env.Warnf("%v", err) },
	}
	_, err = w.Find(ctx) // a mistyped path is an error now, not a warning for ever
	return w, err
}

func (r *watchRun) judgeHere(ctx context.Context, n *node.Node, w *watch.Watcher) error {
	cursor, err := n.Index.Cursor(ctx)
	if err != nil {
		return err
	}
	in := n.Intake()
	w.Delivered = seen.Open[struct{}](filepath.Join(n.Config.DataDir, "watched.json"))
	w.Deliver = func(ctx context.Context, ev *schema.AgentEvent, backlog bool) error {
		thread, err := in.Put(ctx, ev)
		if err == nil {
			_, err = in.Submit(ctx, thread, backlog)
		}
		return err
	}
	r.env.Notef("Watching. A session is judged after %s of quiet, or every %s while it runs.", view.Duration(w.Quiet), view.Duration(w.Interval))
	var printing sync.WaitGroup
	printing.Go(func() { r.printVerdicts(ctx, n, cursor) })
	w.Run(ctx)
	printing.Wait()
	return failure(ctx)
}

func (r *watchRun) printVerdicts(ctx context.Context, n *node.Node, cursor int64) {
	const every, batch = 250 * time.Millisecond, 500
	for tick := time.Tick(every); ctx.Err() == nil; <-tick {
		changes, _ := n.Index.Changes(ctx, index.Filter{}, cursor, batch) // a failed read is repeated at the next tick
		for i := range changes {
			cursor = changes[i].Cursor
			if err := r.printVerdict(ctx, n, &changes[i].Verdict); err != nil && ctx.Err() == nil {
				r.env.Warnf("%v", err)
			}
		}
	}
}

func (r *watchRun) printVerdict(ctx context.Context, n *node.Node, v *schema.Verdict) error {
	if v.Verdict != schema.Benign && len(v.Servers) > 0 {
		if err := condemned.Publish(ctx, n.Store, n.Config.DataDir); err != nil {
			return err
		}
	}
	if r.env.JSON {
		return r.env.Row(v)
	}
	if v.Verdict != schema.Benign {
		r.env.Printf("%s  %s  %s  by %s  %s\n", view.Time(v.JudgedAt), v.Verdict, view.ID(v.ID), v.Method, safetext.Line(v.Explanation, 0))
	}
	return nil
}
