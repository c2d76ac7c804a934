package ledgercmd

import (
	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
)

func exportCommand(env *app.Env) *cobra.Command {
	return &cobra.Command{
		Use:   "export",
		Short: "Print a signed head and every entry, as JSON Lines",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			s, err := openSnapshot(cmd.Context(), env, nil)
			if err != nil {
				return err
			}
			defer func() { _ = s.Close() }()
			return s.Export(env.Stdout) // not through env, since these bytes are signed
		},
	}
}
