// Package pay decides whether an agent may spend. A person signs a [Mandate];
// [Authority.Authorize] holds each [Claim] to it and answers with a signed [Receipt].
// No money moves here.
//
// A check and its ledger entry are one transaction, so limits hold across processes
// and crashes. The guard's hook links this package: keep its start-up light.
package pay

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/ledger"
	"github.com/aidr/aidr/internal/redact"
)

// maxField bounds what an agent can make the ledger keep of one field, in bytes.
const maxField = 512

// Authority issues mandates and decides claims. It is safe for concurrent use.
type Authority struct {
	// Now is the clock. Set it before the first call.
	Now func() time.Time

	ledger    *ledger.Ledger
	settings  config.Pay
	redactor  *redact.Redactor
	hasTables atomic.Bool
}

// Open opens the data folder's ledger for payments. Close it when done.
func Open(cfg *config.Config) (*Authority, error) {
	installation, err := config.LoadInstallation(cfg.DataDir)
	if err != nil {
		return nil, err
	}
	redactor, err := redact.New(installation.Key, cfg.Redaction)
	if err != nil {
		return nil, err
	}
	l, err := ledger.Open(cfg.DataDir)
	if err != nil {
		return nil, err
	}
	return New(l, cfg.Pay, redactor), nil
}

// New returns an Authority on a ledger that is already open. It costs nothing.
func New(l *ledger.Ledger, settings config.Pay, redactor *redact.Redactor) *Authority {
	return &Authority{Now: time.Now, ledger: l, settings: settings, redactor: redactor}
}

// Close closes the ledger.
func (a *Authority) Close() error { return a.ledger.Close() }

// Ledger returns the ledger that decisions go into.
func (a *Authority) Ledger() *ledger.Ledger { return a.ledger }

// Redactor returns the redactor that signals must pass through.
func (a *Authority) Redactor() *redact.Redactor { return a.redactor }

// PublicKey returns the key that checks receipts and mandates.
func (a *Authority) PublicKey() ledger.PublicKey { return a.ledger.Signer().Public() }

// Authorize decides a claim and records it. Pay only if the decision is Approved
// and not Repeated. An error means that nothing was decided or spent.
func (a *Authority) Authorize(ctx context.Context, c Claim) (out Outcome, err error) {
	if c.CaseID, err = CaseID(c.CaseID); err != nil {
		return Outcome{}, err
	}
	err = a.update(ctx, func(b *book) error {
		first, err := b.get(ctx, decisionID(c.CaseID))
		switch {
		case err != nil:
		case first == nil:
			out, err = a.authorizeNew(ctx, b, c)
		default:
			out, err = a.authorizeAgain(ctx, b, c, first)
		}
		return err
	})
	if err != nil {
		return Outcome{}, err
	}
	return out, nil
}

// CaseID checks the id of a case, and makes one up if it is empty.
func CaseID(id string) (string, error) {
	if id = strings.TrimSpace(id); id != tidy(id) || len(id) > maxField/2 {
		return "", fmt.Errorf("a case_id must be valid UTF-8, of at most %d bytes", maxField/2)
	}
	return cmp.Or(id, "c-"+ledger.NewID()), nil
}

func (a *Authority) authorizeNew(ctx context.Context, b *book, c Claim) (Outcome, error) {
	account, err := b.accountIfAny(ctx, strings.TrimSpace(c.Mandate))
	if err != nil {
		return Outcome{}, err
	}
	claim := a.admit(c, account)
	recent, err := b.recent(ctx, claim.Screening, newReceipt(claim, account, b.now))
	if err != nil {
		return Outcome{}, err
	}
	r := decide(claim, account, recent, b.now)
	if r.Decision == Held {
		r.HeldUntil = b.now.Add(a.settings.HoldFor)
		if err := b.exec(ctx, `INSERT INTO pay_holds VALUES (?, ?)`, r.CaseID, r.HeldUntil.UnixMilli()); err != nil {
			return Outcome{}, err
		}
	}
	if err := b.remember(ctx, r); err != nil {
		return Outcome{}, err
	}
	err = b.record(ctx, KindDecision, decisionID(c.CaseID), account, Record{Claim: claim, Recent: recent, Receipt: r})
	return r.outcome(false), err
}

// authorizeAgain answers a case id that is taken, with how that case stands now.
func (a *Authority) authorizeAgain(ctx context.Context, b *book, c Claim, first *Record) (Outcome, error) {
	var account *Account
	if first.hadMandate() {
		var err error
		if account, err = b.account(ctx, first.Receipt.MandateNonce); err != nil {
			return Outcome{}, err
		}
	}
	claim := a.admit(c, account)
	if !repeats(claim, first, account) {
		r := conflict(claim, account, b.now)
		err := b.record(ctx, KindConflict, "", account, Record{Claim: claim, Receipt: r})
		return r.outcome(false), err
	}
	latest, err := b.get(ctx, settlementID(c.CaseID))
	if err != nil {
		return Outcome{}, err
	}
	// A workflow that retries its own claim has not been told the answer yet.
	retry := c.WorkflowID != "" && c.WorkflowID == first.Claim.WorkflowID && latest == nil
	return cmp.Or(latest, first).Receipt.outcome(!retry), nil
}

func (r *Record) hadMandate() bool {
	return len(r.Receipt.Codes) == 0 || r.Receipt.Codes[0] != CodeNoMandate
}

// admit makes a claim fit to keep for ever. What the mandate vouches for stays as it
// is. The rest is an agent's text, and may hold a secret on its way out.
func (a *Authority) admit(c Claim, account *Account) *Claim {
	clean := func(s string) string { return tidy(a.redactor.Text(strings.TrimSpace(s))) }
	if _, listed := findRecipient(account.recipients(), c.To); !listed || c.To != tidy(c.To) {
		c.To = clean(c.To)
	}
	if _, err := c.AmountIn(account.currency()); err != nil || c.Amount != tidy(c.Amount) {
		c.Amount = clean(c.Amount)
	}
	if c.AgentID = strings.TrimSpace(c.AgentID); account == nil || c.AgentID != account.Mandate.AgentID {
		c.AgentID = clean(c.AgentID)
	}
	c.Currency, c.Mandate = clean(c.Currency), tidy(strings.TrimSpace(c.Mandate))
	c.Action, c.Screening = cmp.Or(tidy(c.Action), "pay"), cmp.Or(c.Screening, a.settings.Screening)
	return &c
}

// tidy bounds s and makes it valid UTF-8. What it cuts is too long to be allowed.
func tidy(s string) string {
	if len(s) > maxField {
		s = s[:maxField] + "…"
	}
	return strings.ToValidUTF8(s, "\uFFFD")
}

func (a *Account) recipients() []string {
	if a == nil {
		return nil
	}
	return a.Mandate.AllowedRecipients
}
