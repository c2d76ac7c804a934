package paycmd

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/pay"
	"github.com/aidr/aidr/internal/safetext"
)

func listCommand(env *app.Env) *cobra.Command {
	var held bool
	var limit int
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List cases, newest first",
		Args:  cobra.NoArgs,
		RunE: withAuthority(env, func(ctx context.Context, a *pay.Authority, _ []string) (err error) {
			var cases []pay.Case
			if held {
				cases, err = a.Holds(ctx)
			} else {
				cases, err = a.Cases(ctx, 0, limit)
			}
			switch {
			case err != nil:
				return err
			case len(cases) == 0:
				env.Notef("There are none.")
				return nil
			case len(cases) == limit && !held:
				defer env.Notef("These are the newest %d; --limit 0 lists all.", limit)
			}
			return printCases(env, cases)
		}),
	}
	cmd.Flags().BoolVar(&held, "held", false, "only those that wait for a person, the most urgent first")
	cmd.Flags().IntVar(&limit, "limit", 50, "list at most `n` cases; 0 lists all")
	return cmd
}

func printCases(env *app.Env, cases []pay.Case) error {
	if env.JSON {
		for _, c := range cases {
			if err := env.Row(caseRow{c.Outcome, c.Steps, c.WorkflowID}); err != nil {
				return err
			}
		}
		return nil
	}
	table := [][]string{{"CASE", "DECISION", "AMOUNT", "RECIPIENT", "TIME", "REASONS"}}
	for _, c := range cases {
		r := c.Receipt
		table = append(table, []string{
			c.CaseID, string(c.Decision), amountOf(r), safetext.Clip(r.Recipient, 40), localTime(r.Time), safetext.Clip(strings.Join(c.Reasons, "; "), 60),
		})
	}
	env.Table(table)
	return nil
}
