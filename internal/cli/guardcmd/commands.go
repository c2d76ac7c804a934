// Package guardcmd holds the guard's commands.
package guardcmd

import (
	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/cli/guardcmd/inline"
)

// Commands returns this package's commands.
func Commands(env *app.Env) []*cobra.Command {
	cmd := &cobra.Command{
		Use:   "guard",
		Short: "Stop an attack before the call runs",
		Long: "The guard checks each tool call and result as it happens, in agents' hooks and in an MCP proxy.\n" +
			"See it work with 'aidr guard demo', then set it up with 'aidr guard install'.",
	}
	cmd.AddCommand(inline.Commands(env)...)
	cmd.AddCommand(
		installCommand(env), uninstallCommand(env), statusCommand(env), policyCommand(env),
		logCommand(env), whyCommand(env), allowCommand(env), pauseCommand(env),
		checkCommand(env), simulateCommand(env), benchCommand(env), demoCommand(env),
	)
	return []*cobra.Command{cmd}
}

func addPolicyFlag(cmd *cobra.Command, path *string) {
	cmd.Flags().StringVar(path, "policy", "", "policy `file` (default policy.yaml in the data folder)")
}

// rows writes each item as a line of JSON.
func rows[T any](env *app.Env, items []T) error {
	for _, item := range items {
		if err := env.Row(item); err != nil {
			return err
		}
	}
	return nil
}
