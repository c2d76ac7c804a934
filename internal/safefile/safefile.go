// Package safefile writes private files so that a crash leaves the old content
// or the new, never a part.
package safefile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// TempPrefix opens the name of a file that is still being written.
const TempPrefix = ".tmp-"

// Write replaces path with data, creating its folders.
func Write(path string, data []byte) error { return place(path, data, os.Rename) }

// Create writes path only if it is absent, and otherwise returns fs.ErrExist.
func Create(path string, data []byte) error { return place(path, data, os.Link) }

func place(path string, data []byte, move func(from, to string) error) error {
	dir := filepath.Dir(path)
	f, err := os.CreateTemp(dir, TempPrefix)
	if errors.Is(err, fs.ErrNotExist) {
		if err = os.MkdirAll(dir, 0o700); err == nil {
			f, err = os.CreateTemp(dir, TempPrefix)
		}
	}
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(f.Name()) }()
	if _, err = f.Write(data); err == nil {
		err = f.Sync()
	}
	if err = errors.Join(err, f.Close()); err != nil {
		return err
	}
	return move(f.Name(), path)
}
