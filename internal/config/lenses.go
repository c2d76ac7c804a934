package config

import "github.com/aidr/aidr/schema"

// Lenses are the Inspector's tools.
type Lenses struct {
	// Source, Threat and Policy switch a lens off when false.
	Source *bool `yaml:"source"`
	Threat *bool `yaml:"threat"`
	Policy *bool `yaml:"policy"`
	// Guidance lists YAML files, or folders of them, that add to or replace the
	// built-in techniques and policies.
	Guidance []string `yaml:"guidance"`
}

// Apply puts the lenses' switches in s.
func (l Lenses) Apply(s *schema.Settings) {
	s.Off.SourceLens = switchedOff(l.Source)
	s.Off.ThreatLens = switchedOff(l.Threat)
	s.Off.PolicyLens = switchedOff(l.Policy)
}

func (l *Lenses) prepare(c *Config) error {
	for i, path := range l.Guidance {
		l.Guidance[i] = c.Resolve(path)
	}
	return nil
}
