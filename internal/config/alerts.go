package config

// Alerts says where findings are sent.
type Alerts struct{}

func (*Alerts) prepare(*Config) error { return nil }
