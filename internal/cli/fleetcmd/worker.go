package fleetcmd

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/cluster"
	"github.com/aidr/aidr/internal/node"
)

func workerCommand(env *app.Env) *cobra.Command {
	s := &service{env: env}
	var names []string
	cmd := &cobra.Command{
		Use:   "worker",
		Short: "Judge a fleet's sessions",
		Long: "Polls the Temporal cluster in the config, and sets its namespace up if need be. On an interrupt it\n" +
			"takes no more work, and gives what is running 30 seconds to finish.",
		Example: "  aidr worker --config fleet.yaml --queues cpu,crucible\n  aidr worker --config fleet.yaml --queues inspector --metrics-listen 9464",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			queues, err := cluster.Queues(names)
			if err != nil {
				return err
			}
			return s.run(cmd.Context(), queues, func(ctx context.Context, _ *node.Node) error {
				<-ctx.Done()
				return nil
			})
		},
	}
	cmd.Flags().StringSliceVar(&names, "queues", nil, "poll only these `queues`: cpu, sifter, inspector, crucible")
	s.addFlags(cmd)
	return cmd
}
