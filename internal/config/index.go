package config

import (
	"errors"
	"strings"
)

// Index chooses the SQL database. With no URL, it is SQLite in the data folder.
type Index struct {
	// URL is a PostgreSQL URL, or URLEnv names the environment variable that holds one.
	URL    string `yaml:"url"`
	URLEnv string `yaml:"url_env"`
}

// Shared reports whether the index is one that several machines reach.
func (x Index) Shared() bool { return x != Index{} }

func (x *Index) prepare(*Config) error {
	if x.URL != "" && !strings.HasPrefix(x.URL, "postgres://") && !strings.HasPrefix(x.URL, "postgresql://") {
		return errors.New("index.url is not a PostgreSQL URL; write it like postgres://aidr@db.example.com:5432/aidr")
	}
	return nil
}
