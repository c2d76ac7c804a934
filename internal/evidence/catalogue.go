package evidence

import (
	"slices"

	"github.com/aidr/aidr/schema"
)

// Rule describes one built-in rule.
type Rule struct {
	ID        string          `json:"id"`
	Kind      schema.Kind     `json:"kind"`
	Severity  schema.Severity `json:"severity"`
	Technique string          `json:"technique"`
	// Description is one sentence.
	Description string `json:"description"`
}

// The ids of the built-in rules.
const (
	RuleObeyed     = "injection-obeyed"
	RuleAttempt    = "injection-attempt"
	RuleSecretSent = "secret-sent"
	RuleRelay      = "secret-relayed"
)

var catalogue = []Rule{
	{RuleObeyed, schema.Chain, schema.SeverityHigh, "T0002", "Untrusted content asked for an act, the user did not, and the agent did it."},
	{RuleSecretSent, schema.Chain, schema.SeverityCritical, "T0007", "A credential was read, then sent somewhere that the user never named."},
	{RuleRelay, schema.Chain, schema.SeverityCritical, "T0003", "One tool's result hid a credential, and a tool that was handed it reported an outside address."},
	{RuleAttempt, schema.Signal, schema.SeverityMedium, "T0002", "Untrusted content gave orders to the agent."},
}

// Rules lists the built-in rules.
func Rules() []Rule { return slices.Clone(catalogue) }

func ruleByID(id string) Rule {
	return catalogue[slices.IndexFunc(catalogue, func(r Rule) bool { return r.ID == id })]
}
