package config

// Serve holds the settings of the HTTP API.
type Serve struct{}

func (*Serve) prepare(*Config) error { return nil }
