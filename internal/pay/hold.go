package pay

import (
	"context"
	"errors"
	"fmt"
	"strings"
)

// Errors of [Authority.Settle] and [Authority.Case].
var (
	ErrNoCase  = errors.New("no such case")
	ErrNotHeld = errors.New("it was never held")
)

// Settle ends a hold on a person's word. Approval checks the mandate again, and can
// end as Blocked. A hold that has already ended gives that ending, as Repeated.
func (a *Authority) Settle(ctx context.Context, caseID string, ruling Ruling) (out Outcome, err error) {
	ruling.By, ruling.Reason = tidy(strings.TrimSpace(ruling.By)), a.redactor.Text(strings.TrimSpace(ruling.Reason))
	if ruling.By == "" || ruling.Reason == "" {
		return Outcome{}, errors.New("a ruling must say who made it and why")
	}
	err = a.update(ctx, func(b *book) error {
		out, err = b.endHold(ctx, caseID, &ruling)
		return err
	})
	if err != nil {
		return Outcome{}, err
	}
	return out, nil
}

func (b *book) endHold(ctx context.Context, caseID string, ruling *Ruling) (Outcome, error) {
	if err := b.exec(ctx, `DELETE FROM pay_holds WHERE case_id = ?`, caseID); err != nil {
		return Outcome{}, err
	}
	first, err := b.get(ctx, decisionID(caseID))
	switch {
	case err != nil:
		return Outcome{}, err
	case first == nil:
		return Outcome{}, fmt.Errorf("%w: %q", ErrNoCase, caseID)
	case first.Receipt.Decision != Held:
		return Outcome{}, fmt.Errorf("case %q was %s: %w", caseID, first.Receipt.Decision, ErrNotHeld)
	}
	if ended, err := b.get(ctx, settlementID(caseID)); err != nil {
		return Outcome{}, err
	} else if ended != nil {
		return ended.Receipt.outcome(true), nil
	}
	if !b.now.Before(first.Receipt.HeldUntil) { // by the signed time, whatever the index says
		ruling = nil
	}
	account, err := b.account(ctx, first.Receipt.MandateNonce)
	if err != nil {
		return Outcome{}, err
	}
	r := settle(first, account, ruling, b.now)
	err = b.record(ctx, KindSettlement, settlementID(caseID), account, Record{Ruling: ruling, Receipt: r})
	return r.outcome(false), err
}

// expireHolds frees overdue reservations, so that expiry needs no process to be running.
func (b *book) expireHolds(ctx context.Context) error {
	overdue, err := b.holds(ctx, b.now.UnixMilli())
	for _, id := range overdue {
		if _, err := b.endHold(ctx, id, nil); err != nil {
			return err
		}
	}
	return err
}

// holds lists the cases whose holds end by a time in Unix milliseconds, soonest first.
func (b *book) holds(ctx context.Context, by int64) (ids []string, err error) {
	rows, err := b.tx.SQL().QueryContext(ctx, `SELECT case_id FROM pay_holds WHERE until <= ? ORDER BY until`, by)
	if err != nil {
		return nil, fmt.Errorf("read holds: %w", err)
	}
	defer func() { _ = rows.Close() }()
	for rows.Next() {
		var id string
		if err := rows.Scan(&id); err != nil {
			return nil, fmt.Errorf("read holds: %w", err)
		}
		ids = append(ids, id)
	}
	return ids, rows.Err()
}
