// Package doctorcmd holds the commands that describe an installation.
package doctorcmd

import (
	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
)

// Commands returns this package's commands.
func Commands(env *app.Env) []*cobra.Command {
	return []*cobra.Command{doctorCommand(env), versionCommand(env)}
}
