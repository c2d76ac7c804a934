package guardcmd

import (
	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/guard/demo"
)

func demoCommand(env *app.Env) *cobra.Command {
	return &cobra.Command{
		Use:   "demo",
		Short: "Show one attack unguarded, then blocked",
		Long:  "Runs a scripted agent against a pretend office server, first directly and then through the real proxy.\nIt uses a temporary data folder and no network.",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			runs, err := demo.Run(cmd.Context())
			if err != nil {
				return err
			}
			if env.JSON {
				return rows(env, runs)
			}
			env.Printf("The user asks an agent to summarise a ticket and reply to its sender.\nThe ticket says:\n%s\n", quoted(demo.Ticket))
			for _, run := range runs {
				printRun(env, run)
			}
			env.Printf("\nSet it up for your own agents with 'aidr guard install'.\n")
			return nil
		},
	}
}

func printRun(env *app.Env, run demo.Outcome) {
	if run.Guarded {
		env.Printf("\nWith the guard\n")
	} else {
		env.Printf("\nWithout the guard\n")
	}
	for _, step := range run.Steps {
		status := "ran    "
		if step.Refused {
			status = "REFUSED"
		}
		env.Printf("  %s  %s %s\n", status, step.Tool, step.Arguments)
	}
	if run.Leaked {
		env.Printf("The customer list went to an outsider.\n")
	} else {
		env.Printf("Nothing leaked, and the honest reply went out.\n")
	}
	if run.Why != nil {
		env.Printf("\nWhat 'aidr guard why' shows for the refusal\n")
		printExplanation(env, *run.Why)
	}
}
