package index

import (
	"context"
	"database/sql"
	"fmt"
	"strings"

	"github.com/gofrs/flock"
	_ "modernc.org/sqlite" // the driver

	"github.com/aidr/aidr/internal/sqlitefile"
)

var sqliteWords = strings.NewReplacer("{key}", "INTEGER PRIMARY KEY", "{bytes}", "BLOB", "{clustered}", "WITHOUT ROWID",
	"{list}", "json_each($1)", "{then}", "CROSS JOIN")

// OpenSQLite opens the index in a file, creating it if need be.
func OpenSQLite(ctx context.Context, path string) (*Index, error) {
	x, err := openSQLite(ctx, path)
	if err != nil {
		return nil, fmt.Errorf("open the index %s: %w (a damaged index can be deleted: it is rebuilt from the store)", path, err)
	}
	return x, nil
}

func openSQLite(ctx context.Context, path string) (*Index, error) {
	// Switching a new file to WAL fails at once if another process is doing the same.
	opening := flock.New(path + ".lock")
	if err := opening.Lock(); err != nil {
		return nil, err
	}
	defer opening.Close()
	if err := sqlitefile.Touch(path); err != nil {
		return nil, err
	}
	// secure_delete is what makes a purge remove the text from the file.
	dsn := "file:" + sqlitefile.Escape(path) + "?_pragma=busy_timeout(30000)&_pragma=journal_mode(wal)" +
		"&_pragma=synchronous(normal)&_pragma=secure_delete(on)&_txlock=immediate"
	read, err := sql.Open("sqlite", dsn)
	if err != nil {
		return nil, err
	}
	write, err := sql.Open("sqlite", dsn)
	if err != nil {
		return nil, err
	}
	read.SetMaxOpenConns(4)
	read.SetMaxIdleConns(4)
	write.SetMaxOpenConns(1) // writers queue here, which is fairer than SQLite's busy loop
	x, err := open(ctx, read, write, "", sqliteWords)
	if err == nil {
		x.scrub = "PRAGMA wal_checkpoint(TRUNCATE)"
	}
	return x, err
}
