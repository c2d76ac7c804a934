package config

import "fmt"

// Servers says where MCP servers' source is found, beyond the agents' own configs.
type Servers struct {
	// Sources maps a server's name to the folder, or the entry file, of its code.
	Sources map[string]string `yaml:"sources"`
}

func (s *Servers) prepare(c *Config) error {
	for name, path := range s.Sources {
		if path == "" {
			return fmt.Errorf("servers.sources.%s is empty; give the folder of the server's code", name)
		}
		s.Sources[name] = c.Resolve(path)
	}
	return nil
}
