package guard

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/aidr/aidr/internal/safefile"
)

const (
	lockWait  = 5 * time.Second
	lockRetry = 250 * time.Microsecond
)

// lock takes a lock between processes, which the system frees if its holder dies.
// unlock may be called after an error too.
func lock(ctx context.Context, path string) (unlock func(), err error) {
	f := flock.New(path)
	return acquire(ctx, f, f.TryLock)
}

func lockShared(ctx context.Context, path string) (unlock func(), err error) {
	f := flock.New(path)
	return acquire(ctx, f, f.TryRLock)
}

func acquire(ctx context.Context, f *flock.Flock, try func() (bool, error)) (func(), error) {
	unlock := func() { _ = f.Close() }
	for deadline := time.Now().Add(lockWait); ; time.Sleep(lockRetry) {
		ok, err := inFolder(f.Path(), try)
		if ok || err != nil {
			return unlock, err
		}
		if ctx.Err() != nil || time.Now().After(deadline) {
			return unlock, fmt.Errorf("another guard process still holds %s; try again", f.Path())
		}
	}
}

// inFolder runs open, and again after creating path's folder if that is missing.
func inFolder[T any](path string, open func() (T, error)) (T, error) {
	v, err := open()
	if errors.Is(err, fs.ErrNotExist) {
		if err = os.MkdirAll(filepath.Dir(path), 0o700); err == nil {
			return open()
		}
	}
	return v, err
}

// replaceFile is for files that can be derived again, which are not worth a sync.
func replaceFile(path string, data []byte) error {
	f, err := inFolder(path, func() (*os.File, error) { return os.CreateTemp(filepath.Dir(path), safefile.TempPrefix) })
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	if err = errors.Join(err, f.Close()); err == nil {
		err = os.Rename(f.Name(), path)
	}
	if err != nil {
		_ = os.Remove(f.Name())
	}
	return err
}

// appendLines adds to a file under the caller's lock. A line that a killed process
// left unfinished is ended first, so that it costs only itself.
func appendLines(path string, lines []byte) error {
	f, err := inFolder(path, func() (*os.File, error) { return os.OpenFile(path, os.O_RDWR|os.O_APPEND|os.O_CREATE, 0o600) })
	if err != nil {
		return err
	}
	if info, err := f.Stat(); err == nil && info.Size() > 0 {
		last := make([]byte, 1)
		if _, err := f.ReadAt(last, info.Size()-1); err == nil && last[0] != '\n' {
			lines = append([]byte("\n"), lines...)
		}
	}
	_, err = f.Write(lines)
	return errors.Join(err, f.Close())
}
