package config

import (
	"fmt"
	"path"
	"path/filepath"
	"strings"
)

// Dredge says where transcripts are found.
type Dredge struct {
	// Paths are searched beside the agents' own folders, when a command is given no path.
	Paths []string `yaml:"paths"`
	// Ignore holds patterns of transcript files, and of sessions' working folders, to leave out.
	Ignore []string `yaml:"ignore"`
}

func (d *Dredge) prepare(c *Config) error {
	for i, p := range d.Paths {
		if strings.TrimSpace(p) == "" {
			return fmt.Errorf("dredge.paths: entry %d is empty", i+1)
		}
		d.Paths[i] = c.Resolve(p)
	}
	for _, pattern := range d.Ignore {
		if _, err := path.Match(filepath.ToSlash(pattern), ""); err != nil {
			return fmt.Errorf("dredge.ignore: %q is not a pattern; close its [ or remove it", pattern)
		}
	}
	return nil
}
