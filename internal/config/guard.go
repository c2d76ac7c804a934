package config

import (
	"cmp"
	"errors"
	"time"
)

// Guard holds the guard's settings. What it lets through is in its policy file.
type Guard struct {
	// Policy is the policy file. Empty means policy.yaml in the data folder, if it exists.
	Policy string `yaml:"policy"`
	// Observe records decisions and enforces none.
	Observe bool `yaml:"observe"`
	// MaxFrameMiB caps one MCP message.
	MaxFrameMiB int `yaml:"max_frame_mib"`
	// Keep is how long an idle session's traffic, and withheld text, stay on disk.
	Keep time.Duration `yaml:"keep"`
}

func (g *Guard) prepare(c *Config) error {
	g.Policy = c.Resolve(g.Policy)
	g.MaxFrameMiB = cmp.Or(g.MaxFrameMiB, 64)
	g.Keep = cmp.Or(g.Keep, 30*24*time.Hour)
	if g.MaxFrameMiB < 1 || g.MaxFrameMiB > 1024 {
		return errors.New("guard.max_frame_mib must be from 1 to 1024")
	}
	if g.Keep < time.Hour {
		return errors.New("guard.keep must be 1h or more, since running sessions depend on what is kept")
	}
	return nil
}
