package judgecmd

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/cli/dredgecmd"
	"github.com/aidr/aidr/internal/demo"
	"github.com/aidr/aidr/internal/dredge"
	"github.com/aidr/aidr/internal/node"
	"github.com/aidr/aidr/internal/respond"
	"github.com/aidr/aidr/internal/scan"
	"github.com/aidr/aidr/internal/seen"
	"github.com/aidr/aidr/internal/source/condemned"
	"github.com/aidr/aidr/schema"
)

type scanRun struct {
	env    *app.Env
	demo   bool
	budget time.Duration
	report string

	found   dredge.Found
	options dredge.Options
}

func scanCommand(env *app.Env) *cobra.Command {
	s := &scanRun{env: env}
	cmd := &cobra.Command{
		Use:   "scan [PATH...]",
		Short: "Collect agents' sessions and judge them",
		Long: "Reads transcripts, redacts them and gives each session a verdict. With no path, it finds\n" +
			"this user's agents. It needs no model; with one, Sifter and the Inspector judge too.\n\n" +
			"Exits with 1 if a session is malicious, and 3 if something was unreadable or inconclusive.",
		Example: "  aidr scan --demo\n  aidr scan --since 7d\n  aidr scan --model-url http://localhost:8080/v1 --model qwen3",
	}
	filters := dredgecmd.AddFlags(cmd)
	cmd.Flags().BoolVar(&s.demo, "demo", false, "judge five built-in sessions in place of your own")
	cmd.Flags().DurationVar(&s.budget, "budget", 0, "`time` that models get in this scan (default 15m, or scan.budget)")
	cmd.Flags().StringVar(&s.report, "report", "", "also write the findings, with their proof, to this HTML `file`")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		switch {
		case s.demo && len(paths) > 0:
			return errors.New("--demo takes no path; leave one of them out")
		case cmd.Flags().Changed("budget") && s.budget <= 0:
			return errors.New("--budget must be a time above zero, such as 90s or 2h")
		}
		if err := s.checkReport(); err != nil {
			return err
		}
		if !s.demo {
			if err := s.discover(cmd.Context(), filters, paths); err != nil {
				return err
			} else if len(s.found.Units) == 0 {
				return s.nothingFound()
			}
		}
		return node.Run(cmd.Context(), env, node.Options{}, s.run)
	}
	return cmd
}

func (s *scanRun) discover(ctx context.Context, filters *dredgecmd.Flags, paths []string) error {
	cfg, err := s.env.Config()
	if err != nil {
		return err
	}
	if s.options, err = filters.Options(cfg); err != nil {
		return err
	}
	s.found, err = dredge.Discover(ctx, paths, s.options)
	return err
}

func (s *scanRun) nothingFound() error {
	dredgecmd.NoSessions(s.env, s.found, s.options)
	s.env.Notef("To see what a finding looks like: %s", s.env.Hint("scan --demo"))
	return nil
}

func (s *scanRun) run(ctx context.Context, n *node.Node) error {
	inputs, err := s.inputs(ctx, n)
	if err != nil {
		return err
	}
	budget := cmp.Or(s.budget, n.Config.Scan.Budget)
	tally := newTally(s.env, inputs, budget)
	scanner := scan.Scanner{
		Intake:     n.Intake(),
		Seen:       seen.Open[[]scan.Stored](filepath.Join(n.Config.DataDir, "scanned.json")),
		Budget:     budget,
		ModelSlots: n.Config.Models.Concurrency,
		Observer:   tally,
	}
	err = scanner.Run(ctx, inputs)
	tally.progress.Done()
	if err != nil {
		return err
	}
	if err := condemned.Publish(ctx, n.Store, n.Config.DataDir); err != nil {
		return err
	}
	if tally.sessions == 0 && tally.problems == 0 {
		return s.nothingFound()
	}
	if tally.secrets, err = respond.CountSecrets(ctx, n.Index, tally.ids); err != nil {
		return err
	}
	tally.summarize(n.Settings.UsesModels())
	return cmp.Or(s.writeReport(ctx, n, tally), tally.exitCode())
}

func (s *scanRun) inputs(ctx context.Context, n *node.Node) ([]scan.Input, error) {
	installation, err := s.env.Installation()
	if err != nil {
		return nil, err
	}
	if s.demo {
		events, err := demo.Events(ctx, installation.ID, n.Redactor, n.Store)
		return []scan.Input{{Size: 1, Read: inMemory(events)}}, err
	}
	collector, err := dredge.New(n.Config, installation)
	if err != nil {
		return nil, err
	}
	// The newest come first, since their verdicts matter most.
	slices.SortStableFunc(s.found.Units, func(a, b dredge.Unit) int { return b.ModTime.Compare(a.ModTime) })
	return scan.Inputs(collector, s.found.Units, n.Config.Servers), nil
}

func inMemory(events []*schema.AgentEvent) func(context.Context) iter.Seq2[*schema.AgentEvent, error] {
	return func(context.Context) iter.Seq2[*schema.AgentEvent, error] {
		return func(yield func(*schema.AgentEvent, error) bool) {
			for _, ev := range events {
				if !yield(ev, nil) {
					return
				}
			}
		}
	}
}
