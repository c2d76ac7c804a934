package pay

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/ledger"
)

// Case is a claim and what became of it. Its Outcome is how it stands now.
type Case struct {
	Outcome
	// Seq is the ledger entry of its first decision, and the cursor for Cases.
	Seq int64 `json:"seq"`
	// Hold is the first receipt, if that was a hold which has ended.
	Hold    *Receipt `json:"hold,omitempty"`
	Signals []Signal `json:"signals,omitempty"`
	// Steps ends with the audit. A direct authorisation has no others.
	Steps      []Step `json:"steps"`
	WorkflowID string `json:"workflow_id,omitempty"`
}

// Case returns one case, or ErrNoCase.
func (a *Authority) Case(ctx context.Context, id string) (Case, error) {
	if err := a.update(ctx, func(*book) error { return nil }); err != nil {
		return Case{}, err
	}
	return a.readCase(ctx, id)
}

// Cases lists cases, newest first, from below the cursor before. Zero means no
// cursor, and no limit.
func (a *Authority) Cases(ctx context.Context, before int64, limit int) (cases []Case, err error) {
	if err := a.update(ctx, func(*book) error { return nil }); err != nil {
		return nil, err
	}
	for e, err := range a.ledger.Entries(ctx, ledger.Query{Kind: KindDecision, Newest: true, Before: before, Limit: limit}) {
		if err != nil {
			return nil, err
		}
		c, err := a.caseAt(ctx, e)
		if err != nil {
			return nil, err
		}
		cases = append(cases, c)
	}
	return cases, nil
}

// Holds lists the cases that wait for a person, the most urgent first.
func (a *Authority) Holds(ctx context.Context) (cases []Case, err error) {
	var ids []string
	if err := a.update(ctx, func(b *book) error {
		ids, err = b.holds(ctx, math.MaxInt64)
		return err
	}); err != nil {
		return nil, err
	}
	for _, id := range ids {
		c, err := a.readCase(ctx, id)
		if err != nil {
			return nil, err
		}
		if c.Decision == Held {
			cases = append(cases, c)
		}
	}
	return cases, nil
}

func (a *Authority) readCase(ctx context.Context, id string) (Case, error) {
	for e, err := range a.ledger.Entries(ctx, ledger.Query{ID: decisionID(id)}) {
		if err != nil {
			return Case{}, err
		}
		return a.caseAt(ctx, e)
	}
	return Case{}, fmt.Errorf("%w: %q", ErrNoCase, id)
}

func (a *Authority) caseAt(ctx context.Context, e ledger.Entry) (Case, error) {
	first, err := open(e, a.PublicKey())
	if err != nil {
		return Case{}, err
	}
	c := Case{
		Outcome: first.Receipt.outcome(false), Seq: e.Seq, Signals: first.Claim.Signals,
		Steps: first.Steps(), WorkflowID: first.Claim.WorkflowID,
	}
	if c.Decision != Held {
		return c, nil
	}
	ended, err := find(ctx, a.ledger.Reader, a.PublicKey(), ledger.Query{ID: settlementID(c.CaseID)})
	if ended != nil {
		c.Outcome, c.Hold = ended.Receipt.outcome(false), first.Receipt
	}
	return c, err
}

// Steps returns the steps of the record's claim, ending with the audit.
func (r *Record) Steps() []Step {
	if r.Claim == nil || r.Receipt == nil {
		return nil
	}
	return append(slices.Clone(r.Claim.Steps), r.Receipt.AuditStep())
}

// AuditStep sums the receipt up as the last step of its case.
func (r *Receipt) AuditStep() Step {
	if len(r.Codes) == 0 {
		return Step{StepAudit, fmt.Sprintf("%s: within mandate %s", r.Decision, r.MandateNonce)}
	}
	var codes []string
	for _, code := range r.Codes {
		codes = append(codes, string(code))
	}
	return Step{StepAudit, fmt.Sprintf("%s: %s", r.Decision, strings.Join(slices.Compact(codes), ", "))}
}
