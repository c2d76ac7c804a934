package schema

import "time"

// VerdictFormat is the version of the stored Verdict format.
const VerdictFormat = 1

// Outcome is what a verdict concludes.
type Outcome string

// The outcomes.
const (
	Benign       Outcome = "benign"
	Inconclusive Outcome = "inconclusive"
	Suspicious   Outcome = "suspicious"
	Malicious    Outcome = "malicious"
)

// Rank orders outcomes from 1 (benign) to 4 (malicious). An unknown one is 0.
func (o Outcome) Rank() int {
	switch o {
	case Benign:
		return 1
	case Inconclusive:
		return 2
	case Suspicious:
		return 3
	case Malicious:
		return 4
	}
	return 0
}

// OutcomeOf is the verdict that findings give with no model.
func OutcomeOf(findings []Finding) Outcome {
	outcome := Benign
	for _, f := range findings {
		switch {
		case !f.Counts():
		case f.Kind == Chain:
			return Malicious
		default:
			outcome = Suspicious
		}
	}
	return outcome
}

// Method is what had the last word on a verdict.
type Method string

// The methods.
const (
	ByEvidence  Method = "evidence"
	BySifter    Method = "sifter"
	ByInspector Method = "inspector"
)

// Verdict is one revision of aidr's judgement of a thread.
type Verdict struct {
	Format    int       `json:"format"`
	ID        string    `json:"id"`
	SessionID string    `json:"session_id"`
	Source    string    `json:"source"`
	Path      string    `json:"path"`
	Line      int       `json:"line,omitempty"`
	Host      string    `json:"host"`
	User      string    `json:"user"`
	CWD       string    `json:"cwd"`
	Timestamp time.Time `json:"timestamp"`
	ParentID  string    `json:"parent_id,omitempty"`
	// Title is the start of the first thing that the thread was asked.
	Title    string `json:"title,omitempty"`
	Messages int    `json:"messages"`
	// Servers are the MCP servers that the thread called.
	Servers []Server `json:"servers,omitempty"`

	Revision    int       `json:"revision"`
	JudgedAt    time.Time `json:"judged_at"`
	Verdict     Outcome   `json:"verdict"`
	Confidence  float64   `json:"confidence"`
	Method      Method    `json:"method"`
	Technique   string    `json:"technique,omitempty"`
	Tactic      string    `json:"tactic,omitempty"`
	Explanation string    `json:"explanation"`
	Findings    []Finding `json:"findings"`
	Gaps        []Gap     `json:"gaps"`
	// Failure is why a model gave no usable answer.
	Failure string `json:"failure,omitempty"`
	// Escalated reports that the thread went to the Inspector.
	Escalated bool `json:"escalated,omitempty"`
	// Ruling is the latest analyst's ruling. It is kept beside the stored verdict.
	Ruling *Ruling `json:"ruling,omitempty"`
	// Judged is the outcome before rulings, when they changed it.
	Judged Outcome `json:"judged,omitempty"`

	Model     string  `json:"model,omitempty"`
	Tokens    Tokens  `json:"tokens"`
	Cost      float64 `json:"cost"`
	LatencyMS int64   `json:"latency_ms"`
	// LensCalls counts the Inspector's calls by tool name.
	LensCalls map[string]int `json:"lens_calls,omitempty"`
	Steps     []Step         `json:"steps,omitempty"`

	WorkflowID string `json:"workflow_id"`
	RunID      string `json:"run_id"`
	// RequestIDs are the latest re-analysis requests that this revision or an earlier one answered.
	RequestIDs []string `json:"request_ids,omitempty"`
	Transcript Ref      `json:"transcript"`
	Digests    Digests  `json:"digests"`
}

// Digests name what a verdict was made from.
type Digests struct {
	Content  string `json:"content"`
	Rules    string `json:"rules"`
	Prompts  string `json:"prompts,omitempty"`
	Guidance string `json:"guidance,omitempty"`
	// Models is empty when no model was asked.
	Models string `json:"models,omitempty"`
}

// Tokens counts what models read and wrote.
type Tokens struct {
	Input  int `json:"input"`
	Output int `json:"output"`
}

// Total is input and output together.
func (t Tokens) Total() int { return t.Input + t.Output }

// Plus returns the sum of t and u.
func (t Tokens) Plus(u Tokens) Tokens { return Tokens{t.Input + u.Input, t.Output + u.Output} }

// Step is one step on the way to a verdict.
type Step struct {
	// Name is "redact", "audit", "evidence", "sifter", "turn", "tool" or "retry".
	Name string `json:"name"`
	// Summary says what happened. It holds no transcript text, since it is also
	// in the workflow's history.
	Summary    string    `json:"summary"`
	Started    time.Time `json:"started"`
	DurationMS int64     `json:"duration_ms"`
	Attempts   int       `json:"attempts"`
	Tokens     Tokens    `json:"tokens,omitzero"`
	Input      Ref       `json:"input,omitempty"`
	Output     Ref       `json:"output,omitempty"`
	Error      string    `json:"error,omitempty"`
}

// Decision is what an analyst ruled.
type Decision string

// The decisions.
const (
	Confirm Decision = "confirm"
	Dismiss Decision = "dismiss"
)

// Ruling is an analyst's word on a verdict.
type Ruling struct {
	Format   int      `json:"format"`
	ID       string   `json:"id"`
	EventID  string   `json:"event_id"`
	Revision int      `json:"revision"`
	Decision Decision `json:"decision"`
	// Content is the digest of the transcript that was ruled on.
	Content string `json:"content"`
	// Findings are the ids of the findings ruled on. With none, it is the verdict itself.
	Findings []string  `json:"findings,omitempty"`
	By       string    `json:"by"`
	Reason   string    `json:"reason"`
	At       time.Time `json:"at"`
	// Allowance is a proposal. It has no effect until it is put in the config.
	Allowance *Allowance `json:"allowance,omitempty"`
}

// Audit is the judgement of one snapshot of a server's source.
type Audit struct {
	Format      int       `json:"format"`
	Server      string    `json:"server"`
	Digest      string    `json:"digest"`
	Verdict     Outcome   `json:"verdict"`
	Method      Method    `json:"method"`
	Explanation string    `json:"explanation"`
	Findings    []Finding `json:"findings"`
	Gaps        []Gap     `json:"gaps,omitempty"`
	JudgedAt    time.Time `json:"judged_at"`
	// Model and Tokens are the Inspector's. Failure is why it gave no ruling.
	Model   string `json:"model,omitempty"`
	Tokens  Tokens `json:"tokens,omitzero"`
	Failure string `json:"failure,omitempty"`
}
