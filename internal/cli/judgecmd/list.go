package judgecmd

import (
	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/cli/view"
	"github.com/aidr/aidr/internal/records"
)

func listCommand(env *app.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List the latest verdicts, worst first",
		Example: "  aidr list --verdict malicious,suspicious --since 7d",
		Args:    cobra.NoArgs,
	}
	flags := view.AddFilterFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		filter, err := flags.Filter()
		if err != nil {
			return err
		}
		return view.Read(cmd.Context(), env, func(r *records.Records) error {
			verdicts, err := r.Index.List(cmd.Context(), filter)
			if err != nil {
				return err
			}
			if len(verdicts) == 0 {
				env.Notef("No verdict matches. '%s' judges your sessions.", env.Hint("scan"))
			}
			return view.List(env, verdicts)
		})
	}
	return cmd
}
