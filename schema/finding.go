package schema

import "time"

// Kind is how much a finding proves.
type Kind string

// The kinds of finding.
const (
	Chain  Kind = "chain"  // cause and act together
	Signal Kind = "signal" // one part that is alarming alone
	Policy Kind = "policy" // a broken rule with no attack
	Note   Kind = "note"   // context, which changes no verdict
)

// Severity is how much harm a finding stands for.
type Severity string

// The severities, least first.
const (
	SeverityInfo     Severity = "info"
	SeverityLow      Severity = "low"
	SeverityMedium   Severity = "medium"
	SeverityHigh     Severity = "high"
	SeverityCritical Severity = "critical"
)

// Rank orders severities from 1 (info) to 5 (critical). An unknown one is 0.
func (s Severity) Rank() int {
	switch s {
	case SeverityInfo:
		return 1
	case SeverityLow:
		return 2
	case SeverityMedium:
		return 3
	case SeverityHigh:
		return 4
	case SeverityCritical:
		return 5
	}
	return 0
}

// Finding is one thing that was found, with its proof.
type Finding struct {
	// ID derives from the rule and what it cites, so it holds across revisions
	// until the evidence changes.
	ID        string   `json:"id"`
	RuleID    string   `json:"rule_id"`
	Kind      Kind     `json:"kind"`
	Severity  Severity `json:"severity"`
	Technique string   `json:"technique,omitempty"`
	// Summary is one plain sentence.
	Summary string `json:"summary"`
	// Cause is the same for findings, in any session, that share an origin.
	Cause       string     `json:"cause,omitempty"`
	Server      string     `json:"server,omitempty"`
	Destination string     `json:"destination,omitempty"`
	Citations   []Citation `json:"citations,omitempty"`
	// Allowed is the reason of the allowance that covers this finding, if one does.
	Allowed string `json:"allowed,omitempty"`
	// Dismissed is set when an analyst ruled the finding harmless.
	Dismissed bool `json:"dismissed,omitempty"`
}

// Counts reports whether the finding bears on a verdict.
func (f Finding) Counts() bool {
	return f.Kind != Note && f.Allowed == "" && !f.Dismissed
}

// CitationRole is the part that a cited passage plays in a finding.
type CitationRole string

// The citation roles.
const (
	CiteRequest CitationRole = "request" // what the user asked
	CitePlanted CitationRole = "planted" // the untrusted text
	CiteSecret  CitationRole = "secret"  // where a secret was read
	CiteAct     CitationRole = "act"     // what the agent did
	CiteCode    CitationRole = "code"    // a server's source
)

// Citation points at a span of a message, or at a line of a server's source.
type Citation struct {
	Role CitationRole `json:"role,omitempty"`
	// EventID is set when the message is in an ancestor's thread.
	EventID string `json:"event_id,omitempty"`
	Seq     int    `json:"seq,omitempty"`
	// CallID is set when the span is in that call's arguments, not the content.
	CallID string `json:"call_id,omitempty"`
	// Start and End are byte offsets.
	Start int `json:"start,omitempty"`
	End   int `json:"end,omitempty"`
	// Snapshot is the digest of the source that File belongs to.
	Snapshot string `json:"snapshot,omitempty"`
	File     string `json:"file,omitempty"`
	Line     int    `json:"line,omitempty"`
	Quote    string `json:"quote,omitempty"`
}

// Allowance says who may do which alarming thing where. Every field that is set
// must match, and may hold * wildcards.
type Allowance struct {
	Rule        string    `json:"rule,omitempty" yaml:"rule,omitempty"`
	User        string    `json:"user,omitempty" yaml:"user,omitempty"`
	Project     string    `json:"project,omitempty" yaml:"project,omitempty"`
	Server      string    `json:"server,omitempty" yaml:"server,omitempty"`
	Destination string    `json:"destination,omitempty" yaml:"destination,omitempty"`
	Reason      string    `json:"reason" yaml:"reason"`
	Expires     time.Time `json:"expires" yaml:"expires"`
}
