package config

// Guard holds the guard's settings.
type Guard struct{}

func (*Guard) prepare(*Config) error { return nil }
