// Package config reads aidr's one YAML file and knows its data folder.
package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// FileName is the config file that is read from the data folder by default.
const FileName = "config.yaml"

// Config is every setting. Each section is declared in a file of its own.
type Config struct {
	Models    Models    `yaml:"models"`
	Lenses    Lenses    `yaml:"lenses"`
	Scan      Scan      `yaml:"scan"`
	Dredge    Dredge    `yaml:"dredge"`
	Redaction Redaction `yaml:"redaction"`
	Servers   Servers   `yaml:"servers"`
	Rules     Rules     `yaml:"rules"`
	Temporal  Temporal  `yaml:"temporal"`
	Store     Store     `yaml:"store"`
	Index     Index     `yaml:"index"`
	Serve     Serve     `yaml:"serve"`
	Alerts    Alerts    `yaml:"alerts"`
	Guard     Guard     `yaml:"guard"`
	Pay       Pay       `yaml:"pay"`
	Crucible  Crucible  `yaml:"crucible"`

	// Path is the file that was read, or empty.
	Path string `yaml:"-"`
	// DataDir is the absolute data folder. It may not exist yet.
	DataDir string `yaml:"-"`
}

// section fills in its defaults and reports its mistakes, after decoding.
type section interface {
	prepare(c *Config) error
}

// Load reads path, or the data folder's own file if path is empty. Only a file
// that was asked for by name has to exist.
func Load(dataDir, path string) (*Config, error) {
	c := &Config{DataDir: dataDir}
	named := path != ""
	if !named {
		path = filepath.Join(dataDir, FileName)
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, fmt.Errorf("find config: %w", err)
	}
	data, err := os.ReadFile(path)
	switch {
	case err == nil:
		c.Path = path
		if err := DecodeYAML(data, c); err != nil {
			return nil, fmt.Errorf("config %s: %w", path, err)
		}
	case named || !errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("read config: %w", err)
	}
	for _, s := range []section{
		&c.Models, &c.Lenses, &c.Scan, &c.Dredge, &c.Redaction, &c.Servers, &c.Rules, &c.Temporal,
		&c.Store, &c.Index, &c.Serve, &c.Alerts, &c.Guard, &c.Pay, &c.Crucible,
	} {
		if err := s.prepare(c); err != nil {
			return nil, fmt.Errorf("config %s: %w", path, err)
		}
	}
	return c, nil
}

// Resolve expands a leading ~ and reads a relative path from the config file's folder.
func (c *Config) Resolve(path string) string {
	if path == "~" || strings.HasPrefix(path, "~/") || strings.HasPrefix(path, `~\`) {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, path[1:])
		}
	}
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	if c.Path == "" {
		return filepath.Join(c.DataDir, path)
	}
	return filepath.Join(filepath.Dir(c.Path), path)
}
