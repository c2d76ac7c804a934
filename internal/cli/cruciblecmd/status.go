package cruciblecmd

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/crucible"
	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/learnt"
	"github.com/aidr/aidr/internal/node"
	"github.com/aidr/aidr/schema"
)

type status struct {
	// Open has the state "waiting" for a run that no worker answers for.
	Open     []schema.CrucibleResult `json:"open_runs"`
	Last     *schema.CrucibleResult  `json:"last_run"`
	Report   string                  `json:"report,omitempty"`
	Schedule scheduleRow             `json:"schedule"`
	Versions []learnt.Version        `json:"versions"`
}

func statusCommand(env *app.Env) *cobra.Command {
	return &cobra.Command{
		Use:   "status",
		Short: "Show the runs, the schedule and what has been learnt, and write the last run's report",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return withClient(cmd.Context(), env, func(ctx context.Context, n *node.Node) error {
				s, err := readStatus(ctx, n)
				switch {
				case err != nil:
					return err
				case env.JSON:
					return env.Row(s)
				}
				if s.print(env); s.Schedule.Scheduled {
					return warnIfUnattended(ctx, env, n)
				}
				return nil
			})
		},
	}
}

func readStatus(ctx context.Context, n *node.Node) (status, error) {
	history, historyErr := learnt.Load(ctx, n.Store)
	schedule, scheduleErr := readSchedule(ctx, n)
	open, openErr := openRuns(ctx, n)
	s := status{Open: []schema.CrucibleResult{}, Schedule: schedule, Versions: append([]learnt.Version{}, history.Versions...)}
	for _, id := range open {
		progress, err := queryProgress(ctx, n, id)
		if err != nil {
			progress.State = "waiting"
		}
		s.Open = append(s.Open, progress)
	}
	last, err := crucible.Report(ctx, n.Store, reportPath(n.Config))
	if err == nil {
		s.Last, s.Report = &last, reportPath(n.Config)
	} else if errors.Is(err, crucible.ErrNoRun) {
		err = nil
	}
	return s, errors.Join(historyErr, scheduleErr, openErr, err)
}

func (s status) print(env *app.Env) {
	for _, r := range s.Open {
		if r.State == "waiting" {
			env.Printf("A run waits for a worker. 'aidr crucible run' resumes it.\n")
		} else {
			env.Printf("A run is %s, with %d of %s done.\n", r.State, len(r.Generations), app.Count(r.Options.Generations, "generation"))
		}
	}
	if s.Last != nil {
		env.Printf("%s\nReport: %s\n", summary(*s.Last), s.Report)
	} else if len(s.Open) == 0 {
		env.Printf("Crucible has not run yet. 'aidr crucible run' starts it.\n")
	}
	env.Printf("%s\n", s.Schedule)
	rows := [][]string{{"VERSION", "STATUS", "LEARNT (UTC)", "RUN", "PATTERNS"}}
	for _, v := range s.Versions {
		rows = append(rows, []string{fmt.Sprint(v.Number), string(v.Status), v.At.Format(time.DateTime), v.Run, fmt.Sprint(len(v.Patterns))})
	}
	if len(s.Versions) > 0 {
		env.Printf("\n")
		env.Table(rows)
	}
}
