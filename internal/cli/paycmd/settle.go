package paycmd

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/pay"
	"github.com/aidr/aidr/schema"
)

// settleCommand is approve or reject. Each exits with 0 if the hold ended as it asked.
func settleCommand(env *app.Env, approve bool) *cobra.Command {
	ruling := pay.Ruling{Approve: approve}
	use, short, want := "reject CASE", "Reject a held payment and free its amount", pay.Rejected
	if approve {
		use, short, want = "approve CASE", "Approve a held payment, if its mandate still allows it", pay.Approved
	}
	cmd := &cobra.Command{
		Use:   use,
		Short: short,
		Args:  cobra.ExactArgs(1),
		RunE: withAuthority(env, func(ctx context.Context, a *pay.Authority, args []string) error {
			if ruling.By == "" {
				ruling.By = currentUser()
			}
			out, err := a.Settle(ctx, args[0], ruling)
			if errors.Is(err, pay.ErrNoCase) || errors.Is(err, pay.ErrNotHeld) {
				return fmt.Errorf("%w; see 'aidr pay list --held'", err)
			} else if err != nil {
				return err
			}
			if err := printOutcome(env, caseRow{Outcome: out}); err != nil {
				return err
			}
			if !out.Repeated {
				if err := wake(ctx, env, a, out.CaseID); err != nil {
					env.Warnf("the ruling stands, but its workflow will not close until the hold's time is up: %v", err)
				}
			}
			if out.Decision != want {
				return app.Found
			}
			return nil
		}),
	}
	cmd.Flags().StringVar(&ruling.By, "by", "", "`name` of the person who decided (default this user)")
	cmd.Flags().StringVar(&ruling.Reason, "reason", "", "`why`, for the receipt")
	mustRequire(cmd, "reason")
	return cmd
}

// wake signals the case's workflow, if it has one, and waits for it to close.
func wake(ctx context.Context, env *app.Env, a *pay.Authority, caseID string) (err error) {
	const patience = 30 * time.Second
	c, err := a.Case(ctx, caseID)
	if err != nil || c.WorkflowID == "" {
		return err
	}
	ctx, n, err := openNode(ctx, env, a)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, n.Close()) }()
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if err := n.Client.SignalWorkflow(ctx, c.WorkflowID, "", schema.SignalSettled, nil); err != nil {
		return err
	}
	return n.Client.GetWorkflow(ctx, c.WorkflowID, "").Get(ctx, nil)
}
