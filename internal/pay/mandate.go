package pay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"time"

	"github.com/aidr/aidr/internal/ledger"
	"github.com/aidr/aidr/internal/pay/money"
)

// ErrNoMandate means that no mandate has this nonce, or that there are none.
var ErrNoMandate = errors.New("no such mandate")

// Terms are what a person grants. Amounts are plain decimals.
type Terms struct {
	AgentID string `json:"agent_id"`
	// MaxAmount caps one payment.
	MaxAmount string `json:"max_amount"`
	// TotalBudget caps all payments together. Empty means no cap.
	TotalBudget string         `json:"total_budget,omitempty"`
	Currency    money.Currency `json:"currency"`
	// AllowedRecipients may be paid. Empty allows nobody.
	AllowedRecipients []string `json:"allowed_recipients"`
	// ExpiresAt is in seconds since the Unix epoch.
	ExpiresAt int64 `json:"expires_at"`
	// Nonce is the mandate's id. Empty means a new one.
	Nonce string `json:"nonce"`
}

// Mandate is terms that were signed.
type Mandate struct {
	Format int    `json:"format"`
	Type   string `json:"type"`
	Terms
	IssuedAt  int64  `json:"issued_at"`
	KeyID     string `json:"key_id"`
	Signature string `json:"signature"`
}

// Balance is how much of a mandate is used, in minor units. Each entry that bears on
// a mandate states it anew, so spending is as tamper-evident as the ledger is.
type Balance struct {
	Spent money.Amount `json:"spent"`
	// Reserved is held for people to decide on.
	Reserved money.Amount `json:"reserved"`
	Revoked  bool         `json:"revoked,omitempty"`
}

// Account is a mandate and its balance.
type Account struct {
	Mandate Mandate
	Balance Balance
}

// Live is the status of a mandate that can still be drawn on.
const Live = "live"

// Standing is an account as people and agents are shown it.
type Standing struct {
	// Status is "live", "expired" or "revoked".
	Status   string `json:"status"`
	Spent    string `json:"spent"`
	Reserved string `json:"reserved"`
	// Remaining is empty when there is no budget.
	Remaining string `json:"remaining,omitempty"`
}

// Standing sums the account up at now.
func (a *Account) Standing(now time.Time) Standing {
	c := a.Mandate.Currency
	s := Standing{Status: Live, Spent: c.Format(a.Balance.Spent), Reserved: c.Format(a.Balance.Reserved)}
	if a.Mandate.TotalBudget != "" {
		s.Remaining = c.Format(a.remaining())
	}
	if a.Balance.Revoked {
		s.Status = "revoked"
	} else if a.expired(now) {
		s.Status = "expired"
	}
	return s
}

// Spelling returns a recipient as the mandate spells it, or as given if it is not there.
func (a *Account) Spelling(recipient string) string {
	listed, _ := findRecipient(a.Mandate.AllowedRecipients, recipient)
	return cmp.Or(listed, recipient)
}

func (a *Account) expired(now time.Time) bool { return now.Unix() >= a.Mandate.ExpiresAt }

// remaining is what may still be spent. With no budget, that is what can be counted.
func (a *Account) remaining() money.Amount {
	budget := money.Amount(1 << 62)
	if a.Mandate.TotalBudget != "" {
		budget = a.limit(a.Mandate.TotalBudget)
	}
	return budget - a.Balance.Spent - a.Balance.Reserved
}

// limit reads an amount that was checked before it was signed. Failing that, it allows nothing.
func (a *Account) limit(text string) money.Amount {
	n, _ := a.Mandate.Currency.Parse(text)
	return n
}

// Issue signs a mandate. Terms whose nonce is already signed give that mandate again,
// with whatever it has spent, and fresh is false.
func (a *Authority) Issue(ctx context.Context, terms Terms) (m Mandate, fresh bool, err error) {
	if terms, err = terms.checked(); err != nil {
		return Mandate{}, false, err
	}
	err = a.update(ctx, func(b *book) error {
		switch old, err := b.account(ctx, terms.Nonce); {
		case err == nil && reflect.DeepEqual(old.Mandate.Terms, terms):
			m = old.Mandate
			return nil
		case err == nil:
			return fmt.Errorf("mandate %q was signed with other terms; give these a new nonce", terms.Nonce)
		case !errors.Is(err, ErrNoMandate):
			return err
		}
		m, fresh = Mandate{Format: Format, Type: TypeMandate, Terms: terms, IssuedAt: b.now.Unix(), KeyID: b.key.ID()}, true
		if m.Signature, err = sign(b.signer, TypeMandate, m); err != nil {
			return err
		}
		return b.append(ctx, KindMandate, mandateID(m.Nonce), m.Nonce, Record{Mandate: &m})
	})
	return m, fresh, err
}

// Revoke ends a mandate for good. Its holds can no longer be approved.
func (a *Authority) Revoke(ctx context.Context, nonce, by string) (account *Account, err error) {
	if nonce == "" {
		return nil, ErrNoMandate
	}
	err = a.update(ctx, func(b *book) error {
		if account, err = b.account(ctx, nonce); err != nil || account.Balance.Revoked {
			return err
		}
		account.Balance.Revoked = true
		return b.append(ctx, KindRevocation, "", nonce, Record{Revocation: &Revocation{nonce, by}, Balance: account.Balance})
	})
	return account, err
}

// Account returns the account that a claim naming nonce would draw on, or ErrNoMandate.
// An empty nonce means the newest live mandate, or else the newest.
func (a *Authority) Account(ctx context.Context, nonce string) (account *Account, err error) {
	err = a.update(ctx, func(b *book) error {
		account, err = b.account(ctx, nonce)
		return err
	})
	return account, err
}

// Accounts lists every mandate, newest first.
func (a *Authority) Accounts(ctx context.Context) (accounts []*Account, err error) {
	err = a.update(ctx, func(b *book) error {
		for account, err := range b.accounts(ctx) {
			if err != nil {
				return err
			}
			accounts = append(accounts, account)
		}
		return nil
	})
	return accounts, err
}

// Issued reports whether any mandate was ever signed. It takes no lock.
func (a *Authority) Issued(ctx context.Context) (bool, error) {
	_, err := a.ledger.Last(ctx, ledger.Query{Kind: KindMandate})
	if errors.Is(err, ledger.ErrNotFound) {
		return false, nil
	}
	return err == nil, err
}

// checked returns the terms in their one spelling.
func (t Terms) checked() (Terms, error) {
	var err error
	if t.Currency, err = money.ParseCurrency(string(t.Currency)); err != nil {
		return t, err
	}
	limit, err := t.Currency.Parse(t.MaxAmount)
	if err != nil {
		return t, fmt.Errorf("the maximum amount %w", err)
	}
	t.MaxAmount = t.Currency.Format(limit)
	if t.TotalBudget != "" {
		if limit, err = t.Currency.Parse(t.TotalBudget); err != nil {
			return t, fmt.Errorf("the budget %w", err)
		}
		t.TotalBudget = t.Currency.Format(limit)
	}
	recipients := []string{}
	for _, r := range t.AllowedRecipients {
		if err := checkRecipient(r); err != nil {
			return t, err
		}
		recipients = append(recipients, strings.TrimSpace(r))
	}
	const year10000 = 253402300800
	if t.ExpiresAt <= 0 || t.ExpiresAt >= year10000 {
		return t, errors.New("a mandate needs an expiry, in seconds since 1970")
	}
	t.AllowedRecipients, t.AgentID = recipients, cmp.Or(strings.TrimSpace(t.AgentID), "agent")
	t.Nonce = cmp.Or(strings.TrimSpace(t.Nonce), "m-"+ledger.NewID())
	return t, nil
}
