package guardcmd

import (
	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/guard"
	"github.com/aidr/aidr/internal/safetext"
)

func logCommand(env *app.Env) *cobra.Command {
	var q guard.Query
	var pending bool
	cmd := &cobra.Command{
		Use:   "log",
		Short: "List what the guard stopped, newest first",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			cfg, err := env.Config()
			if err != nil {
				return err
			}
			var list []guard.Listed
			if pending {
				list, err = guard.Pending(cmd.Context(), cfg)
			} else {
				list, err = guard.Decisions(cmd.Context(), cfg, q)
			}
			if err != nil {
				return err
			}
			if env.JSON {
				return rows(env, list)
			}
			printLog(env, list)
			return nil
		},
	}
	cmd.Flags().BoolVar(&q.All, "all", false, "include what was allowed")
	cmd.Flags().BoolVar(&pending, "pending", false, "only what waits for 'aidr guard allow'")
	cmd.Flags().IntVar(&q.Limit, "limit", 30, "at most this `many`; 0 for no limit")
	cmd.MarkFlagsMutuallyExclusive("all", "pending")
	return cmd
}

func printLog(env *app.Env, list []guard.Listed) {
	if len(list) == 0 {
		env.Notef("Nothing to show. 'aidr guard status' says whether the guard is running.")
		return
	}
	table := [][]string{{"ID", "TIME", "DECISION", "TOOL", "REASON"}}
	for _, d := range list {
		table = append(table, []string{d.ID, clock(d.Time), outcome(d.Decision), safetext.Line(d.Name(), 40), safetext.Line(d.Reason, 70)})
	}
	env.Table(table)
}

func outcome(d guard.Decision) string {
	if d.Observed {
		return string(d.Action) + " (observed)"
	}
	return string(d.Action)
}
