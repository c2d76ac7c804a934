package pay

import (
	"fmt"
	"iter"
	"slices"

	"github.com/aidr/aidr/internal/ledger"
)

// FaultDerivation means that an entry is genuine, but does not follow from the
// mandate and the entries before it.
const FaultDerivation ledger.Fault = "derivation"

// Audit derives every payment decision in a verified ledger again, from its claim
// and its mandate, and returns how many there were. One that comes out differently
// gives a *ledger.BrokenError.
func Audit(entries iter.Seq2[ledger.Entry, error]) (decisions int, err error) {
	a := auditor{accounts: map[string]*Account{}, held: map[string]*Record{}}
	for e, err := range entries {
		if err != nil {
			return decisions, err
		}
		if !IsPayment(e.Kind) {
			continue
		}
		r, err := DecodeRecord(e)
		if err != nil {
			return decisions, err
		}
		if problem := a.replay(e.Kind, r); problem != "" {
			return decisions, &ledger.BrokenError{Seq: e.Seq, Fault: FaultDerivation, Detail: problem}
		}
		if r.Receipt != nil {
			decisions++
		}
	}
	return decisions, nil
}

// IsPayment reports whether entries of this kind hold a Record.
func IsPayment(kind string) bool {
	return slices.Contains([]string{KindMandate, KindRevocation, KindDecision, KindConflict, KindSettlement}, kind)
}

type auditor struct {
	accounts map[string]*Account
	held     map[string]*Record
}

// replay applies one record, and says what is wrong with it.
func (a *auditor) replay(kind string, r *Record) (problem string) {
	switch {
	case kind == KindMandate && r.Mandate != nil:
		a.accounts[r.Mandate.Nonce] = &Account{Mandate: *r.Mandate}
		return balanced(a.accounts[r.Mandate.Nonce], r)
	case kind == KindRevocation && r.Revocation != nil && a.accounts[r.Revocation.Nonce] != nil:
		a.accounts[r.Revocation.Nonce].Balance.Revoked = true
		return balanced(a.accounts[r.Revocation.Nonce], r)
	case r.Receipt == nil || !r.screeningIsWhole():
		return "its record is incomplete"
	}
	got, account := r.Receipt, a.accounts[r.Receipt.MandateNonce]
	var want *Receipt
	switch first := a.held[got.CaseID]; {
	case kind == KindDecision && r.Claim != nil:
		if want = decide(r.Claim, account, r.Recent, got.Time); want.Decision == Held {
			a.held[got.CaseID] = r
		}
	case kind == KindConflict && r.Claim != nil:
		want = conflict(r.Claim, account, got.Time)
		if r.Balance == (Balance{}) { // the case that it clashed with may be older than its mandate
			account = nil
		}
	case kind == KindSettlement && first != nil && account != nil:
		want = settle(first, account, r.Ruling, got.Time)
		delete(a.held, got.CaseID)
	default:
		return "it has no claim, or ends a hold that is not open"
	}
	if want.Decision != got.Decision || !slices.Equal(want.Codes, got.Codes) {
		return fmt.Sprintf("case %q is recorded as %s %v, but comes out as %s %v", got.CaseID, got.Decision, got.Codes, want.Decision, want.Codes)
	}
	if got.Decision == Approved && (want.Amount != got.Amount || want.Recipient != got.Recipient) {
		return fmt.Sprintf("the receipt of case %q is not for what was claimed", got.CaseID)
	}
	return balanced(account, r)
}

func (r *Record) screeningIsWhole() bool {
	if r.Claim == nil || r.Claim.Screening == nil {
		return true
	}
	s := r.Claim.Screening
	return s.VelocityMax != nil && s.VelocityWindow != nil && s.DuplicateWindow != nil
}

func balanced(account *Account, r *Record) (problem string) {
	if account == nil || account.Balance == r.Balance {
		return ""
	}
	return fmt.Sprintf("the balance of mandate %q is not the sum of its payments", account.Mandate.Nonce)
}
