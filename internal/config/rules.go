package config

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/aidr/aidr/schema"
)

// Rules holds the user's rules and allowances.
type Rules struct {
	// Paths are rule files and folders to read, besides the data folder's own rules.
	Paths      []string           `yaml:"paths"`
	Allowances []schema.Allowance `yaml:"allowances"`
	// Overrides switch off or regrade rules, by id.
	Overrides map[string]RuleOverride `yaml:"overrides"`
}

// RuleOverride changes one rule. Empty fields keep the rule's own values.
type RuleOverride struct {
	Off      bool            `yaml:"off"`
	Kind     schema.Kind     `yaml:"kind"`
	Severity schema.Severity `yaml:"severity"`
}

func (r *Rules) prepare(c *Config) error {
	for i, path := range r.Paths {
		r.Paths[i] = c.Resolve(path)
	}
	for i := range r.Allowances {
		a := &r.Allowances[i]
		if err := CheckAllowance(*a); err != nil {
			return fmt.Errorf("rules.allowances, entry %d: %w", i+1, err)
		}
		if strings.HasPrefix(a.Project, "~") || strings.HasPrefix(a.Project, ".") {
			a.Project = c.Resolve(a.Project)
		}
	}
	for id, o := range r.Overrides {
		if !slices.Contains([]schema.Kind{"", schema.Chain, schema.Signal, schema.Policy, schema.Note}, o.Kind) {
			return fmt.Errorf("rules.overrides.%s: kind %q is not chain, signal, policy or note", id, o.Kind)
		}
		if o.Severity != "" && o.Severity.Rank() == 0 {
			return fmt.Errorf("rules.overrides.%s: severity %q is not info, low, medium, high or critical", id, o.Severity)
		}
	}
	return nil
}

// CheckAllowance reports what an allowance lacks.
func CheckAllowance(a schema.Allowance) error {
	switch {
	case strings.TrimSpace(a.Reason) == "":
		return errors.New("it has no reason: say why this is allowed")
	case a.Expires.IsZero():
		return errors.New("it has no expiry: add one, such as expires: 2030-01-31")
	case strings.Trim(a.Rule+a.User+a.Project+a.Server+a.Destination, "* ") == "":
		return errors.New("it would allow everything: name a rule, user, project, server or destination")
	}
	return nil
}
