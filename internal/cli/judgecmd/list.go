package judgecmd

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/cli/view"
	"github.com/aidr/aidr/internal/records"
	"github.com/aidr/aidr/internal/safetext"
	"github.com/aidr/aidr/schema"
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
			return printList(env, verdicts)
		})
	}
	return cmd
}

func printList(env *app.Env, verdicts []schema.Verdict) error {
	if len(verdicts) == 0 {
		env.Notef("No verdict matches. '%s' judges your sessions.", env.Hint("scan"))
		return nil
	}
	rows := [][]string{{"VERDICT", "ID", "BEGAN", "AGENT", "BY", "TECHNIQUE", "WHAT"}}
	for i := range verdicts {
		v := &verdicts[i]
		if env.JSON {
			if err := env.Row(v); err != nil {
				return err
			}
			continue
		}
		rows = append(rows, []string{
			string(v.Verdict), view.ID(v.ID), view.Time(v.Timestamp), safetext.Line(v.Source, 16),
			string(v.Method), cmp.Or(v.Technique, "-"), view.What(v),
		})
	}
	if !env.JSON {
		view.Table(env, rows)
	}
	return nil
}
