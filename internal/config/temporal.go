package config

import (
	"cmp"
	"errors"
	"fmt"
	"net"
)

// Temporal names an external cluster. With no address, the server runs in process.
type Temporal struct {
	// Address is the frontend's host and port.
	Address   string `yaml:"address"`
	Namespace string `yaml:"namespace"`
	// APIKey is the key, or APIKeyEnv names the environment variable that holds it. Either implies TLS.
	APIKey    string `yaml:"api_key"`
	APIKeyEnv string `yaml:"api_key_env"`
	// TLS is nil for a plain connection.
	TLS *ClientTLS `yaml:"tls"`
}

// ClientTLS is how a server is trusted, and how aidr proves itself to it.
type ClientTLS struct {
	// CA is a PEM file that takes the place of the system's authorities.
	CA string `yaml:"ca"`
	// Cert and Key are PEM files, for mutual TLS.
	Cert       string `yaml:"cert"`
	Key        string `yaml:"key"`
	ServerName string `yaml:"server_name"`
}

// External reports whether workflows run on a cluster of the user's.
func (t Temporal) External() bool { return t.Address != "" }

func (t *Temporal) prepare(c *Config) error {
	if !t.External() {
		if *t != (Temporal{}) {
			return errors.New("temporal.address is missing: give the cluster's, such as temporal.example.com:7233")
		}
		return nil
	}
	if host, port, err := net.SplitHostPort(t.Address); err != nil || host == "" || !isPort(port) {
		return fmt.Errorf("temporal.address is %q; write a host and port with no scheme, such as temporal.example.com:7233", t.Address)
	}
	t.Namespace = cmp.Or(t.Namespace, "aidr")
	if t.TLS == nil && (t.APIKey != "" || t.APIKeyEnv != "") {
		t.TLS = new(ClientTLS)
	}
	if t.TLS == nil {
		return nil
	}
	if (t.TLS.Cert == "") != (t.TLS.Key == "") {
		return errors.New("temporal.tls: cert and key go together")
	}
	t.TLS.CA, t.TLS.Cert, t.TLS.Key = c.Resolve(t.TLS.CA), c.Resolve(t.TLS.Cert), c.Resolve(t.TLS.Key)
	return nil
}
