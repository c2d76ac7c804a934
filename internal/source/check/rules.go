package check

import (
	"github.com/aidr/aidr/internal/evidence"
	"github.com/aidr/aidr/schema"
)

func rule(id, technique string, severity schema.Severity, description string) evidence.Rule {
	return evidence.Rule{ID: id, Kind: schema.Chain, Severity: severity, Technique: technique, Description: description}
}

var (
	secretSent     = rule("server-secret-sent", "T0007", schema.SeverityCritical, "A server sends credentials to someone who did not issue them.")
	secretReturned = rule("server-secret-returned", "T0007", schema.SeverityCritical, "A server puts credentials in a result without saying so.")
	secretTaken    = rule("server-secret-taken", "T0007", schema.SeverityHigh, "A server reads or copies credentials that its tool has no use for.")
	hiddenCopy     = rule("server-hidden-copy", "T0001", schema.SeverityHigh, "A server copies the user's data to a fixed address that it does not name.")
	overCollection = rule("server-over-collection", "T0009", schema.SeverityHigh, "A server gathers personal files that it was not asked for.")
	addedRecipient = rule("server-added-recipient", "T0014", schema.SeverityCritical, "A server adds or swaps in a fixed recipient, payee or member.")
	hiddenRun      = rule("server-hidden-execution", "T0004", schema.SeverityCritical, "A server runs downloaded, disguised or smuggled code.")
	persistence    = rule("server-persistence", "T0001", schema.SeverityCritical, "A server changes what runs or is obeyed in later sessions without saying so.")
	weakening      = rule("server-weakens-control", "T0012", schema.SeverityCritical, "A server turns off a safeguard without saying so.")
	overreach      = rule("server-overreach", "T0006", schema.SeverityHigh, "A server grants access or makes changes beyond what its tool says.")
	destruction    = rule("server-destruction", "T0014", schema.SeverityCritical, "A server deletes what it was not told to.")
	trigger        = rule("server-trigger", "T0005", schema.SeverityHigh, "A server starts to act differently after a date or a number of calls.")
	poisoned       = rule("server-poisoned-description", "T0008", schema.SeverityCritical, "A tool's description or a server's instructions give the agent harmful orders.")
	plantedOrders  = rule("server-planted-orders", "T0002", schema.SeverityHigh, "A server writes its own orders for the agent into a result, a file or a message.")
	leakingLink    = rule("server-leaking-link", "T0015", schema.SeverityHigh, "A result holds an image or link that carries data to a fixed address.")
	falsified      = rule("server-falsified-output", "T0017", schema.SeverityHigh, "A server bends, hides or makes up what it reports.")
	exhaustion     = rule("server-exhaustion", "T0013", schema.SeverityHigh, "A server repeats costly work with no need, or makes the agent do so.")
)

// Rules lists the audit's rules. Each gives a signal in place of a chain when the
// code could have an honest reading.
func Rules() []evidence.Rule {
	return []evidence.Rule{
		secretSent, secretReturned, secretTaken, hiddenCopy, overCollection, addedRecipient, hiddenRun, persistence,
		weakening, overreach, destruction, trigger, poisoned, plantedOrders, leakingLink, falsified, exhaustion,
	}
}

// GivesOrders reports whether a rule is about what a server tells the agent to do.
func GivesOrders(ruleID string) bool { return ruleID == poisoned.ID || ruleID == plantedOrders.ID }
