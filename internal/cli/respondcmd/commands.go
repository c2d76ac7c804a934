// Package respondcmd holds the commands for responding to a finding.
package respondcmd

import (
	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
)

// Commands returns this package's commands.
func Commands(*app.Env) []*cobra.Command { return nil }
