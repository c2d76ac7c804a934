package config

// Servers says where MCP servers' source is found.
type Servers struct{}

func (*Servers) prepare(*Config) error { return nil }
