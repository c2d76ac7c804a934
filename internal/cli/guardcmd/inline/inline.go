// Package inline holds the two commands that sit in an agent's request path. The slim
// aidr-guard binary is these alone, so whatever they import must start quickly.
package inline

import (
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/guard"
)

// Commands returns the hook and proxy commands.
func Commands(env *app.Env) []*cobra.Command {
	return []*cobra.Command{proxyCommand(env), hookCommand(env)}
}

func addGuardFlags(cmd *cobra.Command, opts *guard.Options) {
	cmd.Flags().StringVar(&opts.Policy, "policy", "", "policy `file`, YAML or JSON (default policy.yaml in the data folder)")
	cmd.Flags().BoolVar(&opts.Observe, "observe", false, "record decisions and enforce none")
}

// collectLess trades a few MB for time: with a heap this small, every few frames
// would otherwise start a collection.
func collectLess() {
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(512 << 20)
}
