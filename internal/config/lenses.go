package config

// Lenses are the Inspector's tools.
type Lenses struct{}

func (*Lenses) prepare(*Config) error { return nil }
