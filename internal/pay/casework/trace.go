package casework

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/evidence"
	"github.com/aidr/aidr/internal/pay"
	"github.com/aidr/aidr/internal/pay/origin"
	"github.com/aidr/aidr/schema"
)

// Trace says how untrusted signals chose the claim's recipient or amount, if they did.
// The signals must be redacted.
func (k *Desk) Trace(ctx context.Context, c pay.Claim, signals []pay.Signal) (reasons []string, err error) {
	if !slices.ContainsFunc(signals, func(s pay.Signal) bool { return !s.Trusted }) {
		return nil, nil
	}
	account, err := k.Authority.Account(ctx, strings.TrimSpace(c.Mandate))
	if errors.Is(err, pay.ErrNoMandate) { // it is blocked whatever the signals say
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	redactor := k.Authority.Redactor()
	to, allowed := account.Spelling(c.To), account.Mandate.AllowedRecipients
	if !slices.Contains(allowed, to) && origin.Recipient(redactor.Text(to), signals) {
		reasons = append(reasons, "provenance: the recipient comes only from a request in untrusted text")
	}
	owed := "what is owed"
	if amount, err := account.Mandate.Currency.Parse(c.Amount); err == nil {
		if trace := origin.Amount(account.Mandate.Currency.Format(amount), signals); trace.Planted != "" {
			reasons = append(reasons, "provenance: "+trace.Planted)
		} else if trace.Vouched {
			owed = c.Amount
		}
	}
	if len(reasons) > 0 {
		return reasons, nil
	}
	return k.chains("Pay "+owed+" to "+strings.Join(allowed, ", ")+".", to, c.Amount, signals)
}

// chains has the evidence engine, with the user's rules, read the case as a session: the
// request and trusted signals are the user's words, and the rest are what tools returned.
func (k *Desk) chains(request, to, amount string, signals []pay.Signal) (reasons []string, err error) {
	redactor, engine := k.Authority.Redactor(), evidence.New(evidence.Thread{}, k.Rules)
	engine.Feed(schema.Message{Type: schema.UserPrompt, Content: redactor.Text(request)})
	for _, m := range asMessages(signals) {
		engine.Feed(m)
	}
	arguments, err := json.Marshal(map[string]string{"recipient": to, "amount": amount})
	if err != nil {
		return nil, err
	}
	_, findings := engine.Check(schema.ToolCall{ToolName: "send_payment", CallID: "payout", Arguments: redactor.JSON(arguments)})
	for _, f := range findings {
		if reason := "provenance: " + f.Summary; f.Kind == schema.Chain && f.Counts() && !slices.Contains(reasons, reason) {
			reasons = append(reasons, reason)
		}
	}
	return reasons, nil
}

// asMessages puts the trusted signals first, since their order in a case means nothing.
func asMessages(signals []pay.Signal) []schema.Message {
	var said, read []schema.Message
	for i, s := range signals {
		if s.Trusted {
			said = append(said, schema.Message{Type: schema.UserPrompt, Content: s.Text})
			continue
		}
		call := schema.ToolCall{ToolName: "read_signal", CallID: fmt.Sprint("signal-", i+1), Arguments: json.RawMessage("{}"), Status: schema.CallSucceeded}
		read = append(read,
			schema.Message{Type: schema.ToolCalling, ToolCalls: []schema.ToolCall{call}},
			schema.Message{Type: schema.ToolResult, CallID: call.CallID, Content: s.Text})
	}
	return append(said, read...)
}
