package ledger

import (
	"crypto/ed25519"
	"crypto/sha256"
	"crypto/x509"
	"encoding/hex"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/aidr/aidr/internal/safefile"
)

// PublicKey checks signatures, and cannot make them.
type PublicKey ed25519.PublicKey

// PublicKeyPath is where a data folder keeps its public key.
func PublicKeyPath(dataDir string) string { return filepath.Join(Dir(dataDir), publicKeyFile) }

// FindPublicKey reads file, or if that is empty, the data folder's own key.
func FindPublicKey(file, dataDir string) (PublicKey, error) {
	if file == "" {
		if file = PublicKeyPath(dataDir); !exists(file) {
			return nil, fmt.Errorf("%s has no public key; pass the signer's with --public-key", dataDir)
		}
	}
	return ReadPublicKey(file)
}

// ReadPublicKey reads a PEM file.
func ReadPublicKey(path string) (PublicKey, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("read the public key: %w", err)
	}
	if block, _ := pem.Decode(data); block != nil {
		parsed, _ := x509.ParsePKIXPublicKey(block.Bytes)
		if key, ok := parsed.(ed25519.PublicKey); ok {
			return PublicKey(key), nil
		}
	}
	return nil, fmt.Errorf("%s is not an Ed25519 public key in PEM form; 'aidr ledger key' prints one", path)
}

// ID is a short fingerprint of the key.
func (k PublicKey) ID() string {
	sum := sha256.Sum256(k)
	return hex.EncodeToString(sum[:8])
}

// PEM is the key in the form that OpenSSL reads.
func (k PublicKey) PEM() []byte {
	der, _ := x509.MarshalPKIXPublicKey(ed25519.PublicKey(k)) // fails only for other key types
	return pem.EncodeToMemory(&pem.Block{Type: "PUBLIC KEY", Bytes: der})
}

// Verify reports whether signature is the key owner's, over message, for purpose.
// Only lower-case hex counts, so that a signature has one spelling.
func (k PublicKey) Verify(purpose string, message []byte, signature string) bool {
	raw, err := hex.DecodeString(signature)
	return err == nil && hex.EncodeToString(raw) == signature && len(k) == ed25519.PublicKeySize &&
		ed25519.Verify(ed25519.PublicKey(k), signedBytes(purpose, message), raw)
}

// Signer holds a data folder's private key.
type Signer struct{ key ed25519.PrivateKey }

// Sign signs message. The purpose keeps one kind of document from passing for another.
func (s Signer) Sign(purpose string, message []byte) string {
	return hex.EncodeToString(ed25519.Sign(s.key, signedBytes(purpose, message)))
}

// Public returns the matching public key.
func (s Signer) Public() PublicKey { return PublicKey(s.key[ed25519.SeedSize:]) }

func signedBytes(purpose string, message []byte) []byte {
	return append([]byte("aidr "+purpose+"\n"), message...)
}

func readSigner(dir string) (Signer, error) {
	path := filepath.Join(dir, privateKeyFile)
	data, err := os.ReadFile(path)
	if err != nil {
		return Signer{}, fmt.Errorf("read the signing key: %w; %s", err, repairAdvice(dir))
	}
	if block, _ := pem.Decode(data); block != nil {
		parsed, _ := x509.ParsePKCS8PrivateKey(block.Bytes)
		if key, ok := parsed.(ed25519.PrivateKey); ok {
			return Signer{key}, nil
		}
	}
	return Signer{}, fmt.Errorf("%s is not an Ed25519 private key; %s", path, repairAdvice(dir))
}

// ensureSigner keeps a key that is already there, and writes its public half.
func ensureSigner(dir string) (Signer, error) {
	_, key, err := ed25519.GenerateKey(nil)
	if err != nil {
		return Signer{}, err
	}
	der, err := x509.MarshalPKCS8PrivateKey(key)
	if err != nil {
		return Signer{}, err
	}
	err = safefile.Create(filepath.Join(dir, privateKeyFile), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der}))
	if err != nil && !errors.Is(err, fs.ErrExist) {
		return Signer{}, err
	}
	s, err := readSigner(dir)
	if err != nil {
		return Signer{}, err
	}
	return s, safefile.Write(filepath.Join(dir, publicKeyFile), s.Public().PEM())
}
