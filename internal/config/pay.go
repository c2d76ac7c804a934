package config

// Pay holds the payment settings.
type Pay struct{}

func (*Pay) prepare(*Config) error { return nil }
