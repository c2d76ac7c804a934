package schema

import "time"

// Messages of the Case workflow.
const (
	// UpdateDecision returns the CaseStatus as soon as there is a decision, even a hold.
	UpdateDecision = "decision"
	// SignalSettled says that a person has ended the hold. It carries no authority:
	// the workflow reads the ruling from the ledger.
	SignalSettled = "settled"
)

// CaseQueue is the task queue of the host whose ledger has this key.
func CaseQueue(keyID string) string { return "aidr-cases-" + keyID }

// CaseInput starts a Case workflow.
type CaseInput struct {
	CaseID string `json:"case_id"`
	// Dossier is the stored claim, with its redacted signals.
	Dossier Ref `json:"dossier"`
	// Rules are the user's, as in Settings.
	Rules Ref `json:"rules,omitempty"`
	// Model, if set, reviews the case. It can only make the outcome stricter.
	Model *Model `json:"model,omitempty"`
}

// CaseStatus is how a case stands.
type CaseStatus struct {
	// Decision is "approved", "blocked", "held", "rejected" or "expired".
	Decision string `json:"decision"`
	// Repeated means that an earlier submission of the case decided it.
	Repeated  bool      `json:"repeated,omitempty"`
	HeldUntil time.Time `json:"held_until,omitzero"`
	// Outcome is the stored reasons and receipt.
	Outcome Ref `json:"outcome"`
}
