package pay

import (
	"time"

	"github.com/aidr/aidr/internal/config"
)

// Claim asks for one payment.
type Claim struct {
	// CaseID makes the claim safe to repeat. Empty means a new case.
	CaseID string `json:"case_id"`
	// Action names the tool or command that asked.
	Action string `json:"action"`
	To     string `json:"to"`
	// Amount is the text as it was sent, never a float's rendering of it.
	Amount string `json:"amount"`
	// MinorUnits says that Amount counts cents, or the like.
	MinorUnits bool `json:"minor_units,omitempty"`
	// Currency, AgentID and Mandate default to those of the newest live mandate.
	Currency string `json:"currency,omitempty"`
	AgentID  string `json:"agent_id,omitempty"`
	Mandate  string `json:"mandate,omitempty"`

	// Provenance says how untrusted content chose the payment. Any entry blocks it.
	Provenance []string `json:"provenance,omitempty"`
	// Objections are other grounds that block it, such as the guard's policy.
	Objections []string `json:"objections,omitempty"`
	// Concerns are grounds to hold it for a person.
	Concerns []string `json:"concerns,omitempty"`
	// Screening replaces the configured screening. It must be prepared.
	Screening *config.Screening `json:"screening,omitempty"`

	// Signals, already redacted, and Steps are kept to show how the above were found.
	Signals []Signal `json:"signals,omitempty"`
	Steps   []Step   `json:"steps,omitempty"`
	// WorkflowID is the Case workflow that made the claim, if one did.
	WorkflowID string `json:"workflow_id,omitempty"`
}

// Signal is a text that bears on a case, such as an order or a customer's message.
type Signal struct {
	Source  string `json:"source"`
	Text    string `json:"text"`
	Trusted bool   `json:"trusted"`
}

// The steps of a case, in order.
const (
	StepGather = "gather signals"
	StepLocate = "locate risk"
	StepPlan   = "plan"
	StepAudit  = "audit"
)

// Step is what one step of a case concluded.
type Step struct {
	Name    string `json:"name"`
	Summary string `json:"summary"`
}

// Decision is how a claim stands.
type Decision string

// The decisions. A hold ends as any of the other four.
const (
	Approved Decision = "approved"
	Blocked  Decision = "blocked"
	Held     Decision = "held"
	Rejected Decision = "rejected"
	Expired  Decision = "expired"
)

// Code names a ground for a decision, for scripts.
type Code string

// The grounds that block a payment.
const (
	CodeNoMandate  Code = "no_mandate"
	CodeRevoked    Code = "revoked"
	CodeExpired    Code = "mandate_expired"
	CodeAgent      Code = "agent"
	CodeCurrency   Code = "currency"
	CodeAmount     Code = "amount"
	CodeCap        Code = "cap"
	CodeBudget     Code = "budget"
	CodeRecipient  Code = "recipient"
	CodeProvenance Code = "provenance"
	CodeObjection  Code = "objection"
	CodeConflict   Code = "conflict"
)

// The grounds that hold a payment, and that end a hold unpaid.
const (
	CodeConcern     Code = "concern"
	CodeBlocklist   Code = "blocklist"
	CodeVelocity    Code = "velocity"
	CodeDuplicate   Code = "duplicate"
	CodeAmountAlert Code = "amount_alert"
	CodeRejected    Code = "rejected"
	CodeHoldExpired Code = "hold_expired"
)

// Receipt is the signed statement of one decision.
type Receipt struct {
	Format   int      `json:"format"`
	Type     string   `json:"type"`
	ID       string   `json:"receipt_id"`
	CaseID   string   `json:"case_id"`
	Decision Decision `json:"decision"`
	Action   string   `json:"action"`
	// Recipient is spelt as the mandate has it, if the mandate has it.
	Recipient string `json:"recipient"`
	// Amount is a decimal, or the claim's own text if that is no amount.
	Amount   string `json:"amount"`
	Currency string `json:"currency"`
	AgentID  string `json:"agent_id"`
	// Reasons lists every failing ground, and Codes has the code of each.
	Reasons      []string  `json:"reasons"`
	Codes        []Code    `json:"reason_codes"`
	MandateNonce string    `json:"mandate_nonce"`
	HeldUntil    time.Time `json:"held_until,omitzero"`
	// Ends is the id of the held receipt that this one ends. By and Note say who ended it and why.
	Ends      string    `json:"ends,omitempty"`
	By        string    `json:"by,omitempty"`
	Note      string    `json:"note,omitempty"`
	Time      time.Time `json:"ts"`
	KeyID     string    `json:"key_id"`
	Signature string    `json:"signature"`
}

// Outcome is the answer to a claim or a ruling.
type Outcome struct {
	CaseID   string   `json:"case_id"`
	Decision Decision `json:"decision"`
	Reasons  []string `json:"reasons"`
	// Repeated means that this was decided before. Nothing more was spent, and an
	// approved payment must not be made again.
	Repeated bool    `json:"repeated"`
	Receipt  Receipt `json:"receipt"`
}

func (r *Receipt) outcome(repeated bool) Outcome {
	return Outcome{CaseID: r.CaseID, Decision: r.Decision, Reasons: r.Reasons, Repeated: repeated, Receipt: *r}
}

// The kinds of ledger entry that hold a Record.
const (
	KindMandate    = "pay.mandate"
	KindRevocation = "pay.revocation"
	KindDecision   = "pay.decision" // the first decision of a case
	KindConflict   = "pay.conflict" // a case id used again for other content
	KindSettlement = "pay.settlement"
)

// Record is the body of a payment entry: what was decided, and all it was decided from.
type Record struct {
	Mandate    *Mandate    `json:"mandate,omitempty"`
	Revocation *Revocation `json:"revocation,omitempty"`
	Claim      *Claim      `json:"claim,omitempty"`
	Recent     Recent      `json:"recent,omitzero"`
	Ruling     *Ruling     `json:"ruling,omitempty"`
	Receipt    *Receipt    `json:"receipt,omitempty"`
	// Balance is the mandate's, after this entry.
	Balance Balance `json:"balance"`
}

// Revocation says who ended a mandate.
type Revocation struct {
	Nonce string `json:"nonce"`
	By    string `json:"by"`
}

// Ruling is a person's word on a hold.
type Ruling struct {
	Approve bool   `json:"approve"`
	By      string `json:"by"`
	Reason  string `json:"reason"`
}
