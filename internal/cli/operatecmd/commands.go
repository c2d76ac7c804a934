// Package operatecmd holds the commands that re-analyse, rule on and delete sessions.
package operatecmd

import (
	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
)

// Commands returns this package's commands.
func Commands(*app.Env) []*cobra.Command { return nil }
