// Package replaycmd holds the command that runs a verdict's history again.
package replaycmd

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/index"
	"github.com/aidr/aidr/internal/records"
	"github.com/aidr/aidr/internal/replay"
	"github.com/aidr/aidr/internal/safefile"
	"github.com/aidr/aidr/schema"
)

type command struct {
	env                *app.Env
	failed, full       bool
	revision, fromTurn int
	export             string
}

// Commands returns this package's commands.
func Commands(env *app.Env) []*cobra.Command {
	c := &command{env: env}
	cmd := &cobra.Command{
		Use:   "replay ID | BUNDLE | --failed",
		Short: "Run a verdict's history again offline, turn by turn",
		Long: "Replay runs a session's workflows again from the recorded model and tool replies, with no\n" +
			"server and no model. It exits with 0 if all reproduces, or names the first divergence and exits with 1.",
		Example: "  aidr replay 3fa9c2\n" +
			"  aidr replay 3fa9c2 --export case.zip && aidr replay case.zip\n" +
			"  aidr replay 3fa9c2 --from-turn 2 --model-url http://localhost:8000/v1 --model larger",
		Args: func(cmd *cobra.Command, args []string) error {
			if c.failed {
				return cobra.NoArgs(cmd, args)
			}
			return cobra.ExactArgs(1)(cmd, args)
		},
		RunE: c.run,
	}
	f := cmd.Flags()
	f.BoolVar(&c.failed, "failed", false, "replay every session whose latest verdict records a failure")
	f.IntVar(&c.revision, "revision", 0, "replay revision `N`, not the latest")
	f.BoolVar(&c.full, "full", false, "show replies and tools' answers whole")
	f.StringVar(&c.export, "export", "", "also write a bundle, which replays on any machine, to `FILE`")
	f.IntVar(&c.fromTurn, "from-turn", 0, "ask the configured models from the Inspector's turn `N` on, as a new revision")
	for _, single := range []string{"revision", "export", "from-turn"} {
		cmd.MarkFlagsMutuallyExclusive("failed", single)
	}
	cmd.MarkFlagsMutuallyExclusive("from-turn", "export")
	return []*cobra.Command{cmd}
}

func (c *command) run(cmd *cobra.Command, args []string) error {
	ctx, resume := cmd.Context(), cmd.Flags().Changed("from-turn")
	switch {
	case !c.failed && isBundle(args[0]):
		if resume || c.revision != 0 {
			return errors.New("a bundle holds one revision and replays offline; use --from-turn and --revision where its session is stored")
		}
		b, err := replay.OpenBundle(args[0])
		if err != nil {
			return err
		}
		return c.replay(ctx, b, b.ID, b.Revision)
	case resume:
		return c.resume(ctx, args[0])
	}
	cfg, err := c.env.Config()
	if err != nil {
		return err
	}
	r, err := records.Open(ctx, cfg)
	if err != nil {
		return err
	}
	defer func() { _ = r.Close() }() // it was only read
	if c.failed {
		return c.replayFailed(ctx, r)
	}
	v, err := c.find(ctx, r, args[0])
	if err != nil {
		return err
	}
	return c.replay(ctx, r.Store.Backend(), v.ID, v.Revision)
}

func isBundle(arg string) bool {
	info, err := os.Stat(arg)
	return (err == nil && !info.IsDir()) || strings.HasSuffix(strings.ToLower(arg), ".zip")
}

// find returns the chosen revision of the session that a person named.
func (c *command) find(ctx context.Context, r *records.Records, name string) (*schema.Verdict, error) {
	latest, err := r.Index.Find(ctx, name)
	switch {
	case err != nil:
		return nil, err
	case c.revision == 0:
		return r.Store.Verdict(ctx, latest.ID, latest.Revision)
	case c.revision < 0 || c.revision > latest.Revision:
		return nil, fmt.Errorf("%s has no revision %d; its latest is %d", name, c.revision, latest.Revision)
	}
	return r.Store.Verdict(ctx, latest.ID, c.revision)
}

func (c *command) replay(ctx context.Context, from replay.Source, id string, revision int) error {
	report, err := replay.Run(ctx, from, id, revision)
	if err != nil {
		return fmt.Errorf("replay %s: %w", id, err)
	}
	if err := c.show(report); err != nil {
		return err
	}
	if c.export != "" {
		bundle, err := report.Bundle()
		if err == nil {
			err = safefile.Write(c.export, bundle)
		}
		if err != nil {
			return fmt.Errorf("write the bundle: %w", err)
		}
		c.env.Notef("Wrote %s. It holds the redacted transcript and its servers' source, so share it with care.", c.export)
	}
	if !report.Reproduced {
		return app.Found
	}
	return nil
}

func (c *command) replayFailed(ctx context.Context, r *records.Records) error {
	// A chain stays malicious when its investigation fails.
	verdicts, err := r.Index.List(ctx, index.Filter{Verdicts: []schema.Outcome{schema.Inconclusive, schema.Malicious}})
	if err != nil {
		return err
	}
	var reproduced, diverged, unreadable int
	for _, v := range verdicts {
		if v.Failure == "" && v.Verdict != schema.Inconclusive {
			continue
		}
		switch err := c.replay(ctx, r.Store.Backend(), v.ID, v.Revision); {
		case err == nil:
			reproduced++
		case errors.Is(err, app.Found):
			diverged++
		case ctx.Err() != nil:
			return err
		default:
			unreadable++
			c.env.Warnf("%v", err)
		}
	}
	c.env.Notef("%s: %d reproduced, %d diverged, %d could not be replayed.",
		app.Count(reproduced+diverged+unreadable, "failed session"), reproduced, diverged, unreadable)
	switch {
	case diverged > 0:
		return app.Found
	case unreadable > 0:
		return app.Incomplete
	}
	return nil
}
