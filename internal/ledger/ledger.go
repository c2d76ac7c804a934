// Package ledger is the append-only record of guard and payment decisions: a hash
// chain in one SQLite file, with every entry signed by the data folder's Ed25519 key.
//
// Any number of processes may write at once. [Ledger.Append] returns once the
// entry is on disk, [Ledger.Post] returns at once, and [Ledger.Update] makes a
// check and its entry one transaction. [Verify] needs only the public key.
package ledger

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
	_ "modernc.org/sqlite" // the driver

	"github.com/aidr/aidr/internal/config"
)

// The files in [Dir].
const (
	databaseFile   = "ledger.db"
	headFile       = "head.json"
	privateKeyFile = "private.pem"
	publicKeyFile  = "public.pem"
	lockFile       = "lock"
)

const (
	lockTimeout = 30 * time.Second
	lockRetry   = time.Millisecond
)

const tables = `
CREATE TABLE entries (
	seq INTEGER PRIMARY KEY, format INTEGER NOT NULL, id TEXT NOT NULL UNIQUE, ts TEXT NOT NULL,
	kind TEXT NOT NULL, subject TEXT NOT NULL, record TEXT NOT NULL,
	prev_hash TEXT NOT NULL, entry_hash TEXT NOT NULL, signature TEXT NOT NULL);
CREATE INDEX entries_kind ON entries (kind);
CREATE INDEX entries_subject ON entries (subject);
PRAGMA user_version = 1;`

// Ledger is one data folder's ledger, open for writing. It is safe for concurrent use.
type Ledger struct {
	Reader
	db     *sql.DB
	dir    string
	signer Signer
	queue  queue

	// turn admits one writer of this process, which then takes the file lock.
	turn chan struct{}
	// written is the head that this process wrote last, and need not check again.
	written Head
}

// Dir is the folder that holds a data folder's ledger and keys.
func Dir(dataDir string) string { return filepath.Join(dataDir, "ledger") }

// Exists reports whether a data folder has, or once had, a ledger.
func Exists(dataDir string) bool {
	return exists(filepath.Join(Dir(dataDir), databaseFile)) || exists(filepath.Join(Dir(dataDir), headFile))
}

// Open opens the data folder's ledger, creating it and its key on first use. Its
// cost does not grow with the ledger.
func Open(dataDir string) (*Ledger, error) {
	dir := Dir(dataDir)
	path := filepath.Join(dir, databaseFile)
	if !exists(path) {
		if err := create(dataDir); err != nil {
			return nil, fmt.Errorf("create the ledger: %w", err)
		}
	}
	signer, err := readSigner(dir)
	if err != nil {
		return nil, err
	}
	db, err := connect(path, "rw")
	if err != nil {
		return nil, fmt.Errorf("%w; %s", err, repairAdvice(dir))
	}
	return &Ledger{Reader: Reader{db}, db: db, dir: dir, signer: signer, turn: make(chan struct{}, 1)}, nil
}

// Signer returns the key that signs this ledger, for mandates and receipts.
func (l *Ledger) Signer() Signer { return l.signer }

// Close writes what was posted, and reports whatever could not be written.
func (l *Ledger) Close() error {
	return errors.Join(l.Flush(context.Background()), l.db.Close())
}

// create builds the database under another name, so a kill cannot leave half of
// one. An older head is left alone: it is the proof that entries are missing.
func create(dataDir string) error {
	dir := Dir(dataDir)
	if err := config.MakeDataDir(dataDir); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	unlock, err := lock(context.Background(), dir)
	if err != nil {
		return err
	}
	defer unlock()
	path := filepath.Join(dir, databaseFile)
	if exists(path) {
		return nil
	}
	signer, err := ensureSigner(dir)
	if err != nil {
		return err
	}
	if info, err := os.Stat(filepath.Join(dir, headFile)); err != nil || info.Size() == 0 {
		if err := writeHead(dir, signHead(signer, 0, genesisHash)); err != nil {
			return err
		}
	}
	draft := path + ".new"
	if err := os.WriteFile(draft, nil, 0o600); err != nil {
		return err
	}
	db, err := sql.Open("sqlite", address(draft, "rw"))
	if err != nil {
		return err
	}
	_, err = db.ExecContext(context.Background(), "PRAGMA journal_mode = OFF;"+tables+"PRAGMA journal_mode = WAL;")
	if err = errors.Join(err, db.Close()); err != nil {
		return err
	}
	return os.Rename(draft, path)
}

func connect(path, mode string) (*sql.DB, error) {
	db, err := sql.Open("sqlite", address(path, mode))
	if err != nil {
		return nil, fmt.Errorf("open %s: %w", path, err)
	}
	var format int
	err = db.QueryRowContext(context.Background(), "PRAGMA user_version").Scan(&format)
	if err == nil && format > Format {
		err = fmt.Errorf("it has format %d, from a newer aidr; upgrade this one", format)
	}
	if err != nil {
		_ = db.Close()
		return nil, fmt.Errorf("open %s: %w", path, err)
	}
	return db, nil
}

// address escapes the path, in which a # or ? would otherwise end the URI.
func address(path, mode string) string {
	if abs, err := filepath.Abs(path); err == nil {
		path = abs
	}
	u := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: "mode=" + mode + "&_txlock=immediate&_pragma=busy_timeout(30000)&_pragma=synchronous(full)",
	}
	return u.String()
}

// lock orders writers across processes. SQLite's own lock would not cover the head file.
func lock(ctx context.Context, dir string) (unlock func(), err error) {
	f := flock.New(filepath.Join(dir, lockFile))
	wait, cancel := context.WithTimeout(ctx, lockTimeout)
	defer cancel()
	if _, err := f.TryLockContext(wait, lockRetry); err != nil {
		if ctx.Err() == nil && wait.Err() != nil {
			return nil, fmt.Errorf("another process has held %s for %s; resume or end it", f.Path(), lockTimeout)
		}
		return nil, fmt.Errorf("lock the ledger: %w", err)
	}
	return func() { _ = f.Unlock() }, nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

func repairAdvice(dir string) string {
	return fmt.Sprintf("restore %s from a backup, or move it aside to start a new ledger", dir)
}
