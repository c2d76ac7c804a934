// Package policy reads the guard's policy file: which tools may run, with which
// arguments and how often, and how much evidence it takes to stop something.
package policy

import (
	"cmp"
	_ "embed" // for the starter policy
	"maps"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/guard/wire"
	"github.com/aidr/aidr/schema"
)

// Version is the newest policy format.
const Version = 1

// Starter is a commented policy for a user to begin from.
//
//go:embed starter.yaml
var Starter string

// Action is what a policy says about a call.
type Action string

// The actions, most lenient first.
const (
	Allow Action = "allow"
	Ask   Action = "ask"
	Deny  Action = "deny"
)

// Stakes overrides the engine's view of whether a tool can do harm.
type Stakes string

// The stakes. Empty leaves it to the engine.
const (
	High Stakes = "high"
	Low  Stakes = "low"
)

// Policy is one policy file. Get one from Parse or Default.
type Policy struct {
	Version int `yaml:"version"`
	// Default is the action for a tool with no entry. DefaultAllow is its older spelling.
	Default      Action             `yaml:"default"`
	DefaultAllow *bool              `yaml:"default_allow"`
	Tools        map[string]*Tool   `yaml:"tools"`
	Thresholds   Thresholds         `yaml:"thresholds"`
	PinTools     *bool              `yaml:"pin_tools"`
	Allowances   []schema.Allowance `yaml:"allowances"`
}

// Tool is the entry for the tools that one name or wildcard matches.
type Tool struct {
	Action Action `yaml:"action"`
	// Allow is the older spelling of Action.
	Allow             *bool                `yaml:"allow"`
	DenyArgs          map[string][]Pattern `yaml:"deny_arg_patterns"`
	AskArgs           map[string][]Pattern `yaml:"ask_arg_patterns"`
	MaxCallsPerMinute *int                 `yaml:"max_calls_per_minute"`
	Stakes            Stakes               `yaml:"stakes"`
	Payment           *Payment             `yaml:"payment"`
}

// Payment says where a payment tool keeps each part of a payment. Each is the
// name of an argument, with dots for nested ones.
type Payment struct {
	To       string `yaml:"to"`
	Amount   string `yaml:"amount"`
	Currency string `yaml:"currency"`
	// MinorUnits says that the amount counts cents, or the like.
	MinorUnits bool `yaml:"minor_units"`
	// Off says that the tool is not a payment, whatever it looks like.
	Off bool `yaml:"off"`
}

// Thresholds are the least severities at which the guard acts, or "never".
type Thresholds struct {
	// Withhold applies to text on its way to the model.
	Withhold Threshold `yaml:"withhold"`
	// Deny applies to a call with a chain of evidence against it, or a broken rule.
	Deny Threshold `yaml:"deny"`
	// Ask applies to any other finding against a call.
	Ask Threshold `yaml:"ask"`
}

// Threshold is a severity, or Never.
type Threshold schema.Severity

// Never switches a threshold off.
const Never Threshold = "never"

// Met reports whether s reaches the threshold.
func (t Threshold) Met(s schema.Severity) bool {
	return t != Never && s.Rank() >= schema.Severity(t).Rank()
}

// Ruling is what a policy says about one call.
type Ruling struct {
	Action Action
	// Rule is the key that decided a refusal or a question, such as "tools.rm.action".
	Rule string
	// Reason repeats none of the call's values.
	Reason string
	// PerMinute is the rate limit, or negative for none.
	PerMinute int
	Stakes    Stakes
	Payment   *Payment
}

// Default is the policy of a user who has written none.
func Default() *Policy {
	p := new(Policy)
	p.fillDefaults()
	return p
}

// Pins reports whether tool definitions are pinned.
func (p *Policy) Pins() bool { return p.PinTools == nil || *p.PinTools }

// Rule applies the policy to a call. The argument patterns of every entry that matches apply.
func (p *Policy) Rule(server, tool string, args *wire.Value) Ruling {
	r := p.Entry(server, tool)
	for _, name := range p.matching(server, tool) {
		r.tighten(Deny, "tools."+name+".deny_arg_patterns", p.Tools[name].DenyArgs, args)
		r.tighten(Ask, "tools."+name+".ask_arg_patterns", p.Tools[name].AskArgs, args)
	}
	return r
}

// Entry is what the policy says of a tool, whatever its arguments. Of the entries
// that match, the most specific that sets a field decides it.
func (p *Policy) Entry(server, tool string) Ruling {
	r := Ruling{Action: p.Default, Rule: "default", Reason: "the policy has no entry for this tool", PerMinute: -1}
	names := p.matching(server, tool)
	if len(names) > 0 && names[len(names)-1] != "*" {
		r.Action = Allow
	}
	for _, name := range names {
		t := p.Tools[name]
		if t.Action != "" {
			r.Action, r.Rule, r.Reason = t.Action, "tools."+name, "the policy restricts this tool"
		}
		if t.MaxCallsPerMinute != nil {
			r.PerMinute = *t.MaxCallsPerMinute
		}
		r.Stakes, r.Payment = cmp.Or(t.Stakes, r.Stakes), cmp.Or(t.Payment, r.Payment)
	}
	return r
}

// Pays reports whether the policy maps the tool as a payment.
func (r Ruling) Pays() bool { return r.Payment != nil && !r.Payment.Off }

func (r *Ruling) tighten(to Action, key string, patterns map[string][]Pattern, args *wire.Value) {
	if r.Action == Deny || r.Action == to {
		return
	}
	for _, arg := range slices.Sorted(maps.Keys(patterns)) {
		texts := spellings(args, arg)
		if slices.ContainsFunc(patterns[arg], func(p Pattern) bool { return slices.ContainsFunc(texts, p.matches) }) {
			r.Action, r.Rule, r.Reason = to, key+"."+arg, "an argument matches a pattern in the policy"
			return
		}
	}
}

// matching returns the names of the entries for a tool, least specific first.
func (p *Policy) matching(server, tool string) []string {
	forms := []string{tool}
	if server != "" {
		forms = append(forms, server+"."+tool, "mcp__"+server+"__"+tool)
	}
	var names []string
	for name := range p.Tools {
		if slices.ContainsFunc(forms, func(form string) bool { return wildcard(name, form) }) {
			names = append(names, name)
		}
	}
	slices.SortFunc(names, func(a, b string) int {
		if d := specificity(a) - specificity(b); d != 0 {
			return d
		}
		return strings.Compare(a, b)
	})
	return names
}

func specificity(name string) int {
	const exact = 1 << 16
	if stars := strings.Count(name, "*"); stars > 0 {
		return len(name) - stars
	}
	return exact + len(name)
}

// wildcard matches s against a pattern in which * stands for any text.
func wildcard(pattern, s string) bool {
	head, rest, starred := strings.Cut(pattern, "*")
	s, ok := strings.CutPrefix(s, head)
	if !ok || !starred {
		return ok && s == ""
	}
	for {
		var part string
		if part, rest, starred = strings.Cut(rest, "*"); !starred {
			return strings.HasSuffix(s, part)
		}
		if _, s, ok = strings.Cut(s, part); !ok {
			return false
		}
	}
}
