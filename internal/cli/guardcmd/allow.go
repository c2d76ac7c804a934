package guardcmd

import (
	"time"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/guard"
	"github.com/aidr/aidr/internal/safetext"
)

func allowCommand(env *app.Env) *cobra.Command {
	var session, project bool
	cmd := &cobra.Command{
		Use:   "allow ID",
		Short: "Let through exactly what one decision stopped",
		Long: "Lets through the exact call or text that a decision stopped, once unless a flag says more.\n" +
			"A changed tool definition or a quarantined server is accepted for good.",
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			cfg, err := env.Config()
			if err != nil {
				return err
			}
			scope := guard.Once
			if session {
				scope = guard.ForSession
			} else if project {
				scope = guard.ForProject
			}
			grant, err := guard.Permit(cmd.Context(), cfg, args[0], scope, "")
			if err != nil {
				return err
			}
			if env.JSON {
				return env.Row(grant)
			}
			next := "Ask the agent to try again."
			if grant.Scope == guard.Always {
				next = "Reconnect the server so that the agent lists its tools again."
			}
			env.Printf("Allowed %s %s. %s\n", safetext.Line(grant.Tool, 80), reach(grant), next)
			return nil
		},
	}
	cmd.Flags().BoolVar(&session, "session", false, "for the rest of that session")
	cmd.Flags().BoolVar(&project, "project", false, "in that project, from now on")
	cmd.MarkFlagsMutuallyExclusive("session", "project")
	return cmd
}

func reach(g guard.Grant) string {
	switch {
	case g.Scope == guard.Always:
		return "as it is now"
	case g.Scope == guard.ForSession:
		return "for that session"
	case g.Scope == guard.ForProject:
		return "in " + g.Project
	case g.SingleUse:
		return "once, until " + clock(g.Expires)
	}
	return "until " + clock(g.Expires)
}

func clock(t time.Time) string { return t.Local().Format("Jan 2 15:04") }
