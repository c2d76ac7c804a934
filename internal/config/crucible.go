package config

// Crucible holds the red team's settings.
type Crucible struct{}

func (*Crucible) prepare(*Config) error { return nil }
