package config

import (
	"crypto/rand"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/aidr/aidr/internal/safefile"
)

const (
	installationFile   = "installation.json"
	installationFormat = 1
)

// Installation is what makes one data folder's ids and fingerprints its own.
type Installation struct {
	Format int    `json:"format"`
	ID     string `json:"id"`
	// Key keys the fingerprints of secrets. Enrolment replaces it with the fleet's.
	Key []byte `json:"key"`
}

// DataDir returns the absolute data folder: flag, else AIDR_DATA_DIR, else ~/.aidr.
func DataDir(flag string) (string, error) {
	if flag == "" {
		flag = os.Getenv("AIDR_DATA_DIR")
	}
	if flag == "" {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", fmt.Errorf("find a data folder: %w; pass --data-dir", err)
		}
		flag = filepath.Join(home, ".aidr")
	}
	return filepath.Abs(flag)
}

// MakeDataDir creates the data folder, and closes it to other users.
func MakeDataDir(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return fmt.Errorf("create the data folder: %w; choose another with --data-dir", err)
	}
	info, err := os.Stat(dir)
	if err != nil || runtime.GOOS == "windows" || info.Mode().Perm()&0o077 == 0 {
		return err
	}
	if info.Mode()&fs.ModeSticky != 0 {
		return fmt.Errorf("%s is shared by all users; pass a folder inside it to --data-dir", dir)
	}
	if err := os.Chmod(dir, 0o700); err != nil {
		return fmt.Errorf("make the data folder private: %w; choose one that you own with --data-dir", err)
	}
	return nil
}

// LoadInstallation reads the data folder's identity, creating both on first use.
// It is safe when several processes start at once.
func LoadInstallation(dir string) (Installation, error) {
	if err := MakeDataDir(dir); err != nil {
		return Installation{}, err
	}
	path := filepath.Join(dir, installationFile)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		data, err = createInstallation(path)
	}
	if err != nil {
		return Installation{}, fmt.Errorf("read the installation's key: %w", err)
	}
	var in Installation
	if err := json.Unmarshal(data, &in); err != nil || in.ID == "" || len(in.Key) == 0 {
		return Installation{}, fmt.Errorf("%s is damaged; restore it from a backup, or use a new --data-dir", path)
	}
	if in.Format > installationFormat {
		return Installation{}, fmt.Errorf("%s has format %d, from a newer aidr; upgrade this one", path, in.Format)
	}
	return in, nil
}

// Save replaces the data folder's identity.
func (in Installation) Save(dir string) error {
	data, err := json.Marshal(in)
	if err != nil {
		return err
	}
	return safefile.Write(filepath.Join(dir, installationFile), data)
}

func createInstallation(path string) ([]byte, error) {
	random := make([]byte, 48)
	_, _ = rand.Read(random) // never fails
	data, err := json.Marshal(Installation{Format: installationFormat, ID: hex.EncodeToString(random[:16]), Key: random[16:]})
	if err != nil {
		return nil, err
	}
	if err := safefile.Create(path, data); err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, err
	}
	return os.ReadFile(path)
}
