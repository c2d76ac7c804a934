// Package fleetcmd holds the commands that run a fleet.
package fleetcmd

import (
	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
)

// Commands returns this package's commands.
func Commands(env *app.Env) []*cobra.Command {
	return []*cobra.Command{serveCommand(env), workerCommand(env), watchCommand(env), tokenCommand(env), signInCommand(env), hostsCommand(env)}
}
