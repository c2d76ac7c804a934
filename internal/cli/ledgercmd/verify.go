package ledgercmd

import (
	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/pay/report"
)

func verifyCommand(env *app.Env) *cobra.Command {
	var t trust
	cmd := &cobra.Command{
		Use:   "verify [FOLDER|EXPORT]",
		Short: "Check that nothing was edited, reordered or cut",
		Long: "Checks every hash and signature with the public key alone, and derives each payment\n" +
			"decision again. Exits with 1 if the ledger is broken.",
		Example: "  aidr ledger verify\n  aidr ledger verify ledger.jsonl --public-key aidr.pem --head monday.json",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return t.run(cmd.Context(), env, args, nil)
		},
	}
	t.addFlags(cmd)
	return cmd
}

func conclude(env *app.Env, r report.Result) error {
	switch {
	case env.JSON:
		if err := env.Row(r); err != nil {
			return err
		}
	case r.OK:
		env.Printf("The ledger is intact.\n")
		env.Printf("  entries   %d\n  payments  %s, all derived again\n  head      %s\n  key       %s\n", r.Entries, app.Count(r.Derived, "decision"), r.Head, r.KeyID)
	default:
		env.Printf("The ledger is BROKEN at entry %d: %s.\n", r.Broken.Seq, r.Broken.Detail)
	}
	if !r.OK {
		return app.Found
	}
	return nil
}
