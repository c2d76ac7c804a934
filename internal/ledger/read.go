package ledger

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"iter"
	"strings"
	"time"
)

// Errors that callers branch on.
var (
	ErrNotFound = errors.New("not in the ledger")
	ErrExists   = errors.New("already in the ledger")
)

const columns = "seq, format, id, ts, kind, subject, record, prev_hash, entry_hash, signature"

// Reader looks up committed entries. It does not check them: see [Entry.Check].
type Reader struct {
	db interface {
		QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	}
}

// Query selects entries. The zero value is all of them, oldest first.
type Query struct {
	ID, Kind, Subject string
	// After and Before are cursors: they bound Seq, exclusively.
	After, Before int64
	Newest        bool
	Limit         int
}

// Get returns the entry with this id, or ErrNotFound.
func (r Reader) Get(ctx context.Context, id string) (Entry, error) {
	if id == "" {
		return Entry{}, ErrNotFound
	}
	return r.Last(ctx, Query{ID: id})
}

// Last returns the newest entry that q selects, or ErrNotFound.
func (r Reader) Last(ctx context.Context, q Query) (Entry, error) {
	q.Newest, q.Limit = true, 1
	for e, err := range r.Entries(ctx, q) {
		return e, err
	}
	return Entry{}, ErrNotFound
}

// Entries yields what q selects, from one snapshot. An error ends it.
func (r Reader) Entries(ctx context.Context, q Query) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		text, args := q.sql()
		rows, err := r.db.QueryContext(ctx, text, args...)
		if err != nil {
			yield(Entry{}, fmt.Errorf("read the ledger: %w", err))
			return
		}
		defer func() { _ = rows.Close() }()
		for rows.Next() {
			if e, err := scan(rows); !yield(e, err) || err != nil {
				return
			}
		}
		if err := rows.Err(); err != nil {
			yield(Entry{}, fmt.Errorf("read the ledger: %w", err))
		}
	}
}

func (q Query) sql() (string, []any) {
	conditions, args := []string{"true"}, []any{}
	where := func(wanted bool, condition string, arg any) {
		if wanted {
			conditions, args = append(conditions, condition), append(args, arg)
		}
	}
	where(q.ID != "", "id = ?", q.ID)
	where(q.Subject != "", "subject = ?", q.Subject)
	// A subject has far fewer entries than a kind, and the + steers SQLite to its index.
	where(q.Kind != "" && q.Subject != "", "+kind = ?", q.Kind)
	where(q.Kind != "" && q.Subject == "", "kind = ?", q.Kind)
	where(q.After > 0, "seq > ?", q.After)
	where(q.Before > 0, "seq < ?", q.Before)
	text := "SELECT " + columns + " FROM entries WHERE " + strings.Join(conditions, " AND ") + " ORDER BY seq"
	if q.Newest {
		text += " DESC"
	}
	if q.Limit > 0 {
		text += fmt.Sprintf(" LIMIT %d", q.Limit)
	}
	return text, args
}

func scan(rows *sql.Rows) (Entry, error) {
	var e Entry
	var ts string
	err := rows.Scan(&e.Seq, &e.Format, &e.ID, &ts, &e.Kind, &e.Subject, (*[]byte)(&e.Record), &e.PrevHash, &e.Hash, &e.Signature)
	if err == nil {
		e.Time, err = time.Parse(time.RFC3339Nano, ts)
	}
	if err != nil || e.Time.Format(time.RFC3339Nano) != ts {
		return Entry{}, &BrokenError{e.Seq, FaultContent, "one of its fields is malformed"}
	}
	return e, nil
}
