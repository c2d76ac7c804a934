package guard

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"slices"

	"github.com/aidr/aidr/internal/guard/policy"
	"github.com/aidr/aidr/internal/guard/wire"
	"github.com/aidr/aidr/internal/pay"
	"github.com/aidr/aidr/internal/pay/origin"
	"github.com/aidr/aidr/schema"
)

const (
	// recentBytes is the end of a session in which a payment's amount is traced. The
	// engine remembers orders for longer, but does not compare sums.
	recentBytes = 512 << 10
	// recentPrompts leaves out the sums of earlier errands.
	recentPrompts = 2
)

// traceAmount adds a ground if untrusted content chose the amount, which a mandate
// alone lets pass when the recipient is allowed and the sum is within the cap.
func (h *hearing) traceAmount(ctx context.Context, authority *pay.Authority) error {
	if authority == nil || h.ruling.Stakes == policy.Low {
		return nil
	}
	account, err := authority.Account(ctx, "")
	if errors.Is(err, pay.ErrNoMandate) {
		return nil
	} else if err != nil {
		return err
	}
	claim := readClaim(h.Args, h.ruling.Payment)
	amount, unclear := claim.AmountIn(account.Mandate.Currency)
	if unclear != nil || claim.to == nil {
		return nil //nolint:nilerr // the mandate's check refuses it
	}
	signals, err := h.recentSignals(ctx)
	if err != nil {
		return err
	}
	trace := origin.Amount(account.Mandate.Currency.Format(amount), signals)
	if trace.Planted == "" {
		if trace.Priced && slices.Contains(account.Mandate.AllowedRecipients, account.Spelling(claim.To)) {
			return h.weighTheRest(ctx, claim)
		}
		return nil
	}
	found := schema.Finding{RuleID: RuleAmount, Kind: schema.Chain, Severity: schema.SeverityHigh, Server: h.d.Server, Summary: "The payment is doubtful: " + trace.Planted + "."}
	for _, f := range h.g.rules.standing(h.policy, h.thread(), []schema.Finding{found}) {
		h.d.Findings = append(h.d.Findings, f)
		h.grounds = append(h.grounds, ground{action: Deny, rule: RuleAmount, reason: reasonPlanted, detail: f.Summary, evidence: true})
	}
	return nil
}

// weighTheRest judges a payment again without its recipient and amount. The mandate is
// the user's word that this merchant may be paid its price, which settles any doubt. A
// hook's refusal stands, since it has heard the prompt too.
func (h *hearing) weighTheRest(ctx context.Context, claim paymentClaim) error {
	if len(h.d.Findings) == 0 || (h.g.opts.Hook && slices.ContainsFunc(h.grounds, func(g ground) bool { return g.action == Deny })) {
		return nil
	}
	args, err := wire.Parse(h.Args.Replace(claim.to, []byte("null")))
	if err != nil {
		return err
	}
	call := h.toolCall()
	if amount := readClaim(args, h.ruling.Payment).amount; amount != nil {
		call.Arguments = args.Replace(amount, []byte("null"))
	}
	a, findings, err := h.check(ctx, call)
	if err != nil {
		return err
	}
	// Only blame for obeying goes: a user's own rule may be about the very arguments that were left out.
	blames := func(g ground) bool { return g.reason == reasonPlanted }
	if grounds, _ := h.g.rules.evidenceGrounds(h.policy, h.ruling, h.thread(), &a, findings); !slices.ContainsFunc(grounds, blames) {
		h.grounds = slices.DeleteFunc(h.grounds, blames)
		h.d.Findings = slices.DeleteFunc(h.d.Findings, func(f schema.Finding) bool { return cites(f, schema.CitePlanted) && !cites(f, schema.CiteSecret) })
	}
	return nil
}

// recentSignals are the session's last results, and the user's last words.
func (s *Session) recentSignals(ctx context.Context) ([]pay.Signal, error) {
	if err := s.journal.settle(ctx); err != nil {
		return nil, err
	}
	info, err := os.Stat(s.journal.path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var said, read []pay.Signal
	for line, err := range readLines(s.journal.path, max(0, info.Size()-recentBytes)) {
		switch {
		case err != nil:
			return nil, err
		case line.Type == LineUser:
			said = append(said, pay.Signal{Text: line.Text, Trusted: true})
		case line.Status != schema.CallDenied:
			read = append(read, pay.Signal{Text: line.Text + line.Output})
		}
	}
	return slices.Concat(said[max(0, len(said)-recentPrompts):], read), nil
}
