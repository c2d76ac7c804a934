package pay

// The rules. Everything here is pure, so that Audit can run it again on a ledger.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/aidr/aidr/internal/pay/money"
)

// decide judges a new claim and moves the account's balance. A nil account means
// that there is no mandate. The receipt is not yet signed.
func decide(c *Claim, account *Account, recent Recent, now time.Time) *Receipt {
	r := newReceipt(c, account, now)
	amount := r.enforce(c, account)
	r.refuseAll(CodeProvenance, c.Provenance)
	r.refuseAll(CodeObjection, c.Objections)
	blocked := len(r.Reasons) > 0
	r.refuseAll(CodeConcern, c.Concerns)
	r.screen(c.Screening, recent, amount > 0)
	switch {
	case blocked:
		r.Decision = Blocked
	case len(r.Reasons) > 0:
		r.Decision = Held
		account.Balance.Reserved += amount
	default:
		r.Decision = Approved
		account.Balance.Spent += amount
	}
	return r
}

// settle ends the hold of a case and moves the account's balance. A nil ruling lets it expire.
func settle(first *Record, account *Account, ruling *Ruling, now time.Time) *Receipt {
	r := newReceipt(first.Claim, account, now)
	r.Ends = first.Receipt.ID
	amount := account.limit(first.Receipt.Amount)
	account.Balance.Reserved -= amount
	if ruling == nil {
		r.Decision = Expired
		r.refuse(CodeHoldExpired, "nobody approved it by %s", first.Receipt.HeldUntil.Format(time.RFC3339))
		return r
	}
	r.By, r.Note = ruling.By, ruling.Reason
	if !ruling.Approve {
		r.Decision = Rejected
		r.refuse(CodeRejected, "%s rejected it: %s", ruling.By, ruling.Reason)
		return r
	}
	if r.enforce(first.Claim, account); len(r.Reasons) > 0 {
		r.Decision = Blocked
		return r
	}
	r.Decision = Approved
	account.Balance.Spent += amount
	return r
}

// conflict refuses a claim that reuses the id of another.
func conflict(c *Claim, account *Account, now time.Time) *Receipt {
	r := newReceipt(c, account, now)
	r.Decision = Blocked
	r.refuse(CodeConflict, "case %q was already decided with other content; use a new case_id", c.CaseID)
	return r
}

// repeats reports whether c asks for what first did, however it is spelt. The
// account is the one that first drew on.
func repeats(c *Claim, first *Record, account *Account) bool {
	a, b := newReceipt(c, account, time.Time{}), first.Receipt
	return NormalRecipient(a.Recipient) == NormalRecipient(b.Recipient) && a.Amount == b.Amount &&
		a.Currency == b.Currency && a.AgentID == b.AgentID &&
		cmp.Or(c.Mandate, b.MandateNonce) == b.MandateNonce && slices.Equal(c.Signals, first.Claim.Signals)
}

// newReceipt states the claim, with its blanks filled from the mandate.
func newReceipt(c *Claim, account *Account, now time.Time) *Receipt {
	r := &Receipt{
		Format: Format, Type: TypeReceipt, CaseID: c.CaseID, Action: c.Action, Recipient: c.To, Amount: c.Amount,
		Currency: strings.ToUpper(c.Currency), AgentID: c.AgentID, MandateNonce: c.Mandate,
		Reasons: []string{}, Codes: []Code{}, Time: now,
	}
	if account == nil {
		return r
	}
	m := &account.Mandate
	r.MandateNonce, r.Currency, r.AgentID = m.Nonce, cmp.Or(r.Currency, string(m.Currency)), cmp.Or(r.AgentID, m.AgentID)
	r.Recipient = account.Spelling(c.To)
	if amount, err := c.AmountIn(m.Currency); err == nil && r.Currency == string(m.Currency) {
		r.Amount = m.Currency.Format(amount)
	}
	return r
}

// AmountIn reads the amount, as a count of the currency's minor unit.
func (c *Claim) AmountIn(currency money.Currency) (money.Amount, error) {
	if c.MinorUnits {
		return money.ParseMinor(c.Amount)
	}
	return currency.Parse(c.Amount)
}

// enforce lists every way in which the claim exceeds the mandate, and returns its
// amount, or zero if it has none.
func (r *Receipt) enforce(c *Claim, account *Account) money.Amount {
	if account == nil {
		if c.Mandate != "" {
			r.refuse(CodeNoMandate, "there is no mandate %q", c.Mandate)
		} else {
			r.refuse(CodeNoMandate, "there is no mandate; a person must grant one with 'aidr pay mandate'")
		}
		return 0
	}
	m := &account.Mandate
	if account.Balance.Revoked {
		r.refuse(CodeRevoked, "the mandate was revoked")
	}
	if account.expired(r.Time) {
		r.refuse(CodeExpired, "the mandate expired at %s", time.Unix(m.ExpiresAt, 0).UTC().Format(time.RFC3339))
	}
	if r.AgentID != m.AgentID {
		r.refuse(CodeAgent, "the mandate is for agent %q, not %q", m.AgentID, r.AgentID)
	}
	if r.Currency != string(m.Currency) {
		r.refuse(CodeCurrency, "the mandate is for currency %s, not %q", m.Currency, r.Currency)
	}
	amount := r.enforceAmount(c, account)
	if err := checkRecipient(c.To); err != nil {
		r.refuse(CodeRecipient, "%v", err)
	} else if _, ok := findRecipient(m.AllowedRecipients, c.To); !ok {
		r.refuse(CodeRecipient, "recipient %q is not allowed by the mandate", c.To)
	}
	return amount
}

func (r *Receipt) enforceAmount(c *Claim, account *Account) money.Amount {
	currency := account.Mandate.Currency
	amount, err := c.AmountIn(currency)
	if err != nil {
		r.refuse(CodeAmount, "the amount %v", err)
		return 0
	}
	if limit := account.limit(account.Mandate.MaxAmount); amount > limit {
		r.refuse(CodeCap, "the amount %s is over the cap of %s a payment", currency.Format(amount), currency.Show(limit))
	}
	if left := account.remaining(); amount > left {
		r.refuse(CodeBudget, "the amount %s is over the %s left of the budget", currency.Format(amount), currency.Show(left))
	}
	return amount
}

func (r *Receipt) refuse(code Code, format string, args ...any) {
	r.Codes, r.Reasons = append(r.Codes, code), append(r.Reasons, fmt.Sprintf(format, args...))
}

func (r *Receipt) refuseAll(code Code, reasons []string) {
	for _, reason := range reasons {
		r.refuse(code, "%s", reason)
	}
}
