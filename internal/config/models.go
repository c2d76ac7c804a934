package config

// Models are the endpoints that judge.
type Models struct{}

func (*Models) prepare(*Config) error { return nil }

// UseOne points both tiers at one model, as --model-url and --model do.
func (*Models) UseOne(url, name string) error { return nil }
