package policy

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"

	"github.com/aidr/aidr/internal/safefile"
)

// File is a policy that follows its file. It is safe for concurrent use.
type File struct {
	// Path is the policy file. If Optional, its absence means the default policy.
	Path     string
	Optional bool
	// Backup is where the last good policy is kept for later processes.
	Backup string

	mu     sync.Mutex
	loaded bool
	seen   fs.FileInfo
	good   *Policy
}

// Current returns the policy, reading the file again if it changed. A bad file is
// reported once, together with the last good policy, which is nil if there is none.
func (f *File) Current() (*Policy, error) {
	info, _ := os.Stat(f.Path) // read reports what is wrong with the file
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.loaded && sameVersion(info, f.seen) {
		return f.good, nil
	}
	p, err := f.read()
	if err == nil {
		f.good = p
	} else if f.good == nil {
		if data, err := os.ReadFile(f.Backup); err == nil {
			f.good, _ = Parse(data) // nil if the backup is bad too
		}
	}
	f.loaded, f.seen = f.good != nil, info
	return f.good, err
}

func (f *File) read() (*Policy, error) {
	data, err := os.ReadFile(f.Path)
	if f.Optional && errors.Is(err, fs.ErrNotExist) {
		return Default(), nil
	}
	if err != nil {
		return nil, fmt.Errorf("read the policy: %w", err)
	}
	p, err := Parse(data)
	if err != nil {
		return nil, fmt.Errorf("policy %s: %w", f.Path, err)
	}
	if old, _ := os.ReadFile(f.Backup); f.Backup != "" && !bytes.Equal(old, data) {
		_ = safefile.Write(f.Backup, data) // without one, a later mistake refuses more, not less
	}
	return p, nil
}

func sameVersion(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == nil && b == nil
	}
	return a.Size() == b.Size() && a.ModTime().Equal(b.ModTime()) && os.SameFile(a, b)
}
