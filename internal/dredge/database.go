package dredge

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	_ "modernc.org/sqlite" // the driver

	"github.com/aidr/aidr/internal/dredge/formats"
	"github.com/aidr/aidr/internal/dredge/transcript"
)

// errStopped means that the reader wants no more.
var errStopped = errors.New("stopped")

func readDatabase(ctx context.Context, path string, env transcript.Env, yield func(batch) bool) error {
	return withStore(ctx, path, env, func(db *transcript.Database, store transcript.Store) error {
		return store.Read(ctx, db, func(b batch) error {
			if !yield(b) {
				return errStopped
			}
			return nil
		})
	})
}

// withoutCopies drops the sessions that a database also holds, and holds more of.
func withoutCopies(ctx context.Context, threads batch, databases []string) batch {
	for _, path := range databases {
		// A database that cannot be read is reported as its own Unit, and hides nothing.
		_ = withStore(ctx, path, transcript.Env{}, func(db *transcript.Database, store transcript.Store) error {
			threads = slices.DeleteFunc(threads, func(t *transcript.Thread) bool {
				return t.Source == store.Name && t.Thread == "" && db.Tx.QueryRowContext(ctx, store.Has, t.SessionID).Scan(new(int)) == nil
			})
			return nil
		})
	}
	return threads
}

func withStore(ctx context.Context, path string, env transcript.Env, use func(*transcript.Database, transcript.Store) error) error {
	name, cleanup, err := readOnly(path)
	if err != nil {
		return fmt.Errorf("open the database: %w", err)
	}
	defer cleanup()
	pool, err := sql.Open("sqlite", name)
	if err != nil {
		return fmt.Errorf("open the database: %w", err)
	}
	defer func() { _ = pool.Close() }()
	tx, err := pool.BeginTx(ctx, nil)
	if err != nil {
		return fmt.Errorf("open the database: %w", err)
	}
	defer func() { _ = tx.Rollback() }()

	db := &transcript.Database{Env: env, Path: path, Tx: tx}
	var tables []string
	err = db.Each(ctx, `SELECT name FROM sqlite_master WHERE type = 'table'`, nil, func(c []sql.RawBytes) {
		tables = append(tables, string(c[0]))
	})
	if err != nil {
		return fmt.Errorf("read the database: %w", err)
	}
	for _, store := range formats.Stores {
		if !slices.ContainsFunc(store.Tables, func(table string) bool { return !slices.Contains(tables, table) }) {
			return use(db, store)
		}
	}
	return ErrUnrecognised
}

// readOnly returns a name under which SQLite sees every committed row and writes
// nothing in the agent's folder.
func readOnly(path string) (name string, cleanup func(), err error) {
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return "", nil, err
	}
	query, cleanup := "mode=ro&_pragma=busy_timeout(5000)", func() {}
	switch {
	case size(path+"-wal") >= 0 && size(path+"-shm") > 0: // in use, and the log lets readers and a writer pass
	case size(path+"-wal") <= 0:
		query += "&immutable=1" // all rows are in the file; a plain open would create sidecars, or lock the agent out
	default:
		// No program has it open, and reading the log needs an index beside it.
		dir, err := os.MkdirTemp("", "aidr-db-")
		if err != nil {
			return "", nil, err
		}
		cleanup = func() { _ = os.RemoveAll(dir) }
		private := filepath.Join(dir, "db")
		if err := errors.Join(copyFile(path, private), copyFile(path+"-wal", private+"-wal")); err != nil {
			cleanup()
			return "", nil, err
		}
		path = private
	}
	uri := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: query}
	return uri.String(), cleanup, nil
}

// size is -1 for a missing file.
func size(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return -1
	}
	return info.Size()
}

func copyFile(from, to string) error {
	r, err := os.Open(from)
	if err != nil {
		return err
	}
	defer func() { _ = r.Close() }()
	w, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = w.ReadFrom(r)
	return errors.Join(err, w.Close())
}
