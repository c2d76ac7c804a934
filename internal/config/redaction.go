package config

// Redaction extends what counts as a secret.
type Redaction struct{}

func (*Redaction) prepare(*Config) error { return nil }
