package guardcmd

import (
	"cmp"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/guard"
	"github.com/aidr/aidr/internal/guard/hook"
	"github.com/aidr/aidr/internal/guard/install"
	"github.com/aidr/aidr/internal/mcpconfig"
)

type status struct {
	Mode        string               `json:"mode"`
	PausedUntil time.Time            `json:"paused_until,omitzero"`
	Policy      string               `json:"policy,omitempty"`
	PolicyError string               `json:"policy_error,omitempty"`
	Pending     int                  `json:"pending"`
	Hooks       []install.HookStatus `json:"hooks"`
}

func statusCommand(env *app.Env) *cobra.Command {
	return &cobra.Command{
		Use:   "status",
		Short: "Show the mode, the policy, and whether each hook has fired",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			cfg, err := env.Config()
			if err != nil {
				return err
			}
			s := status{Mode: "enforcing", PausedUntil: guard.PausedUntil(cfg)}
			if cfg.Guard.Observe {
				s.Mode = "observing"
			} else if !s.PausedUntil.IsZero() {
				s.Mode = "paused"
			}
			if _, err := os.Stat(guard.PolicyPath(cfg)); err == nil {
				s.Policy = guard.PolicyPath(cfg)
			}
			if _, err := guard.LoadPolicy(cfg, ""); err != nil {
				s.PolicyError = err.Error()
			}
			if s.Hooks, err = install.Hooks(mcpconfig.UserHomes(), cfg.DataDir); err != nil {
				return err
			}
			pending, err := guard.Pending(cmd.Context(), cfg)
			if s.Pending = len(pending); err != nil {
				return err
			}
			if env.JSON {
				err = env.Row(s)
			} else {
				s.print(env)
			}
			if err == nil && s.PolicyError != "" {
				return app.Found
			}
			return err
		},
	}
}

func (s status) print(env *app.Env) {
	if s.Mode == "paused" {
		s.Mode += " until " + clock(s.PausedUntil)
	}
	table := [][]string{{"Mode", s.Mode}, {"Policy", cmp.Or(s.PolicyError, s.Policy, "built in; 'aidr guard policy init' starts your own")}}
	if s.Pending > 0 {
		table = append(table, []string{"Waiting", app.Count(s.Pending, "decision") + "; see 'aidr guard log --pending'"})
	}
	for _, h := range s.Hooks {
		state := cmp.Or(h.Problem, "working, last call "+clock(h.Fired[hook.Before]))
		if h.Observes {
			state = "observing only; " + state
		}
		table = append(table, []string{string(h.Agent), state})
	}
	if len(s.Hooks) == 0 {
		table = append(table, []string{"Hooks", "no agent with hooks was found"})
	}
	env.Table(table)
}
