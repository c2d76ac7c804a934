// Package report checks a ledger as a whole, and shows it as one HTML page.
package report

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/aidr/aidr/internal/htmlreport"
	"github.com/aidr/aidr/internal/ledger"
	"github.com/aidr/aidr/internal/pay"
)

// maxRows keeps the page small enough to open. The tallies count every entry.
const maxRows = 2000

//go:embed report.html
var body string

var page = htmlreport.New(body, htmlreport.Options{})

// Result is what checking a ledger found.
type Result struct {
	ledger.Integrity
	// Derived counts the payment decisions that came out the same again.
	Derived int `json:"payment_decisions"`
}

// Check verifies the chain, and then derives every payment decision again.
func Check(s *ledger.Snapshot, key ledger.PublicKey, kept ...ledger.Head) (r Result, err error) {
	if r.Integrity, err = s.Verify(key, kept...); err != nil || !r.OK {
		return r, err
	}
	if r.Derived, err = pay.Audit(s.Entries); errors.As(err, &r.Broken) {
		r.OK, r.Entries = false, r.Broken.Seq-1
		return r, nil
	}
	return r, err
}

type view struct {
	Result
	Mandates []mandateRow
	Cases    []*caseRow
	// Tally counts cases by how they stand.
	Tally map[string]int
	// Others are the guard's entries, without the calls that it allowed.
	Others       []otherRow
	OtherEntries int
	// Omitted counts the rows that are too old to fit.
	Omitted int

	seen     int64
	accounts map[string]*pay.Account
	held     map[string]*caseRow
}

type mandateRow struct {
	pay.Mandate
	pay.Standing
	Expires time.Time
}

type caseRow struct {
	Seq           int64
	First, Latest *pay.Receipt
	Steps         []pay.Step
	Signals       []pay.Signal
}

type otherRow struct {
	Entry                                ledger.Entry
	Decision, Server, Tool, Reason, Rule string
	// Observed means that the decision was recorded, and not enforced.
	Observed bool
}

// Write shows the entries that hold. What lies past a break is not to be trusted, and is left out.
func Write(path string, s *ledger.Snapshot, result Result, now time.Time) error {
	v := &view{Result: result, Tally: map[string]int{}, accounts: map[string]*pay.Account{}, held: map[string]*caseRow{}}
	for e, err := range s.Entries {
		var broken *ledger.BrokenError
		if errors.As(err, &broken) || v.seen == result.Entries {
			break
		}
		if err == nil {
			err = v.add(e)
		}
		if err != nil {
			return err
		}
	}
	for _, a := range v.accounts {
		v.Mandates = append(v.Mandates, mandateRow{a.Mandate, a.Standing(now), time.Unix(a.Mandate.ExpiresAt, 0)})
	}
	slices.SortFunc(v.Mandates, func(a, b mandateRow) int {
		return cmp.Or(cmp.Compare(b.IssuedAt, a.IssuedAt), cmp.Compare(a.Nonce, b.Nonce))
	})
	slices.Reverse(v.Cases)
	slices.Reverse(v.Others)
	return page.WriteFile(path, htmlreport.Page{Title: "Ledger", Lede: "Payment and guard decisions, newest first.", Generated: now, Data: v})
}

func (v *view) add(e ledger.Entry) error {
	v.seen = e.Seq
	if !pay.IsPayment(e.Kind) {
		v.addOther(e)
		return nil
	}
	r, err := pay.DecodeRecord(e)
	switch {
	case err != nil:
		return err
	case r.Mandate != nil:
		v.accounts[e.Subject] = &pay.Account{Mandate: *r.Mandate}
	case r.Receipt != nil:
		v.addReceipt(e, r)
	}
	if a := v.accounts[e.Subject]; a != nil {
		a.Balance = r.Balance
	}
	return nil
}

func (v *view) addReceipt(e ledger.Entry, r *pay.Record) {
	v.Tally[string(r.Receipt.Decision)]++
	if row := v.held[r.Receipt.CaseID]; row != nil && e.Kind == pay.KindSettlement {
		v.Tally[string(pay.Held)]--
		row.Latest = r.Receipt
		delete(v.held, r.Receipt.CaseID)
		return
	}
	row := &caseRow{Seq: e.Seq, First: r.Receipt, Latest: r.Receipt, Steps: r.Steps()}
	if r.Claim != nil {
		row.Signals = r.Claim.Signals
	}
	if r.Receipt.Decision == pay.Held {
		v.held[r.Receipt.CaseID] = row
	}
	if v.Cases = append(v.Cases, row); len(v.Cases) > maxRows {
		v.Cases, v.Omitted = v.Cases[1:], v.Omitted+1
	}
}

func (v *view) addOther(e ledger.Entry) {
	v.OtherEntries++
	var row otherRow
	_ = json.Unmarshal(e.Record, &row) // another area's record may have any shape
	if row.Decision == "allow" {
		return
	}
	row.Entry = e
	if v.Others = append(v.Others, row); len(v.Others) > maxRows {
		v.Others, v.Omitted = v.Others[1:], v.Omitted+1
	}
}
