package config

// Dredge says where transcripts are found.
type Dredge struct{}

func (*Dredge) prepare(*Config) error { return nil }
