// Package auditcmd holds the command that judges servers' source.
package auditcmd

import (
	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
)

// Commands returns this package's commands.
func Commands(*app.Env) []*cobra.Command { return nil }
