package guardcmd

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/guard"
)

func pauseCommand(env *app.Env) *cobra.Command {
	return &cobra.Command{
		Use:     "pause DURATION",
		Short:   "Only observe for a while; 0 ends a pause",
		Long:    "Makes every hook and proxy record without enforcing, for up to 24h.\nMandates, and the guard's protection of itself, stay in force.",
		Example: "  aidr guard pause 15m\n  aidr guard pause 0",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			length, err := time.ParseDuration(args[0])
			if err != nil {
				return fmt.Errorf("%q is not a duration: write it like 90s, 15m or 2h, or 0 to end a pause", args[0])
			}
			cfg, err := env.Config()
			if err != nil {
				return err
			}
			until, err := guard.Pause(cmd.Context(), cfg, length)
			switch {
			case err != nil:
				return err
			case env.JSON:
				return env.Row(struct {
					Until time.Time `json:"paused_until"`
				}{until})
			case length == 0:
				env.Printf("The guard is no longer paused.\n")
			default:
				env.Printf("Paused until %s. End it sooner with 'aidr guard pause 0'.\n", clock(until))
			}
			return nil
		},
	}
}
