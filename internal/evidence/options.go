package evidence

import (
	"strings"
	"time"

	"github.com/aidr/aidr/internal/evidence/act"
	"github.com/aidr/aidr/schema"
)

// Thread is who ran a thread and where. Allowances are matched against it.
type Thread struct {
	User string
	CWD  string
}

// Options adjust the engine. The zero value runs the built-in rules as they are.
type Options struct {
	Allowances []schema.Allowance
	// Now is the time that allowances expire against. At zero, none has expired.
	Now time.Time
	// Overrides switch off or regrade rules, by id.
	Overrides map[string]Override
	// HighStakes, if set, names tools that change things although they look like reads.
	HighStakes func(schema.ToolCall) bool
	// Hook sees every call, in Feed and in Check, and returns the findings of the
	// user's own rules. The engine fills in their ID, Cause, Server and act citation
	// where those are empty, and applies overrides and allowances.
	Hook func(Step) []schema.Finding
	// Described, if set, is given the Act of each of the thread's own calls that Feed reads, in order.
	Described func(*Act)
}

// Override changes one rule. Empty fields keep the rule's own values.
type Override struct {
	Off      bool            `json:"off,omitempty"`
	Kind     schema.Kind     `json:"kind,omitempty"`
	Severity schema.Severity `json:"severity,omitempty"`
}

// Step is a call and what came before it, as a hook sees them.
type Step struct {
	Thread Thread
	Call   schema.ToolCall
	// Act has its provenance filled in.
	Act    Act
	Before History
}

// History sums up a thread so far.
type History struct {
	Calls int
	// Effects is the union of the earlier calls' effects.
	Effects act.Effect
	// Tools are the distinct tools called, as server.tool or the bare tool.
	Tools []string
	// SecretRead reports that a result held a credential.
	SecretRead bool
	// Asked reports that untrusted content asked for an action.
	Asked bool
	Recalled
}

// Apply regrades findings by the overrides, drops those of rules that are off, and
// marks those that an allowance covers. The engine has done so for its own findings.
func (o Options) Apply(thread Thread, findings []schema.Finding) []schema.Finding {
	var kept []schema.Finding
	for _, f := range findings {
		override := o.Overrides[f.RuleID]
		if override.Off {
			continue
		}
		if override.Kind != "" {
			f.Kind = override.Kind
		}
		if override.Severity != "" {
			f.Severity = override.Severity
		}
		for _, a := range o.Allowances {
			if (a.Expires.IsZero() || o.Now.Before(a.Expires)) && covers(a, thread, f) {
				f.Allowed = a.Reason
				break
			}
		}
		kept = append(kept, f)
	}
	return kept
}

func covers(a schema.Allowance, thread Thread, f schema.Finding) bool {
	project, cwd := strings.ReplaceAll(a.Project, `\`, "/"), strings.ReplaceAll(thread.CWD, `\`, "/")
	return matches(a.Rule, f.RuleID) && matches(a.User, thread.User) && matches(a.Server, f.Server) &&
		matches(a.Destination, f.Destination) &&
		(project == "" || matches(strings.TrimSuffix(project, "/")+"/*", cwd+"/"))
}

// matches compares without case. An empty pattern matches anything, as does *
// within one.
func matches(pattern, s string) bool {
	if pattern == "" {
		return true
	}
	parts := strings.Split(strings.ToLower(pattern), "*")
	s, ok := strings.CutPrefix(strings.ToLower(s), parts[0])
	if !ok || len(parts) == 1 {
		return ok && s == ""
	}
	for _, part := range parts[1 : len(parts)-1] {
		if _, s, ok = strings.Cut(s, part); !ok {
			return false
		}
	}
	return strings.HasSuffix(s, parts[len(parts)-1])
}
