package ledgercmd

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/ledger"
)

func headCommand(env *app.Env) *cobra.Command {
	return &cobra.Command{
		Use:   "head",
		Short: "Print a signed head, to keep elsewhere",
		Long: "Prints a signed statement of how far the ledger reaches. Kept on another machine, it lets\n" +
			"'aidr ledger verify --head' find a cut tail or a rewritten history.",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			dataDir, err := dataDirWithLedger(cmd.Context(), env)
			if err != nil {
				return err
			}
			l, err := ledger.Open(dataDir)
			if err != nil {
				return err
			}
			defer func() { err = errors.Join(err, l.Close()) }()
			head, err := l.Head(cmd.Context())
			if err != nil {
				return err
			}
			return env.Row(head)
		},
	}
}
