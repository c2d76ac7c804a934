package respondcmd

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/cli/view"
	"github.com/aidr/aidr/internal/records"
	"github.com/aidr/aidr/internal/respond"
)

func impactCommand(env *app.Env) *cobra.Command {
	var format string
	var all bool
	cmd := &cobra.Command{
		Use:   "impact ID",
		Short: "List what to rotate, undo and check after an attack",
		Long: "Gives a checklist for one session and its subagents: the credentials that were sent out, what was\n" +
			"touched after the attack began, and other sessions that met the same text, destination or secret.\n" +
			"No credential's value is printed.",
		Example: "  aidr impact 3f9a1c\n  aidr impact 3f9a1c --format markdown > incident.md",
		Args:    cobra.ExactArgs(1),
	}
	cmd.Flags().StringVar(&format, "format", "text", "`format` of the checklist: text, markdown or json")
	cmd.Flags().BoolVar(&all, "all", false, "list every item, as markdown and json do")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if !slices.Contains([]string{"text", "markdown", "md", "json"}, format) {
			return fmt.Errorf("--format %q: use text, markdown or json", format)
		}
		return view.Read(cmd.Context(), env, func(r *records.Records) error {
			v, err := r.Index.Find(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			im, err := respond.Assess(cmd.Context(), r, v)
			if err != nil {
				return err
			} else if env.JSON || format == "json" {
				return env.Row(im)
			}
			checklist{env: env, Impact: im, markdown: format != "text", all: all || format != "text"}.print()
			return nil
		})
	}
	return cmd
}
