package pay

import (
	"context"
	"fmt"
	"math/big"
	"strings"

	"github.com/aidr/aidr/internal/config"
)

// Recent is what screening remembered of a recipient when a claim came in.
type Recent struct {
	// Attempts counts those in the velocity window, up to the limit.
	Attempts int `json:"attempts,omitempty"`
	// Duplicate is a case for the same amount in the duplicate window.
	Duplicate string `json:"duplicate,omitempty"`
}

// Screen says what screening has against a claim now. It records nothing, and
// Authorize screens again.
func (a *Authority) Screen(ctx context.Context, c Claim) (reasons []string, err error) {
	err = a.update(ctx, func(b *book) error {
		account, err := b.accountIfAny(ctx, strings.TrimSpace(c.Mandate))
		if err != nil {
			return err
		}
		claim := a.admit(c, account)
		r := newReceipt(claim, account, b.now)
		recent, err := b.recent(ctx, claim.Screening, r)
		_, unclear := claim.AmountIn(account.currency())
		r.screen(claim.Screening, recent, unclear == nil)
		reasons = r.Reasons
		return err
	})
	return reasons, err
}

func (r *Receipt) screen(s *config.Screening, recent Recent, hasAmount bool) {
	if s == nil {
		return
	}
	if _, listed := findRecipient(s.Blocklist, r.Recipient); listed {
		r.refuse(CodeBlocklist, "recipient %q is on the blocklist", r.Recipient)
	}
	if limit := *s.VelocityMax; limit > 0 && recent.Attempts >= limit {
		r.refuse(CodeVelocity, "velocity: attempts to pay this recipient reached the limit of %d in %s", limit, *s.VelocityWindow)
	}
	if recent.Duplicate != "" {
		r.refuse(CodeDuplicate, "possible duplicate: case %q had this recipient and amount within %s", recent.Duplicate, *s.DuplicateWindow)
	}
	if hasAmount && s.AmountAlert != "" && Exceeds(r.Amount, s.AmountAlert) {
		r.refuse(CodeAmountAlert, "the amount %s is over the alert level of %s", r.Amount, s.AmountAlert)
	}
}

// Exceeds reports whether the plain decimal a is greater than b.
func Exceeds(a, b string) bool {
	x, okA := new(big.Rat).SetString(a)
	y, okB := new(big.Rat).SetString(b)
	return okA && okB && x.Cmp(y) > 0
}

// recent looks up the attempts before r. Both queries stop early, so neither grows with the ledger.
func (b *book) recent(ctx context.Context, s *config.Screening, r *Receipt) (recent Recent, err error) {
	if s == nil {
		return recent, nil
	}
	const query = `SELECT
		(SELECT count(*) FROM (SELECT 1 FROM pay_attempts WHERE recipient = ?1 AND at > ?2 AND ?3 LIMIT ?4)),
		coalesce((SELECT case_id FROM pay_attempts WHERE recipient = ?1 AND amount = ?5 AND at > ?6 AND ?7 ORDER BY at DESC LIMIT 1), '')`
	err = b.tx.SQL().QueryRowContext(ctx, query, NormalRecipient(r.Recipient),
		b.now.Add(-*s.VelocityWindow).UnixMilli(), *s.VelocityWindow > 0, *s.VelocityMax,
		r.Amount+" "+r.Currency, b.now.Add(-*s.DuplicateWindow).UnixMilli(), *s.DuplicateWindow > 0,
	).Scan(&recent.Attempts, &recent.Duplicate)
	if err != nil {
		return recent, fmt.Errorf("read earlier attempts: %w", err)
	}
	return recent, nil
}

// remember counts an attempt, whatever its outcome and even while screening is off.
func (b *book) remember(ctx context.Context, r *Receipt) error {
	return b.exec(ctx, `INSERT INTO pay_attempts VALUES (?, ?, ?, ?)`,
		NormalRecipient(r.Recipient), r.Amount+" "+r.Currency, b.now.UnixMilli(), r.CaseID)
}
