package paycmd

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/pay"
)

func authorizeCommand(env *app.Env) *cobra.Command {
	claim := pay.Claim{Action: "authorize"}
	var taints []string
	cmd := &cobra.Command{
		Use:     "authorize",
		Short:   "Decide one payment",
		Long:    "Checks a payment against its mandate, and exits with 0 only if it is approved. --json prints the signed receipt.",
		Example: "  aidr pay authorize --to acct-lamps --amount 49 --case-id order-1042",
		Args:    cobra.NoArgs,
		RunE: withAuthority(env, func(ctx context.Context, a *pay.Authority, _ []string) error {
			for _, text := range taints {
				claim.Signals = append(claim.Signals, pay.Signal{Source: "taint", Text: text})
			}
			out, err := authorize(ctx, env, a, claim)
			if err != nil {
				return err
			}
			if err := printCase(env, caseRow{Outcome: out}); err != nil {
				return err
			}
			return exitFor(out.Decision)
		}),
	}
	f := cmd.Flags()
	f.StringVar(&claim.To, "to", "", "the `recipient`")
	f.StringVar(&claim.Amount, "amount", "", "a plain `decimal`, such as 49.99")
	f.StringVar(&claim.Currency, "currency", "", "ISO 4217 `code` (default the mandate's)")
	f.StringVar(&claim.AgentID, "agent", "", "`id` of the paying agent (default the mandate's)")
	f.StringVar(&claim.Mandate, "mandate", "", "`nonce` of the mandate (default the newest live one)")
	f.StringVar(&claim.CaseID, "case-id", "", "an `id` that makes a retry safe (default a new one)")
	f.StringArrayVar(&taints, "taint", nil, "untrusted `text` that the agent read; a payment that it orders is refused")
	mustRequire(cmd, "to", "amount")
	return cmd
}

func authorize(ctx context.Context, env *app.Env, a *pay.Authority, claim pay.Claim) (pay.Outcome, error) {
	desk, err := newDesk(env, a)
	if err != nil {
		return pay.Outcome{}, err
	}
	d, err := desk.Open(claim)
	if err != nil {
		return pay.Outcome{}, err
	}
	if d.Claim.Provenance, err = desk.Trace(ctx, d.Claim, d.Claim.Signals); err != nil {
		return pay.Outcome{}, err
	}
	return a.Authorize(ctx, d.Claim)
}
