// Package folder knows the files of the embedded Temporal server: its keys and its
// address. It lets a command describe that server without linking it.
package folder

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/aidr/aidr/internal/safefile"
)

// The embedded server's namespace, and the name in its certificate.
const (
	Namespace  = "default"
	ServerName = "localhost"
)

// Folder is the server's folder.
type Folder string

// In returns the server's folder in a data folder.
func In(dataDir string) Folder { return Folder(filepath.Join(dataDir, "temporal")) }

// KeyFile holds one self-signed certificate and its key. Server and clients both
// present it and trust nothing else, so being able to read it is the permission.
func (f Folder) KeyFile() string { return filepath.Join(string(f), "tls.pem") }

// Address is where the server last listened.
func (f Folder) Address() (string, error) {
	data, err := os.ReadFile(f.addressFile())
	return strings.TrimSpace(string(data)), err
}

// SetAddress publishes where the server listens.
func (f Folder) SetAddress(address string) error {
	return safefile.Write(f.addressFile(), []byte(address+"\n"))
}

// TLS returns a client's settings, creating the key on first use.
func (f Folder) TLS() (*tls.Config, error) {
	data, err := os.ReadFile(f.KeyFile())
	if errors.Is(err, fs.ErrNotExist) {
		data, err = f.createKey()
	}
	if err != nil {
		return nil, fmt.Errorf("read Temporal's key: %w", err)
	}
	cert, err := tls.X509KeyPair(data, data)
	if err != nil {
		return nil, fmt.Errorf("%s is damaged; delete it while no aidr runs, and a new one is made: %w", f.KeyFile(), err)
	}
	roots := x509.NewCertPool()
	roots.AddCert(cert.Leaf)
	return &tls.Config{Certificates: []tls.Certificate{cert}, RootCAs: roots, ServerName: ServerName, MinVersion: tls.VersionTLS13}, nil
}

func (f Folder) createKey() ([]byte, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	template := &x509.Certificate{
		Subject:     pkix.Name{CommonName: "aidr"},
		DNSNames:    []string{ServerName},
		IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		// Valid at any date, so that a wrong clock cannot lock a user out.
		NotBefore:             time.Unix(0, 0),
		NotAfter:              time.Date(9999, 12, 31, 23, 59, 59, 0, time.UTC),
		KeyUsage:              x509.KeyUsageDigitalSignature | x509.KeyUsageCertSign,
		ExtKeyUsage:           []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth, x509.ExtKeyUsageClientAuth},
		BasicConstraintsValid: true,
		IsCA:                  true,
	}
	cert, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return nil, err
	}
	private, err := x509.MarshalPKCS8PrivateKey(key)
	if err != nil {
		return nil, err
	}
	data := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: cert})
	data = append(data, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private})...)
	if err := safefile.Create(f.KeyFile(), data); err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, err
	}
	return os.ReadFile(f.KeyFile())
}

func (f Folder) addressFile() string { return filepath.Join(string(f), "address") }
