package config

// Scan holds the settings of the scan command.
type Scan struct{}

func (*Scan) prepare(*Config) error { return nil }
