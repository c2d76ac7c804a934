package config

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// PersonalKinds lists the personal data that can be redacted.
var PersonalKinds = []string{"email", "card", "phone"}

// Redaction extends what counts as a secret.
type Redaction struct {
	// Patterns are the user's own kinds of secret.
	Patterns []SecretPattern `yaml:"patterns"`
	// Allow lists exact values that are never redacted.
	Allow []string `yaml:"allow"`
	// AllowPatterns are regular expressions. A value that one matches whole is never redacted.
	AllowPatterns []string `yaml:"allow_patterns"`
	// Personal names the personal data to redact, from PersonalKinds.
	Personal []string `yaml:"personal"`
}

// SecretPattern is one of the user's kinds of secret.
type SecretPattern struct {
	// Kind names the secret in its marker.
	Kind string `yaml:"kind"`
	// Regex matches the secret. If it has a group named "secret", only that is replaced.
	Regex string `yaml:"regex"`
}

func (r *Redaction) prepare(*Config) error { return r.Validate() }

// Validate reports the first mistake in the section.
func (r *Redaction) Validate() error {
	for i, p := range r.Patterns {
		if err := p.validate(); err != nil {
			return fmt.Errorf("redaction.patterns, entry %d: %w", i+1, err)
		}
	}
	for i, p := range r.AllowPatterns {
		if _, err := regexp.Compile(p); err != nil {
			return fmt.Errorf("redaction.allow_patterns, entry %d: %w", i+1, err)
		}
	}
	for _, kind := range r.Personal {
		if !slices.Contains(PersonalKinds, kind) {
			return fmt.Errorf("redaction.personal: unknown kind %q: choose from %s", kind, strings.Join(PersonalKinds, ", "))
		}
	}
	return nil
}

func (p SecretPattern) validate() error {
	const maxKindLen = 64
	if p.Kind == "" || len(p.Kind) > maxKindLen || strings.Trim(p.Kind, "abcdefghijklmnopqrstuvwxyz0123456789-") != "" {
		return fmt.Errorf("kind %q: use 1 to %d lower-case letters, digits and hyphens, such as acme-token", p.Kind, maxKindLen)
	}
	re, err := regexp.Compile(p.Regex)
	if err != nil {
		return fmt.Errorf("kind %s: %w", p.Kind, err)
	}
	if re.MatchString("") {
		return fmt.Errorf("kind %s: the regex is missing or matches empty text: make it require a character", p.Kind)
	}
	return nil
}
