package config

// Index chooses the SQL database.
type Index struct{}

func (*Index) prepare(*Config) error { return nil }
