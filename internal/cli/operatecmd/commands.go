// Package operatecmd holds the commands that re-analyse, rule on and delete sessions.
package operatecmd

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/node"
	"github.com/aidr/aidr/internal/operate"
)

// Commands returns this package's commands.
func Commands(env *app.Env) []*cobra.Command {
	return []*cobra.Command{reanalyzeCommand(env), feedbackCommand(env), purgeCommand(env)}
}

func withOperator(ctx context.Context, env *app.Env, opts node.Options, work func(context.Context, *node.Node, operate.Operator) error) error {
	return node.Run(ctx, env, opts, func(ctx context.Context, n *node.Node) error {
		return work(ctx, n, operate.Operator{Records: n.Records, Client: n.Client})
	})
}

// noWorkers is for a command that talks to Temporal and judges nothing.
var noWorkers = node.Options{Queues: []string{}}
