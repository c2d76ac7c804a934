package ledgercmd

import (
	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/ledger"
)

func keyCommand(env *app.Env) *cobra.Command {
	return &cobra.Command{
		Use:   "key",
		Short: "Print the public key that checks the ledger, mandates and receipts",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			cfg, err := env.Config()
			if err != nil {
				return err
			}
			l, err := ledger.Open(cfg.DataDir)
			if err != nil {
				return err
			}
			key := l.Signer().Public()
			if err := l.Close(); err != nil {
				return err
			}
			if env.JSON {
				return env.Row(map[string]string{"key_id": key.ID(), "public_key": string(key.PEM())})
			}
			env.Printf("%s", key.PEM())
			return nil
		},
	}
}
