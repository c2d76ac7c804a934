// Package trust builds the TLS settings with which aidr calls other servers.
package trust

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"net/netip"
	"os"
	"strings"

	"github.com/aidr/aidr/internal/config"
)

// Client loads the files that c names.
func Client(c config.ClientTLS) (*tls.Config, error) {
	settings := &tls.Config{MinVersion: tls.VersionTLS12, ServerName: c.ServerName}
	if c.CA != "" {
		pem, err := os.ReadFile(c.CA)
		if err != nil {
			return nil, fmt.Errorf("read the certificate authority: %w", err)
		}
		if settings.RootCAs, err = Pool(pem); err != nil {
			return nil, fmt.Errorf("%s: %w", c.CA, err)
		}
	}
	if c.Cert != "" {
		pair, err := tls.LoadX509KeyPair(c.Cert, c.Key)
		if err != nil {
			return nil, fmt.Errorf("read the client certificate %s: %w", c.Cert, err)
		}
		settings.Certificates = []tls.Certificate{pair}
	}
	return settings, nil
}

// Pool reads certificate authorities.
func Pool(pem []byte) (*x509.CertPool, error) {
	pool := x509.NewCertPool()
	if !pool.AppendCertsFromPEM([]byte(strings.TrimPrefix(string(pem), "\uFEFF"))) {
		return nil, fmt.Errorf("no certificate in PEM form, which opens with %q", "-----BEGIN CERTIFICATE-----")
	}
	return pool, nil
}

// Loopback reports whether host, a name or an address, means this machine alone.
func Loopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || (err == nil && address.Unmap().IsLoopback())
}
