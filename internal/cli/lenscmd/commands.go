// Package lenscmd holds the command that serves a lens.
package lenscmd

import (
	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
)

// Commands returns this package's commands.
func Commands(*app.Env) []*cobra.Command { return nil }
