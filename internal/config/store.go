package config

// Store chooses where the record is kept.
type Store struct{}

func (*Store) prepare(*Config) error { return nil }
