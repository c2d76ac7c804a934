package paycmd

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/pay"
	"github.com/aidr/aidr/internal/pay/casework"
)

func caseCommand(env *app.Env) *cobra.Command {
	r := &runner{env: env}
	cmd := &cobra.Command{
		Use:   "case FILE|-",
		Short: "Decide a payment from the signals behind it",
		Long: "Takes a case through four steps: gather signals, locate risk, plan and audit.\n" +
			"Exits with 0 only if it is approved, and does not wait for a hold. A case looks like:\n\n" +
			`  {"case_id": "c-1", "proposed_payout": {"to": "acct-lamps", "amount": 49},` + "\n" +
			`   "signals": [{"source": "order", "text": "One lamp, 49.00", "trusted": true}]}`,
		Args: cobra.ExactArgs(1),
		RunE: withAuthority(env, func(ctx context.Context, a *pay.Authority, args []string) error {
			data, err := readInput(env, args[0])
			if err != nil {
				return err
			}
			f, err := casework.ReadCase(data)
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			warnIgnored(env, args[0], f)
			if ctx, err = r.start(ctx, a); err != nil {
				return err
			}
			defer r.stop()
			row, err := r.decide(ctx, f)
			if err != nil {
				return err
			}
			if err := printCase(env, row); err != nil {
				return err
			}
			return exitFor(row.Decision)
		}),
	}
	r.addFlags(cmd)
	return cmd
}
