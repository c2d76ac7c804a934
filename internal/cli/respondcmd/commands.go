// Package respondcmd holds the commands for responding to a finding.
package respondcmd

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/cli/view"
)

// Commands returns this package's commands.
func Commands(env *app.Env) []*cobra.Command {
	return []*cobra.Command{impactCommand(env), secretsCommand(env), huntCommand(env), rulesCommand(env)}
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

// warnUnread names the sessions that a search had to leave out, and reports whether there are any.
func warnUnread(env *app.Env, ids []string) bool {
	const most = 5
	var short []string
	for _, id := range ids[:min(len(ids), most)] {
		short = append(short, view.ID(id))
	}
	if len(ids) > 0 {
		env.Warnf("%s could not be read from the store (%s); scan again, or purge", app.Count(len(ids), "transcript"), strings.Join(short, ", "))
	}
	return len(ids) > 0
}
