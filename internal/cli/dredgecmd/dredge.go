package dredgecmd

import (
	"cmp"
	"context"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/dredge"
)

func dredgeCommand(env *app.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "dredge [PATH...]",
		Short: "Collect and redact transcripts, without judging them",
		Long: "Reads the transcripts under each PATH, or with none, those of this user's agents, and lists\n" +
			"their threads. With --json it writes each thread whole and redacted. It stores no session.",
		Example: "  aidr dredge --since 7d --source claude-code\n  aidr dredge --json my-agent.jsonl",
	}
	flags := AddFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error { return run(cmd.Context(), env, flags, paths) }
	return cmd
}

func run(ctx context.Context, env *app.Env, flags *Flags, paths []string) error {
	cfg, err := env.Config()
	if err != nil {
		return err
	}
	opts, err := flags.Options(cfg)
	if err != nil {
		return err
	}
	found, err := dredge.Discover(ctx, paths, opts)
	if err != nil {
		return err
	}
	installation, err := env.Installation()
	if err != nil {
		return err
	}
	collector, err := dredge.New(cfg, installation)
	if err != nil {
		return err
	}
	out := &output{env: env}
	if err := readAll(ctx, collector, found.Units, out); err != nil {
		return err
	}
	return out.finish(found, opts)
}

// readAll reads on every core, and prints in the order of the units.
func readAll(ctx context.Context, collector *dredge.Collector, units []dredge.Unit, out *output) error {
	// Little stays alive, so at the default pace garbage collection would run all the time.
	defer debug.SetGCPercent(debug.SetGCPercent(300))
	const unitsAhead, eventsAhead = 4, 256
	cores := runtime.GOMAXPROCS(0)
	queue, slots := make(chan chan item, unitsAhead*cores), make(chan struct{}, cores+1)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		defer close(queue)
		for _, u := range units {
			items := make(chan item, eventsAhead)
			if !send(ctx, slots, struct{}{}) || !send(ctx, queue, items) {
				return
			}
			go func() {
				defer func() { close(items); <-slots }()
				for e, err := range collector.Read(ctx, u) {
					if !send(ctx, items, out.prepare(e, err)) {
						return
					}
				}
			}()
		}
	}()
	for items := range queue {
		for it := range items {
			if err := cmp.Or(ctx.Err(), out.print(it)); err != nil {
				return err
			}
		}
	}
	return ctx.Err()
}

func send[T any](ctx context.Context, to chan<- T, v T) bool {
	select {
	case to <- v:
		return true
	case <-ctx.Done():
		return false
	}
}
