package guard

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/evidence/act"
	"github.com/aidr/aidr/internal/guard/policy"
	"github.com/aidr/aidr/internal/guard/wire"
	"github.com/aidr/aidr/internal/ledger"
	"github.com/aidr/aidr/internal/pay"
	"github.com/aidr/aidr/internal/safefile"
)

// The names that payment tools commonly use, tried when the policy maps none.
var (
	recipientNames = []string{"to", "recipient", "payee", "merchant", "merchant_id", "destination", "to_account", "recipient_id", "beneficiary"}
	amountNames    = []string{"amount", "total", "amount_cents"}
)

// pay holds a payment to its mandate. It comes last, since approval spends.
func (h *hearing) pay(ctx context.Context, authority *pay.Authority) error {
	if authority == nil {
		return nil
	}
	claim := readClaim(h.Args, h.ruling.Payment).Claim
	claim.Action = h.d.Name()
	unclear := len(claim.Objections) > 0
	for _, g := range h.grounds {
		switch {
		case h.d.Observed: // a pause lifts everything but the mandate
		case g.evidence && g.detail != "":
			claim.Provenance = append(claim.Provenance, g.detail)
		default:
			claim.Objections = append(claim.Objections, g.reason)
		}
	}
	out, err := h.authorize(ctx, authority, claim)
	if err != nil {
		return fmt.Errorf("check the mandate: %w", err)
	}
	h.d.Payment = &Payment{CaseID: out.CaseID, Decision: out.Decision, Codes: out.Receipt.Codes}
	onlyOurs := !slices.ContainsFunc(out.Receipt.Codes, func(c pay.Code) bool { return c != pay.CodeProvenance && c != pay.CodeObjection })
	if out.Decision == pay.Approved || (onlyOurs && !unclear && len(h.grounds) > 0) {
		return nil
	}
	h.d.Details, h.d.Subject, h.d.Observed = slices.Clone(out.Reasons), "", false
	h.grounds = slices.Insert(h.grounds, 0, ground{action: Deny, rule: RuleMandate, reason: mandateReason(out, unclear)})
	return nil
}

// authority returns nil for a call that no mandate applies to. A tool that the
// policy does not map comes under mandates once the user has signed one.
func (h *hearing) authority(ctx context.Context) (*pay.Authority, error) {
	mapped := h.ruling.Payment
	switch {
	case h.voucher != nil && h.voucher.Paid, mapped != nil && mapped.Off:
		return nil, nil
	case mapped == nil && (h.Server == nil || !h.act.Effects.Has(act.Pay) || h.isOwnAuthorization() || !ledger.Exists(h.g.cfg.DataDir)):
		return nil, nil
	}
	l, err := h.g.openLedger()
	if err != nil {
		return nil, err
	}
	authority := pay.New(l, h.g.cfg.Pay, h.g.redactor)
	if issued, err := authority.Issued(ctx); err != nil || (!issued && mapped == nil) {
		return nil, err
	}
	return authority, nil
}

// isOwnAuthorization knows the tool of 'aidr pay mcp', which spends for itself.
func (h *hearing) isOwnAuthorization() bool {
	return h.Tool == "authorize_payment" && h.Args.Get("session_id") != nil && strings.Contains(h.Server.name(), "aidr")
}

// authorize decides a claim. The repeat of a held call takes up that case, so it
// passes once after a person approves, and is not reserved for twice.
func (h *hearing) authorize(ctx context.Context, authority *pay.Authority, claim pay.Claim) (pay.Outcome, error) {
	held := h.g.path("holds", h.callSubject())
	if id, err := os.ReadFile(held); err == nil && len(claim.Provenance)+len(claim.Objections) == 0 {
		c, err := authority.Case(ctx, string(id))
		if err != nil || c.Decision == pay.Held {
			return c.Outcome, err
		}
		if err := os.Remove(held); err == nil {
			return c.Outcome, nil
		} else if !errors.Is(err, fs.ErrNotExist) { // if it is gone, another process took the approval
			return pay.Outcome{}, err
		}
	}
	out, err := authority.Authorize(ctx, claim)
	if err == nil && out.Decision == pay.Held {
		err = safefile.Write(held, []byte(out.CaseID))
	}
	return out, err
}

func mandateReason(out pay.Outcome, unclear bool) string {
	codes := make([]string, len(out.Receipt.Codes))
	for i, code := range out.Receipt.Codes {
		codes[i] = string(code)
	}
	grounds := strings.Join(slices.Compact(codes), ", ")
	switch {
	case unclear:
		return "the payment's recipient or amount is unclear; the policy's payment mapping can name their arguments"
	case out.Decision == pay.Held:
		return fmt.Sprintf("the payment waits for a person as case %s (%s), and can be repeated once they approve it", out.CaseID, grounds)
	}
	return fmt.Sprintf("the payment fails the mandate's checks (%s)", grounds)
}

// paymentClaim is a claim, and the arguments that its parts are in, which are nil if unclear.
type paymentClaim struct {
	pay.Claim
	to, amount *wire.Value
}

// readClaim reads a payment from a call's arguments. What is unclear is an objection.
func readClaim(args *wire.Value, mapped *policy.Payment) paymentClaim {
	if mapped == nil {
		mapped = new(policy.Payment)
	}
	claim := paymentClaim{Claim: pay.Claim{MinorUnits: mapped.MinorUnits}}
	read := func(part, mappedName string, names ...string) (text string, at *wire.Value) {
		if mappedName != "" {
			names = []string{mappedName}
		}
		var found []*wire.Value
		for _, name := range names {
			found = append(found, policy.Lookup(args, name)...)
		}
		found = slices.DeleteFunc(found, func(v *wire.Value) bool { return !v.Present() })
		switch {
		case len(found) == 0 && part == "currency":
			return "", nil
		case len(found) != 1:
			claim.Objections = append(claim.Objections, fmt.Sprintf("the %s must be in exactly one of the arguments %s", part, strings.Join(names, ", ")))
			return "", nil
		case mappedName == "" && strings.EqualFold(found[0].Key, "amount_cents"):
			claim.MinorUnits = true
		}
		if found[0].Kind() == wire.String {
			return found[0].Text(), found[0]
		}
		return string(found[0].Raw), found[0]
	}
	claim.To, claim.to = read("recipient", mapped.To, recipientNames...)
	claim.Amount, claim.amount = read("amount", mapped.Amount, amountNames...)
	claim.Currency, _ = read("currency", mapped.Currency, "currency", "currency_code")
	return claim
}
