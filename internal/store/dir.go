package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/aidr/aidr/internal/safefile"
)

// Dir is a Backend in the directory that it names.
type Dir string

// Put implements Backend.
func (d Dir) Put(_ context.Context, key string, data []byte) error {
	return explain(safefile.Write(d.file(key), data))
}

// Create implements Backend.
func (d Dir) Create(_ context.Context, key string, data []byte) error {
	return explain(safefile.Create(d.file(key), data))
}

// Get implements Backend.
func (d Dir) Get(_ context.Context, key string) ([]byte, error) {
	data, err := os.ReadFile(d.file(key))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, ErrNotFound
	}
	return data, err
}

// Has implements Backend.
func (d Dir) Has(_ context.Context, key string) (bool, error) {
	_, err := os.Stat(d.file(key))
	return err == nil, unlessAbsent(err)
}

// Delete implements Backend.
func (d Dir) Delete(_ context.Context, key string) error { return unlessAbsent(os.Remove(d.file(key))) }

// List implements Backend.
func (d Dir) List(ctx context.Context, prefix string) ([]string, error) {
	folder, start := path.Split(prefix)
	entries, err := os.ReadDir(d.file(folder))
	if err != nil {
		return nil, unlessAbsent(err)
	}
	var keys []string
	for _, e := range entries {
		switch name := e.Name(); {
		case !strings.HasPrefix(name, start) || strings.HasPrefix(name, safefile.TempPrefix):
		case e.IsDir():
			below, err := d.List(ctx, folder+name+"/")
			if err != nil {
				return nil, err
			}
			keys = append(keys, below...)
		default:
			keys = append(keys, folder+name)
		}
	}
	slices.Sort(keys)
	return keys, ctx.Err()
}

// removeFolder also takes the files that a killed process left half written.
func (d Dir) removeFolder(scope string) error { return os.RemoveAll(d.file(scope)) }

func (d Dir) file(key string) string { return filepath.Join(string(d), filepath.FromSlash(key)) }

func unlessAbsent(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

func explain(err error) error {
	switch {
	case errors.Is(err, fs.ErrExist):
		return ErrExists
	case errors.Is(err, syscall.ENOSPC):
		return fmt.Errorf("the disk is full; free some space and run the command again: %w", err)
	}
	return err
}
