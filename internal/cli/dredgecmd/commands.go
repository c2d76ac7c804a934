// Package dredgecmd holds the command that collects transcripts, and the flags
// that other commands share with it.
package dredgecmd

import (
	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
)

// Commands returns this package's commands.
func Commands(env *app.Env) []*cobra.Command { return []*cobra.Command{dredgeCommand(env)} }
