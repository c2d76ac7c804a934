package pay

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"time"

	"github.com/aidr/aidr/internal/ledger"
	"github.com/aidr/aidr/internal/pay/money"
)

// These only index the chain. What may be spent is read from signed entries.
const tables = `
CREATE TABLE IF NOT EXISTS pay_holds (case_id TEXT PRIMARY KEY, until INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS pay_holds_until ON pay_holds (until);
CREATE TABLE IF NOT EXISTS pay_attempts (recipient TEXT NOT NULL, amount TEXT NOT NULL, at INTEGER NOT NULL, case_id TEXT NOT NULL);
CREATE INDEX IF NOT EXISTS pay_attempts_at ON pay_attempts (recipient, at);
CREATE INDEX IF NOT EXISTS pay_attempts_amount ON pay_attempts (recipient, amount, at);`

// The ids of entries. The ledger refuses an id twice, so a case cannot be decided twice.
func mandateID(nonce string) string     { return "mandate/" + nonce }
func decisionID(caseID string) string   { return "case/" + caseID }
func settlementID(caseID string) string { return "hold/" + caseID }

// book is the payment records as one transaction sees them.
type book struct {
	tx     *ledger.Tx
	signer ledger.Signer
	key    ledger.PublicKey
	now    time.Time
}

// update runs change in a transaction in which no overdue hold is left.
func (a *Authority) update(ctx context.Context, change func(*book) error) error {
	err := a.ledger.Update(ctx, func(tx *ledger.Tx) error {
		b := &book{tx, a.ledger.Signer(), a.PublicKey(), a.Now().UTC().Truncate(time.Millisecond)}
		if !a.hasTables.Load() {
			if err := b.exec(ctx, tables); err != nil {
				return err
			}
		}
		if err := b.expireHolds(ctx); err != nil {
			return err
		}
		return change(b)
	})
	if err == nil {
		a.hasTables.Store(true)
	}
	return err
}

// open reads an entry, and trusts it only if its signature holds.
func open(e ledger.Entry, key ledger.PublicKey) (*Record, error) {
	if err := e.Check(key); err != nil {
		return nil, fmt.Errorf("%w; run 'aidr ledger verify', and restore it from a backup", err)
	}
	return DecodeRecord(e)
}

// DecodeRecord reads a payment entry without checking its signature.
func DecodeRecord(e ledger.Entry) (*Record, error) {
	r := new(Record)
	if err := e.Decode(r); err != nil {
		return nil, err
	}
	if (r.Receipt != nil && r.Receipt.Format > Format) || (r.Mandate != nil && r.Mandate.Format > Format) {
		return nil, fmt.Errorf("ledger entry %d is from a newer aidr; upgrade this one", e.Seq)
	}
	return r, nil
}

// find returns the newest record that q selects, or nil.
func find(ctx context.Context, from ledger.Reader, key ledger.PublicKey, q ledger.Query) (*Record, error) {
	e, err := from.Last(ctx, q)
	if errors.Is(err, ledger.ErrNotFound) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return open(e, key)
}

func (b *book) get(ctx context.Context, id string) (*Record, error) {
	return find(ctx, b.tx.Reader, b.key, ledger.Query{ID: id})
}

// account finds a mandate by its nonce. No nonce means the newest live one, or else
// the newest, so that a refusal can say what became of it.
func (b *book) account(ctx context.Context, nonce string) (*Account, error) {
	if nonce != "" {
		switch r, err := b.get(ctx, mandateID(nonce)); {
		case err != nil:
			return nil, err
		case r != nil && r.Mandate != nil:
			return b.withBalance(ctx, r.Mandate)
		}
		return nil, fmt.Errorf("%w: %q", ErrNoMandate, nonce)
	}
	var newest *Account
	for account, err := range b.accounts(ctx) {
		if err != nil || (!account.Balance.Revoked && !account.expired(b.now)) {
			return account, err
		}
		if newest == nil {
			newest = account
		}
	}
	if newest == nil {
		return nil, ErrNoMandate
	}
	return newest, nil
}

// accountIfAny is account, with nil in place of ErrNoMandate.
func (b *book) accountIfAny(ctx context.Context, nonce string) (*Account, error) {
	account, err := b.account(ctx, nonce)
	if errors.Is(err, ErrNoMandate) {
		return nil, nil
	}
	return account, err
}

func (b *book) accounts(ctx context.Context) iter.Seq2[*Account, error] {
	return func(yield func(*Account, error) bool) {
		for e, err := range b.tx.Entries(ctx, ledger.Query{Kind: KindMandate, Newest: true}) {
			var r *Record
			var account *Account
			if err == nil {
				r, err = open(e, b.key)
			}
			if err == nil {
				account, err = b.withBalance(ctx, r.Mandate)
			}
			if !yield(account, err) || err != nil {
				return
			}
		}
	}
}

func (b *book) withBalance(ctx context.Context, m *Mandate) (*Account, error) {
	if m == nil {
		return nil, errors.New("a mandate's entry holds no mandate; run 'aidr ledger verify'")
	}
	last, err := find(ctx, b.tx.Reader, b.key, ledger.Query{Subject: mandateID(m.Nonce)})
	if err != nil {
		return nil, err
	}
	if last == nil {
		return nil, fmt.Errorf("mandate %q has lost its balance; run 'aidr ledger verify'", m.Nonce)
	}
	return &Account{*m, last.Balance}, nil
}

// record signs the receipt in r and appends it, with the account's new balance.
func (b *book) record(ctx context.Context, kind, id string, account *Account, r Record) (err error) {
	r.Receipt.ID, r.Receipt.KeyID = "r-"+ledger.NewID(), b.key.ID()
	if r.Receipt.Signature, err = sign(b.signer, TypeReceipt, r.Receipt); err != nil {
		return err
	}
	var nonce string
	if account != nil {
		nonce, r.Balance = account.Mandate.Nonce, account.Balance
	}
	return b.append(ctx, kind, id, nonce, r)
}

func (b *book) append(ctx context.Context, kind, id, nonce string, r Record) error {
	entry := ledger.Record{ID: id, Kind: kind, Body: r}
	if nonce != "" {
		entry.Subject = mandateID(nonce)
	}
	_, err := b.tx.Append(ctx, entry)
	return err
}

func (b *book) exec(ctx context.Context, statement string, args ...any) error {
	if _, err := b.tx.SQL().ExecContext(ctx, statement, args...); err != nil {
		return fmt.Errorf("write the ledger: %w", err)
	}
	return nil
}

func (a *Account) currency() money.Currency {
	if a == nil {
		return ""
	}
	return a.Mandate.Currency
}
