package cruciblecmd

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/node"
)

func signalCommand(env *app.Env, signal, short, promise string) *cobra.Command {
	send := func(ctx context.Context, n *node.Node) error {
		open, err := openRuns(ctx, n)
		if err != nil {
			return err
		}
		if len(open) == 0 {
			return errors.New("no Crucible run is under way")
		}
		for _, id := range open {
			if err := n.Client.SignalWorkflow(ctx, id, "", signal, nil); err != nil {
				return fmt.Errorf("%s %s: %w", signal, id, err)
			}
			env.Notef("Told %s to %s. %s", id, signal, promise)
		}
		return warnIfUnattended(ctx, env, n)
	}
	return &cobra.Command{
		Use: signal, Short: short, Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return withClient(cmd.Context(), env, send) },
	}
}
