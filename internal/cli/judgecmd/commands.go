// Package judgecmd holds scan and the commands that read its verdicts.
package judgecmd

import (
	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
)

// Commands returns this package's commands.
func Commands(env *app.Env) []*cobra.Command {
	return []*cobra.Command{scanCommand(env), listCommand(env), showCommand(env)}
}
