// Package exportcmd holds the commands that take findings to other tools.
package exportcmd

import (
	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
)

// Commands returns this package's commands.
func Commands(env *app.Env) []*cobra.Command {
	return []*cobra.Command{exportCommand(env), alertsCommand(env)}
}
