package guardcmd

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/dredge"
	"github.com/aidr/aidr/internal/guard"
	"github.com/aidr/aidr/internal/safetext"
	"github.com/aidr/aidr/schema"
)

// simulated is one thread's row of output.
type simulated struct {
	ID        string `json:"id"`
	SessionID string `json:"session_id"`
	Source    string `json:"source"`
	Path      string `json:"path"`
	Line      int    `json:"line,omitempty"`
	guard.Simulation
}

// replayer runs past sessions through the guard and keeps the score.
type replayer struct {
	env       *app.Env
	policy    string
	noPrompts bool
	each      func(simulated) error

	sessions, interrupted, calls, unreadable int
	actions                                  map[guard.Action]int
}

func simulateCommand(env *app.Env) *cobra.Command {
	r := &replayer{env: env}
	cmd := &cobra.Command{
		Use:   "simulate [PATH...]",
		Short: "Show what the guard would have done to past sessions",
		Long: "Runs transcripts through the guard, by default this user's agents'. It records nothing.\n" +
			"Exits with 1 if it would have stepped in, and 3 if a file was unreadable.",
		RunE: func(cmd *cobra.Command, paths []string) error {
			r.each = func(s simulated) error {
				if env.JSON {
					return env.Row(s)
				}
				printSteps(env, s)
				return nil
			}
			if err := r.run(cmd.Context(), paths); err != nil {
				return err
			}
			env.Notef("%s", r.summary())
			if r.interrupted > 0 {
				return app.Found
			} else if r.unreadable > 0 {
				return app.Incomplete
			}
			return nil
		},
	}
	addPolicyFlag(cmd, &r.policy)
	cmd.Flags().BoolVar(&r.noPrompts, "no-prompts", false, "hide the user's prompts, as a proxy sees a session")
	return cmd
}

// run reads the newest sessions first, so that one cut short has seen those that matter.
func (r *replayer) run(ctx context.Context, paths []string) error {
	cfg, err := r.env.Config()
	if err != nil {
		return err
	}
	in, err := r.env.Installation()
	if err != nil {
		return err
	}
	collector, err := dredge.New(cfg, in)
	if err != nil {
		return err
	}
	simulator, err := guard.NewSimulator(cfg, r.policy)
	if err != nil {
		return err
	}
	simulator.NoPrompts, r.actions = r.noPrompts, map[guard.Action]int{}
	found, err := dredge.Discover(ctx, paths, dredge.OptionsFrom(cfg))
	if err != nil {
		return err
	}
	slices.SortStableFunc(found.Units, func(a, b dredge.Unit) int { return b.ModTime.Compare(a.ModTime) })
	for _, unit := range found.Units {
		if err := cmp.Or(r.runUnit(ctx, collector, simulator, unit), ctx.Err()); err != nil {
			return err
		}
	}
	return nil
}

func (r *replayer) runUnit(ctx context.Context, collector *dredge.Collector, simulator *guard.Simulator, unit dredge.Unit) error {
	lineage := map[string][]*schema.AgentEvent{}
	for ev, err := range collector.Read(ctx, unit) {
		if err != nil {
			if !errors.Is(err, dredge.ErrUnrecognised) && ctx.Err() == nil {
				r.unreadable++
				r.env.Warnf("%v", err)
			}
			continue
		}
		ancestors := lineage[ev.ParentID]
		lineage[ev.ID] = append(slices.Clone(ancestors), ev)
		s := simulated{ev.ID, ev.SessionID, ev.Source, ev.Path, ev.Line, simulator.Run(ev, ancestors)}
		r.sessions, r.calls, r.interrupted = r.sessions+1, r.calls+s.Calls, r.interrupted+min(len(s.Steps), 1)
		for _, step := range s.Steps {
			r.actions[step.Action]++
		}
		if err := r.each(s); err != nil {
			return err
		}
	}
	return nil
}

func (r *replayer) summary() string {
	if r.sessions == 0 {
		return "No past sessions were found. 'aidr guard demo' shows the guard at work."
	}
	text := "Of " + app.Count(r.calls, "call") + " in " + app.Count(r.sessions, "session") + ", the guard would have "
	if r.interrupted == 0 {
		return text + "stopped none."
	}
	return text + "refused " + app.Count(r.actions[guard.Deny], "call") + ", asked about " + app.Count(r.actions[guard.Ask], "call") +
		" and withheld " + app.Count(r.actions[guard.Withhold], "result") + ", in " + app.Count(r.interrupted, "session") + "."
}

func printSteps(env *app.Env, s simulated) {
	if len(s.Steps) == 0 {
		return
	}
	if s.Line > 1 {
		env.Printf("%s:%d\n", safetext.Line(s.Path, 0), s.Line)
	} else {
		env.Printf("%s\n", safetext.Line(s.Path, 0))
	}
	for _, step := range s.Steps {
		why := step.Reason
		if len(step.Details) > 0 {
			why = step.Details[0]
		}
		env.Printf("  #%-4d %-8s  %s: %s\n", step.Seq, step.Action, safetext.Line(step.Name(), 40), safetext.Line(why, 120))
		if step.Arguments != "" {
			env.Printf("%18s%s\n", "", safetext.Line(step.Arguments, 100))
		}
	}
}
