package paycmd

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/pay"
	"github.com/aidr/aidr/internal/safetext"
)

func showCommand(env *app.Env) *cobra.Command {
	return &cobra.Command{
		Use:   "show CASE",
		Short: "Show how a case stands, with its steps and signals",
		Args:  cobra.ExactArgs(1),
		RunE: withAuthority(env, func(ctx context.Context, a *pay.Authority, args []string) error {
			c, err := a.Case(ctx, args[0])
			switch {
			case errors.Is(err, pay.ErrNoCase):
				return fmt.Errorf("%w; see 'aidr pay list'", err)
			case err != nil:
				return err
			case env.JSON:
				return env.Row(c)
			}
			if err := printCase(env, caseRow{Outcome: c.Outcome, Steps: c.Steps}); err != nil {
				return err
			}
			for _, s := range c.Signals {
				trust := "untrusted"
				if s.Trusted {
					trust = "trusted"
				}
				env.Printf("\n%s (%s):\n  | %s\n", safetext.Line(s.Source, 60), trust, strings.ReplaceAll(s.Text, "\n", "\n  | "))
			}
			return nil
		}),
	}
}
