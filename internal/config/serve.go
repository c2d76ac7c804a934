package config

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"strconv"
	"strings"
	"time"
)

// Serve holds the settings of the HTTP API.
type Serve struct {
	// Listen is the API's address.
	Listen string `yaml:"listen"`
	// MetricsListen is an address for metrics and health checks alone, with no token.
	MetricsListen string    `yaml:"metrics_listen"`
	TLS           ServerTLS `yaml:"tls"`
	// BehindProxy permits plain HTTP beyond loopback, where a proxy ends TLS.
	BehindProxy bool `yaml:"behind_proxy"`
	// Names are what clients call this server, besides its addresses and its certificate's names.
	Names []string `yaml:"names"`
	// MaxBodyMiB caps one request, once decompressed.
	MaxBodyMiB int `yaml:"max_body_mib"`
	// Rate caps the requests of one token each second.
	Rate float64 `yaml:"rate"`
	// SilentAfter is how long a host may be out of contact before it stands out.
	SilentAfter time.Duration `yaml:"silent_after"`
}

// ServerTLS names PEM files.
type ServerTLS struct {
	Cert string `yaml:"cert"`
	Key  string `yaml:"key"`
}

// MaxBody is MaxBodyMiB in bytes.
func (s Serve) MaxBody() int64 { return int64(s.MaxBodyMiB) << 20 }

func (s *Serve) prepare(c *Config) (err error) {
	switch {
	case s.MaxBodyMiB < 0 || s.Rate < 0 || s.SilentAfter < 0:
		return errors.New("serve: max_body_mib, rate and silent_after cannot be negative")
	case (s.TLS.Cert == "") != (s.TLS.Key == ""):
		return errors.New("serve.tls: cert and key go together")
	}
	if s.Listen, err = ListenAddress("serve.listen", cmp.Or(s.Listen, "127.0.0.1:7420")); err != nil {
		return err
	}
	if s.MetricsListen, err = ListenAddress("serve.metrics_listen", s.MetricsListen); err != nil {
		return err
	}
	for i, name := range s.Names {
		if s.Names[i] = strings.ToLower(strings.TrimSpace(name)); name == "" || strings.ContainsAny(name, "/*") || strings.Count(name, ":") == 1 {
			return fmt.Errorf("serve.names: %q is not a host name: write it like aidr.example.com", name)
		}
	}
	s.TLS = ServerTLS{Cert: c.Resolve(s.TLS.Cert), Key: c.Resolve(s.TLS.Key)}
	s.MaxBodyMiB, s.Rate, s.SilentAfter = cmp.Or(s.MaxBodyMiB, 128), cmp.Or(s.Rate, 50), cmp.Or(s.SilentAfter, 24*time.Hour)
	return nil
}

// ListenAddress checks the setting or flag named key. A bare port is on loopback.
func ListenAddress(key, address string) (string, error) {
	if address = strings.TrimSpace(address); isPort(address) {
		return "127.0.0.1:" + address, nil
	}
	if _, port, err := net.SplitHostPort(address); address != "" && (err != nil || !isPort(port)) {
		return "", fmt.Errorf("%s is %q; write an address and port, such as 127.0.0.1:7420", key, address)
	}
	return address, nil
}

func isPort(s string) bool {
	_, err := strconv.ParseUint(s, 10, 16)
	return err == nil
}
