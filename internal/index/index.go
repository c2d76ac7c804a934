// Package index answers questions about the latest verdicts, in SQL. It holds
// nothing that cannot be rebuilt from the store.
//
// Every statement here runs on SQLite and on PostgreSQL. The few words that they spell
// differently stand in braces.
package index

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
)

// Index is safe for concurrent use, and by many processes.
type Index struct {
	read, write *sql.DB
	// scrub is a statement that clears deleted rows out of the journal, if one is needed.
	scrub string
	// spell puts the database's own words in a statement:
	//
	//	{key}        a primary key that is a large whole number
	//	{bytes}      the type of binary data
	//	{clustered}  keeps a table in the order of its primary key
	//	{list}       the JSON array in $1, as a table with the column value
	//	{then}       a join that reads its left table first
	spell func(string) string
}

// migrations[n] takes the schema from format n to n+1. A released one never changes.
var migrations = [][]string{
	slices.Concat(verdictTables, indicatorTables),
}

// open brings the schema up to date. lock is a statement that makes other
// processes wait for this transaction, if beginning it does not.
func open(ctx context.Context, read, write *sql.DB, lock string, words *strings.Replacer) (*Index, error) {
	x := &Index{read: read, write: write, spell: words.Replace}
	if format, err := x.meta(ctx, "format"); err == nil && format == int64(len(migrations)) {
		return x, nil
	}
	if err := x.transact(ctx, func(tx *sql.Tx) error { return x.migrate(ctx, tx, lock) }); err != nil {
		return nil, errors.Join(err, x.Close())
	}
	return x, nil
}

func (x *Index) migrate(ctx context.Context, tx *sql.Tx, lock string) error {
	if err := execAll(ctx, tx, lock,
		`CREATE TABLE IF NOT EXISTS meta (name TEXT PRIMARY KEY, value BIGINT NOT NULL)`,
		`INSERT INTO meta VALUES ('format', 0), ('cursor', 0), ('built', 0) ON CONFLICT DO NOTHING`,
	); err != nil {
		return err
	}
	var format int
	if err := tx.QueryRowContext(ctx, `SELECT value FROM meta WHERE name = 'format'`).Scan(&format); err != nil {
		return err
	}
	if format > len(migrations) {
		return fmt.Errorf("it has format %d, and this aidr reads up to %d; upgrade aidr", format, len(migrations))
	}
	for _, statement := range slices.Concat(migrations[format:]...) {
		if _, err := tx.ExecContext(ctx, x.spell(statement)); err != nil {
			return err
		}
	}
	_, err := tx.ExecContext(ctx, `UPDATE meta SET value = $1 WHERE name = 'format'`, len(migrations))
	return err
}

// Built reports whether the index has been filled from the store. A new one has not.
func (x *Index) Built(ctx context.Context) (bool, error) {
	generation, err := x.Generation(ctx)
	return generation != 0, err
}

// Generation differs between an index and one that was built to replace it, whose
// cursors mean something else.
func (x *Index) Generation(ctx context.Context) (int64, error) { return x.meta(ctx, "built") }

// SetBuilt records that the index holds all that the store does.
func (x *Index) SetBuilt(ctx context.Context) error {
	_, err := x.write.ExecContext(ctx, `UPDATE meta SET value = $1 WHERE name = 'built' AND value = 0`, time.Now().UnixMicro())
	return err
}

// Close releases the database.
func (x *Index) Close() error { return errors.Join(x.read.Close(), x.write.Close()) }

func (x *Index) meta(ctx context.Context, name string) (int64, error) {
	var value int64
	err := x.read.QueryRowContext(ctx, `SELECT value FROM meta WHERE name = $1`, name).Scan(&value)
	return value, err
}

func (x *Index) transact(ctx context.Context, work func(*sql.Tx) error) error {
	tx, err := x.write.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	if err := work(tx); err != nil {
		_ = tx.Rollback() // the first error is the cause
		return err
	}
	return tx.Commit()
}

func execAll(ctx context.Context, tx *sql.Tx, statements ...string) error {
	for _, s := range statements {
		if s == "" {
			continue
		}
		if _, err := tx.ExecContext(ctx, s); err != nil {
			return err
		}
	}
	return nil
}

// collect runs a query and scans each of its rows.
func collect[T any](ctx context.Context, x *Index, scan func(*sql.Rows, *T) error, query string, args ...any) ([]T, error) {
	rows, err := x.read.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, fmt.Errorf("read the index: %w", err)
	}
	defer rows.Close()
	var all []T
	for rows.Next() {
		var row T
		if err := scan(rows, &row); err != nil {
			return nil, fmt.Errorf("read the index: %w", err)
		}
		all = append(all, row)
	}
	return all, rows.Err()
}
