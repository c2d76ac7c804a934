package config

// Temporal chooses the cluster that runs workflows.
type Temporal struct{}

func (*Temporal) prepare(*Config) error { return nil }
