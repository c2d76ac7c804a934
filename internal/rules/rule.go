package rules

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/evidence"
	"github.com/aidr/aidr/schema"
)

// Rule is a user's own rule. It flags a call that meets its condition and uses one of its
// indicators, or whichever of the two it has.
type Rule struct {
	ID          string          `json:"id"`
	Description string          `json:"description"`
	Kind        schema.Kind     `json:"kind"`
	Severity    schema.Severity `json:"severity"`
	Technique   string          `json:"technique"`
	// When is a condition in CEL.
	When       string   `json:"when,omitempty"`
	Indicators []string `json:"indicators,omitempty"`
	// EmptyList marks a rule whose file of indicators has none for now, so that it flags nothing.
	EmptyList bool `json:"empty_list,omitempty"`
	// Mentions also flags an indicator that the arguments only hold.
	Mentions bool `json:"mentions,omitempty"`

	// The rest stays on the host that has the file, so that editing it makes no verdict stale.
	Examples []Example `json:"-"`
	// Place is where the rule starts. It is zero for a fleet's rule.
	Place Place `json:"-"`
	// whenAt is the first line of When, and listedAt the line of each indicator.
	whenAt   Place
	listedAt []Place
}

// Place is a line of a file.
type Place struct {
	File string
	Line int
}

func (p Place) String() string {
	if p.File == "" {
		return "the fleet's rules"
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

func (r *Rule) mistake(at Place, err error) error {
	if r.ID == "" {
		return fmt.Errorf("%s: %w", at, err)
	}
	return fmt.Errorf("%s: rule %s: %w", at, r.ID, err)
}

// check returns the first field that is wrong, and why.
func (r *Rule) check() (field string, err error) {
	const longestID = 64
	switch {
	case r.ID == "":
		return "id", errors.New("the rule has no id: add one, such as id: no-force-push")
	case len(r.ID) > longestID || strings.Trim(strings.ToLower(r.ID), "abcdefghijklmnopqrstuvwxyz0123456789._-") != "":
		return "id", fmt.Errorf("an id has at most %d letters, digits, dots, hyphens and underscores", longestID)
	case reserved(r.ID):
		return "id", errors.New("that id is kept for a built-in rule: choose another, or change the built-in one under rules.overrides in the config")
	case r.Description == "":
		return "description", errors.New("it has no description: say in one sentence what it flags")
	case r.Severity.Rank() == 0:
		return "severity", fmt.Errorf("severity is %q: use info, low, medium, high or critical", r.Severity)
	case !slices.Contains([]schema.Kind{schema.Policy, schema.Signal, schema.Chain, schema.Note}, r.Kind):
		return "kind", fmt.Errorf("kind is %q: use policy, signal, chain or note", r.Kind)
	case schema.TacticOf(r.Technique) == "":
		return "technique", fmt.Errorf("technique is %q: use one from T0001 to T0017", r.Technique)
	}
	return "", nil
}

// reserved keeps a user's rule from passing for a built-in one, or changing how the guard treats it.
func reserved(id string) bool {
	return slices.ContainsFunc([]string{"server-", "guard.", "text.", "inspector.", "sifter."}, func(p string) bool { return strings.HasPrefix(id, p) }) ||
		slices.ContainsFunc(evidence.Rules(), func(r evidence.Rule) bool { return r.ID == id })
}

// merged adds the fleet's rules to the host's own. Of two with one id, the fleet's stands.
func merged(own, fleet []Rule) []Rule {
	own = slices.DeleteFunc(slices.Clone(own), func(r Rule) bool {
		return slices.ContainsFunc(fleet, func(f Rule) bool { return f.ID == r.ID })
	})
	return append(own, fleet...)
}
