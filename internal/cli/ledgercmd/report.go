package ledgercmd

import (
	"time"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/ledger"
	"github.com/aidr/aidr/internal/pay/report"
)

func reportCommand(env *app.Env) *cobra.Command {
	var t trust
	var out string
	cmd := &cobra.Command{
		Use:   "report [FOLDER|EXPORT]",
		Short: "Write the ledger as one HTML file",
		Long:  "Verifies the ledger and writes a page of its decisions. A broken ledger still gets its page, and exits with 1.",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return t.run(cmd.Context(), env, args, func(s *ledger.Snapshot, result report.Result) error {
				if err := report.Write(out, s, result, time.Now()); err != nil {
					return err
				}
				env.Notef("Wrote %s.", out)
				return nil
			})
		},
	}
	t.addFlags(cmd)
	cmd.Flags().StringVarP(&out, "out", "o", "ledger.html", "`file` to write")
	return cmd
}
