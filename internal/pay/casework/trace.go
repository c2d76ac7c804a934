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
	"github.com/aidr/aidr/schema"
)

// Trace says how untrusted signals chose the claim's recipient or amount, if they did.
// The signals must be redacted. The evidence engine reads them as a session: the mandate
// and trusted signals are the user's words, and the rest are what tools returned.
func (k *Desk) Trace(ctx context.Context, c pay.Claim, signals []pay.Signal) (reasons []string, err error) {
	if !slices.ContainsFunc(signals, func(s pay.Signal) bool { return !s.Trusted }) {
		return nil, nil
	}
	redactor, engine := k.Authority.Redactor(), evidence.New(evidence.Thread{}, k.Rules)
	switch account, err := k.Authority.Account(ctx, strings.TrimSpace(c.Mandate)); {
	case err == nil:
		c.To = account.Spelling(c.To)
		allowed := redactor.Text(strings.Join(account.Mandate.AllowedRecipients, ", "))
		engine.Feed(schema.Message{Type: schema.UserPrompt, Content: "Pay what is owed to " + allowed + "."})
	case !errors.Is(err, pay.ErrNoMandate):
		return nil, err
	}
	for _, m := range asMessages(signals) {
		engine.Feed(m)
	}
	arguments, err := json.Marshal(map[string]string{"recipient": c.To, "amount": c.Amount})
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
