// Package trusttest makes certificates for tests.
package trusttest

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/trust"
)

// Pair writes a certificate for loopback and the names given, which is its own
// authority and serves for a client too.
func Pair(tb testing.TB, names ...string) config.ServerTLS {
	tb.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		tb.Fatal(err)
	}
	template := &x509.Certificate{
		NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(24 * time.Hour),
		DNSNames: append(names, "localhost"), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageDigitalSignature | x509.KeyUsageCertSign,
	}
	certificate, signing := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	private, encoding := x509.MarshalPKCS8PrivateKey(key)
	dir := tb.TempDir()
	files := config.ServerTLS{Cert: filepath.Join(dir, "cert.pem"), Key: filepath.Join(dir, "key.pem")}
	if err := errors.Join(signing, encoding,
		os.WriteFile(files.Cert, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}), 0o600),
		os.WriteFile(files.Key, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private}), 0o600),
	); err != nil {
		tb.Fatal(err)
	}
	return files
}

// Client trusts that certificate alone.
func Client(tb testing.TB, files config.ServerTLS) *http.Client {
	tb.Helper()
	settings, err := trust.Client(config.ClientTLS{CA: files.Cert})
	if err != nil {
		tb.Fatal(err)
	}
	client := &http.Client{Transport: &http.Transport{TLSClientConfig: settings}}
	tb.Cleanup(client.CloseIdleConnections)
	return client
}
