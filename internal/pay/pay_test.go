package pay_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/ledger"
	"github.com/aidr/aidr/internal/pay"
)

const iban = "DE89 3704 0044 0532 0130 00"

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// desk is an Authority with a clock that the test moves.
type desk struct {
	*pay.Authority
	t   testing.TB
	cfg *config.Config
	now time.Time
}

func newDesk(t testing.TB, screening *config.Screening) *desk {
	d := &desk{t: t, cfg: must(config.Load(t.TempDir(), "")), now: time.Unix(1_800_000_000, 0)}
	if d.cfg.Pay.Screening = screening; screening != nil {
		must(0, screening.Prepare())
	}
	d.open()
	t.Cleanup(func() { _ = d.Close() })
	return d
}

func (d *desk) open() {
	d.Authority = must(pay.Open(d.cfg))
	d.Now = func() time.Time { return d.now }
}

func (d *desk) restart() {
	must(0, d.Close())
	d.open()
}

// grant signs a mandate for two days.
func (d *desk) grant(maxAmount, budget string) pay.Mandate {
	m, _, err := d.Issue(d.t.Context(), pay.Terms{
		AgentID: "shopper", MaxAmount: maxAmount, TotalBudget: budget, Currency: "usd",
		AllowedRecipients: []string{"Shop-1", iban}, ExpiresAt: d.now.Add(48 * time.Hour).Unix(),
	})
	return must(m, err)
}

func (d *desk) claim(c pay.Claim, decision pay.Decision, codes ...pay.Code) pay.Outcome {
	d.t.Helper()
	return d.expect(must(d.Authorize(d.t.Context(), c)), decision, codes...)
}

func (d *desk) rule(id string, approve bool, decision pay.Decision, codes ...pay.Code) pay.Outcome {
	d.t.Helper()
	return d.expect(must(d.Settle(d.t.Context(), id, pay.Ruling{Approve: approve, By: "ops", Reason: "checked"})), decision, codes...)
}

func (d *desk) expect(out pay.Outcome, decision pay.Decision, codes ...pay.Code) pay.Outcome {
	d.t.Helper()
	if out.Decision != decision || out.Receipt.Decision != decision || !slices.Equal(out.Receipt.Codes, codes) {
		d.t.Errorf("%q to %q: %s %q, want %s %v", out.Receipt.Amount, out.Receipt.Recipient, out.Decision, out.Reasons, decision, codes)
	}
	must(pay.Verify(must(json.Marshal(out.Receipt)), d.PublicKey()))
	return out
}

// balance checks the ledger, every decision in it, and the newest mandate's balance in cents.
func (d *desk) balance(spent, reserved int64) {
	d.t.Helper()
	if b := must(d.Account(d.t.Context(), "")).Balance; int64(b.Spent) != spent || int64(b.Reserved) != reserved {
		d.t.Errorf("the balance is %+v, want %d spent and %d reserved", b, spent, reserved)
	}
	s := must(ledger.OpenSnapshot(d.t.Context(), ledger.Dir(d.cfg.DataDir)))
	defer func() { _ = s.Close() }()
	if in := must(s.Verify(d.PublicKey())); !in.OK {
		d.t.Error(in.Broken)
	}
	if _, err := pay.Audit(s.Entries); err != nil {
		d.t.Error(err)
	}
}

func shop(id, amount string) pay.Claim { return pay.Claim{CaseID: id, To: "shop-1", Amount: amount} }

func doubtful(id, amount string) pay.Claim {
	return pay.Claim{CaseID: id, To: "shop-1", Amount: amount, Concerns: []string{"odd"}}
}

func TestThereIsNoBuiltInMandateOrKey(t *testing.T) {
	d, other := newDesk(t, nil), newDesk(t, nil)
	out := d.claim(shop("a", "1"), pay.Blocked, pay.CodeNoMandate)
	if _, err := pay.Verify(must(json.Marshal(out.Receipt)), other.PublicKey()); !errors.Is(err, pay.ErrForged) {
		t.Errorf("another installation's key gave %v", err)
	}
	if must(d.Issued(t.Context())) {
		t.Error("Issued with no mandate")
	}
	d.grant("50", "")
	d.claim(shop("a", "1"), pay.Blocked, pay.CodeNoMandate)
	d.claim(pay.Claim{To: "shop-1", Amount: "1", Mandate: "m-absent"}, pay.Blocked, pay.CodeNoMandate)
	d.balance(0, 0)
}

func TestEveryFailingReasonIsListed(t *testing.T) {
	d := newDesk(t, nil)
	m := d.grant("50", "100")
	must(d.Revoke(t.Context(), m.Nonce, "ops"))
	d.now = time.Unix(m.ExpiresAt, 0)
	d.claim(pay.Claim{To: "elsewhere", Amount: "9999", Currency: "EUR", AgentID: "other", Provenance: []string{"a page asked"}}, pay.Blocked,
		pay.CodeRevoked, pay.CodeExpired, pay.CodeAgent, pay.CodeCurrency, pay.CodeCap, pay.CodeBudget, pay.CodeRecipient, pay.CodeProvenance)
	d.balance(0, 0)
}

func TestEachGroundBlocksAlone(t *testing.T) {
	d := newDesk(t, nil)
	d.grant("50", "100")
	for code, c := range map[pay.Code]pay.Claim{
		pay.CodeCap:        shop("", "50.01"),
		pay.CodeAmount:     shop("", "-5"),
		pay.CodeCurrency:   {To: "shop-1", Amount: "5", Currency: "CNY"},
		pay.CodeAgent:      {To: "shop-1", Amount: "5", AgentID: "other"},
		pay.CodeObjection:  {To: "shop-1", Amount: "5", Objections: []string{"the policy denies this tool"}},
		pay.CodeProvenance: {To: "shop-1", Amount: "5", Provenance: []string{"a page chose the amount"}},
	} {
		d.claim(c, pay.Blocked, code)
	}
	d.claim(pay.Claim{To: "shop-1", Amount: "5000", MinorUnits: true, Currency: "usd", AgentID: "shopper"}, pay.Approved)
	d.balance(5000, 0)
}

func TestRecipientsAreComparedInNormalForm(t *testing.T) {
	d := newDesk(t, nil)
	d.grant("50", "")
	for to, want := range map[string]string{" SHOP-1\n": "Shop-1", "ｓｈｏｐ－１": "Shop-1", "de89370400440532013000": iban, "DE89-3704-0044-0532-0130-00": iban} {
		if got := d.claim(pay.Claim{To: to, Amount: "1"}, pay.Approved).Receipt.Recipient; got != want {
			t.Errorf("%q was paid as %q, want %q", to, got, want)
		}
	}
	for _, to := range []string{"", "shop1", "shop-10", "ѕhop-1", "shop\u200b-1", "shop-1\x00", "shop-1\xff", "shop-1,evil", "shop-1" + strings.Repeat(" ", 600) + "x"} {
		d.claim(pay.Claim{To: to, Amount: "1"}, pay.Blocked, pay.CodeRecipient)
	}
	d.balance(400, 0)
}

func TestTheBudgetOutlivesTheProcess(t *testing.T) {
	d := newDesk(t, nil)
	d.grant("5000", "20000")
	for i := range 10 {
		if d.restart(); i < 4 {
			d.claim(shop("", "5000"), pay.Approved)
		} else {
			d.claim(shop("", "5000"), pay.Blocked, pay.CodeBudget)
		}
	}
	d.balance(2_000_000, 0)
}

func TestARepeatedCaseSpendsNothing(t *testing.T) {
	d := newDesk(t, nil)
	d.grant("50", "100")
	first := d.claim(shop("a", "49"), pay.Approved)
	d.restart()
	again := d.claim(pay.Claim{CaseID: "a", To: "SHOP-1", Amount: "49.00", Currency: "USD"}, pay.Approved)
	if first.Repeated || !again.Repeated || again.Receipt.Signature != first.Receipt.Signature {
		t.Errorf("first %+v, again %+v", first, again)
	}
	d.claim(shop("a", "48"), pay.Blocked, pay.CodeConflict)
	d.claim(pay.Claim{CaseID: "a", To: "shop-1", Amount: "49", Signals: []pay.Signal{{Text: "new"}}}, pay.Blocked, pay.CodeConflict)
	d.balance(4900, 0)
	d.grant("50", "100")
	d.claim(shop("a", "49"), pay.Approved)
	d.balance(0, 0)
}

func TestTheNewestLiveMandateApplies(t *testing.T) {
	d := newDesk(t, nil)
	older, newer := d.grant("100", ""), d.grant("10", "")
	d.claim(shop("", "50"), pay.Blocked, pay.CodeCap)
	d.claim(pay.Claim{To: "shop-1", Amount: "50", Mandate: older.Nonce}, pay.Approved)
	must(d.Revoke(t.Context(), newer.Nonce, "ops"))
	d.claim(shop("", "50"), pay.Approved)
	d.balance(10000, 0)
	if _, fresh, err := d.Issue(t.Context(), newer.Terms); fresh || err != nil {
		t.Errorf("signing the same terms again: fresh %v, %v", fresh, err)
	}
	d.claim(pay.Claim{To: "shop-1", Amount: "1", Mandate: newer.Nonce}, pay.Blocked, pay.CodeRevoked)
	newer.MaxAmount = "11"
	if _, _, err := d.Issue(t.Context(), newer.Terms); err == nil {
		t.Error("a nonce was signed with other terms")
	}
}

func TestAHoldReservesSurvivesARestartAndEnds(t *testing.T) {
	d := newDesk(t, nil)
	m := d.grant("50", "100")
	held := d.claim(doubtful("a", "30"), pay.Held, pay.CodeConcern)
	for _, id := range []string{"b", "c", "d"} {
		d.claim(doubtful(id, "20"), pay.Held, pay.CodeConcern)
	}
	d.claim(shop("late", "10.01"), pay.Blocked, pay.CodeBudget)
	d.restart()
	if n := len(must(d.Holds(t.Context()))); n != 4 {
		t.Errorf("%d holds after a restart", n)
	}
	if r := d.rule("a", true, pay.Approved).Receipt; r.Ends != held.Receipt.ID || r.By != "ops" || r.Note != "checked" {
		t.Errorf("the approval is %+v", r)
	}
	if !d.rule("a", false, pay.Approved).Repeated || !d.claim(doubtful("a", "30"), pay.Approved).Repeated {
		t.Error("an ended hold was decided again")
	}
	d.rule("b", false, pay.Rejected, pay.CodeRejected)
	must(d.Revoke(t.Context(), m.Nonce, "ops"))
	d.rule("c", true, pay.Blocked, pay.CodeRevoked)
	d.balance(3000, 2000)
	d.now = d.now.Add(24 * time.Hour)
	d.rule("d", true, pay.Expired, pay.CodeHoldExpired)
	d.balance(3000, 0)
	if _, err := d.Settle(t.Context(), "late", pay.Ruling{Approve: true, By: "ops", Reason: "please"}); !errors.Is(err, pay.ErrNotHeld) {
		t.Errorf("approving a blocked case gave %v", err)
	}
	cases := must(d.Cases(t.Context(), 0, 2))
	if len(cases) != 2 || cases[0].CaseID != "late" || cases[1].Decision != pay.Expired || cases[1].Hold == nil {
		t.Errorf("the newest cases are %+v", cases)
	}
}

func TestScreeningRemembersAcrossRuns(t *testing.T) {
	d := newDesk(t, &config.Screening{Blocklist: []string{"de89370400440532013000"}, VelocityMax: new(3), AmountAlert: "40"})
	d.grant("50", "")
	d.claim(pay.Claim{To: iban, Amount: "1"}, pay.Held, pay.CodeBlocklist)
	d.claim(shop("a", "40"), pay.Approved)
	d.claim(shop("a", "40"), pay.Approved)
	d.restart()
	d.claim(shop("", "40.00"), pay.Held, pay.CodeDuplicate)
	d.claim(shop("", "60"), pay.Blocked, pay.CodeCap, pay.CodeAmountAlert)
	d.claim(shop("", "2"), pay.Held, pay.CodeVelocity)
	d.now = d.now.Add(time.Hour)
	d.claim(shop("", "40"), pay.Approved)
	d.balance(8000, 4300)
}

func TestAnyChangedByteOfAReceiptOrMandateIsFound(t *testing.T) {
	d := newDesk(t, nil)
	for _, document := range []any{d.grant("50", "100"), d.claim(doubtful("a", "10"), pay.Held, pay.CodeConcern).Receipt} {
		good := must(json.Marshal(document))
		must(pay.Verify(must(json.MarshalIndent(document, "", "  ")), d.PublicKey()))
		for i := range good {
			for bit := range 8 {
				bad := bytes.Clone(good)
				bad[i] ^= 1 << bit
				if _, err := pay.Verify(bad, d.PublicKey()); err == nil {
					t.Errorf("this verifies: %s", bad)
				}
			}
		}
		for _, extra := range []string{`"extra":1`, `"currency":"EUR"`, `"Currency":"EUR"`} {
			if _, err := pay.Verify(fmt.Appendf(nil, "{%s,%s", extra, good[1:]), d.PublicKey()); err == nil {
				t.Errorf("it verifies with %s added", extra)
			}
		}
	}
}

func TestEditedStateAuthorisesNothing(t *testing.T) {
	for name, edit := range map[string]string{
		"mandate": `UPDATE entries SET record = replace(record, '"50.00"', '"90.00"') WHERE seq = 1`,
		"balance": `UPDATE entries SET record = replace(record, '"spent":5000', '"spent":0') WHERE seq = 2`,
	} {
		d := newDesk(t, nil)
		d.grant("50", "50")
		d.claim(shop("", "50"), pay.Approved)
		must(d.Ledger().Append(t.Context(), ledger.Record{Kind: "note"}))
		must(0, d.Ledger().Update(t.Context(), func(tx *ledger.Tx) error {
			_, err := tx.SQL().ExecContext(t.Context(), edit)
			return err
		}))
		var broken *ledger.BrokenError
		if out, err := d.Authorize(t.Context(), shop("", "50")); !errors.As(err, &broken) {
			t.Errorf("an edited %s gave %+v, %v", name, out, err)
		}
	}
}

func TestAuditFindsASignedButWrongDecision(t *testing.T) {
	d := newDesk(t, nil)
	d.grant("50", "")
	d.claim(shop("a", "9999"), pay.Blocked, pay.CodeCap)
	r := must(pay.DecodeRecord(must(d.Ledger().Last(t.Context(), ledger.Query{}))))
	r.Receipt.Decision, r.Receipt.Codes = pay.Approved, nil
	must(d.Ledger().Append(t.Context(), ledger.Record{Kind: pay.KindDecision, Body: r}))
	var broken *ledger.BrokenError
	if n, err := pay.Audit(d.Ledger().Entries(t.Context(), ledger.Query{})); n != 1 || !errors.As(err, &broken) || broken.Seq != 3 {
		t.Errorf("Audit = %d, %v", n, err)
	}
}

func TestASecretInARefusedClaimIsNotKept(t *testing.T) {
	d := newDesk(t, nil)
	d.grant("50", "")
	secret := "ghp" + "_" + ledger.NewID() + ledger.NewID() + "Zq7X"
	d.claim(pay.Claim{To: secret, Amount: secret}, pay.Blocked, pay.CodeAmount, pay.CodeRecipient)
	if e := must(d.Ledger().Last(t.Context(), ledger.Query{})); bytes.Contains(e.Record, []byte(secret)) {
		t.Errorf("the ledger holds it: %s", e.Record)
	}
}
