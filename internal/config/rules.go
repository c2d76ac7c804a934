package config

import "github.com/aidr/aidr/schema"

// Rules holds the user's rules and allowances.
type Rules struct {
	Allowances []schema.Allowance `yaml:"allowances"`
}

func (*Rules) prepare(*Config) error { return nil }
