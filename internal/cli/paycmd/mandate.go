package paycmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/pay"
)

func mandateCommand(env *app.Env) *cobra.Command {
	var terms pay.Terms
	var expires string
	cmd := &cobra.Command{
		Use:     "mandate",
		Short:   "Sign a mandate: what an agent may pay, to whom and until when",
		Long:    "Signs a mandate with the data folder's key. A claim that names no mandate uses the newest live one.",
		Example: "  aidr pay mandate --max-amount 50 --budget 200 --currency USD --allow acct-lamps --expires 1h",
		Args:    cobra.NoArgs,
	}
	cmd.RunE = withAuthority(env, func(ctx context.Context, a *pay.Authority, _ []string) error {
		until, err := parseExpiry(expires, a.Now())
		if err != nil {
			return err
		}
		if cmd.Flags().Changed("budget") && terms.TotalBudget == "" { // an unset shell variable, most likely
			return errors.New("--budget is empty; give an amount, or leave the flag out for no budget")
		}
		terms.ExpiresAt = until.Unix()
		m, _, err := a.Issue(ctx, terms)
		if err != nil {
			return err
		}
		return printMandate(env, m)
	})
	f := cmd.Flags()
	f.StringVar(&terms.MaxAmount, "max-amount", "", "largest `amount` of one payment")
	f.StringVar(&terms.TotalBudget, "budget", "", "largest `amount` of all payments together (default none)")
	f.StringVar((*string)(&terms.Currency), "currency", "", "ISO 4217 `code`, such as USD")
	f.StringArrayVar(&terms.AllowedRecipients, "allow", nil, "a `recipient` that may be paid; repeat it for each")
	f.StringVar(&expires, "expires", "1h", "`when` it ends, such as 90m, 7d or 2030-01-31T17:00:00Z")
	f.StringVar(&terms.AgentID, "agent", "agent", "`id` of the agent that it is for")
	mustRequire(cmd, "max-amount", "currency", "allow")
	cmd.AddCommand(mandateListCommand(env), mandateRevokeCommand(env))
	return cmd
}

func parseExpiry(text string, now time.Time) (time.Time, error) {
	until, err := time.Parse(time.RFC3339, text)
	if d, durationErr := time.ParseDuration(text); durationErr == nil {
		until, err = now.Add(d), nil
	}
	if days, daysErr := strconv.ParseInt(strings.TrimSuffix(text, "d"), 10, 16); daysErr == nil && strings.HasSuffix(text, "d") {
		until, err = now.Add(time.Duration(days)*24*time.Hour), nil
	}
	switch {
	case err != nil:
		return until, fmt.Errorf("--expires is %q; write it like 90m, 7d or 2030-01-31T17:00:00Z", text)
	case !until.After(now):
		return until, fmt.Errorf("--expires %s is not in the future", text)
	}
	return until, nil
}

func printMandate(env *app.Env, m pay.Mandate) error {
	for _, r := range m.AllowedRecipients {
		if strings.Contains(r, ",") {
			env.Warnf("%q counts as one recipient; repeat --allow for several", r)
		}
	}
	if env.JSON {
		return env.Row(m)
	}
	budget := "no limit"
	if m.TotalBudget != "" {
		budget = m.TotalBudget + " " + string(m.Currency)
	}
	env.Printf("Signed mandate %s.\n", m.Nonce)
	env.Table([][]string{
		{"Agent", m.AgentID},
		{"Each payment", m.MaxAmount + " " + string(m.Currency)},
		{"In all", budget},
		{"Recipients", strings.Join(m.AllowedRecipients, ", ")},
		{"Until", localTime(time.Unix(m.ExpiresAt, 0))},
	})
	return nil
}

func mandateListCommand(env *app.Env) *cobra.Command {
	return &cobra.Command{
		Use:   "list",
		Short: "List mandates and what they have spent, newest first",
		Args:  cobra.NoArgs,
		RunE: withAuthority(env, func(ctx context.Context, a *pay.Authority, _ []string) error {
			accounts, err := a.Accounts(ctx)
			if err != nil {
				return err
			}
			if len(accounts) == 0 {
				env.Notef("There are no mandates. Sign one with 'aidr pay mandate'.")
				return nil
			}
			return printAccounts(env, a.Now(), accounts...)
		}),
	}
}

func mandateRevokeCommand(env *app.Env) *cobra.Command {
	return &cobra.Command{
		Use:   "revoke NONCE",
		Short: "End a mandate now",
		Args:  cobra.ExactArgs(1),
		RunE: withAuthority(env, func(ctx context.Context, a *pay.Authority, args []string) error {
			account, err := a.Revoke(ctx, args[0], currentUser())
			if errors.Is(err, pay.ErrNoMandate) {
				return fmt.Errorf("%w; see 'aidr pay mandate list'", err)
			} else if err != nil {
				return err
			}
			if next, err := a.Account(ctx, ""); err == nil && next.Standing(a.Now()).Status == pay.Live {
				env.Notef("Mandate %s is still live, and applies to claims that name none.", next.Mandate.Nonce)
			}
			return printAccounts(env, a.Now(), account)
		}),
	}
}

func printAccounts(env *app.Env, now time.Time, accounts ...*pay.Account) error {
	table := [][]string{{"NONCE", "STATUS", "AGENT", "CAP", "SPENT", "ON HOLD", "LEFT", "EXPIRES", "RECIPIENTS"}}
	for _, account := range accounts {
		m, s := account.Mandate, account.Standing(now)
		table = append(table, []string{
			m.Nonce, s.Status, m.AgentID, m.MaxAmount + " " + string(m.Currency), s.Spent, s.Reserved, cmp.Or(s.Remaining, "-"),
			localTime(time.Unix(m.ExpiresAt, 0)), strings.Join(m.AllowedRecipients, ", "),
		})
		if !env.JSON {
			continue
		}
		if err := env.Row(struct {
			Nonce string `json:"nonce"`
			pay.Standing
			Mandate pay.Mandate `json:"mandate"`
		}{m.Nonce, s, m}); err != nil {
			return err
		}
	}
	if !env.JSON {
		env.Table(table)
	}
	return nil
}
