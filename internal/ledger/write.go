package ledger

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"
)

// Tx is a transaction. No other writer, in any process, runs while it does.
type Tx struct {
	Reader
	tx     *sql.Tx
	signer Signer
	seq    int64
	hash   string
}

// Append adds a record, after any that were posted, and returns once it is on disk.
func (l *Ledger) Append(ctx context.Context, r Record) (e Entry, err error) {
	err = l.Update(ctx, func(tx *Tx) error {
		e, err = tx.Append(ctx, r)
		return err
	})
	return e, err
}

// Update runs change in one transaction, which is on disk when Update returns nil
// and has no effect otherwise. It will not extend a ledger whose tail is broken.
// change must use tx, not l.
func (l *Ledger) Update(ctx context.Context, change func(tx *Tx) error) error {
	select {
	case l.turn <- struct{}{}:
		defer func() { <-l.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	unlock, err := lock(ctx, l.dir)
	if err != nil {
		return err
	}
	defer unlock()
	// Were ctx to end the transaction, its rollback would outlive the lock.
	sqlTx, err := l.db.BeginTx(context.WithoutCancel(ctx), nil)
	if err != nil {
		return fmt.Errorf("write the ledger: %w", err)
	}
	defer func() { _ = sqlTx.Rollback() }()
	tx := &Tx{Reader: Reader{sqlTx}, tx: sqlTx, signer: l.signer}
	if err := l.findTail(ctx, tx); err != nil {
		return fmt.Errorf("%w; %s", err, repairAdvice(l.dir))
	}
	start := tx.seq
	posted, err := l.queue.writeTo(ctx, tx)
	if err != nil {
		return err
	}
	if err := change(tx); err != nil {
		return err
	}
	if err := sqlTx.Commit(); err != nil {
		return fmt.Errorf("write the ledger: %w", err)
	}
	l.queue.drop(posted)
	if tx.seq > start {
		l.written = signHead(l.signer, tx.seq, tx.hash)
		// The entries are committed, so failing now would deny what happened. The older head stays true.
		_ = writeHead(l.dir, l.written)
	}
	return nil
}

// Head returns a signed head for the ledger as it is now.
func (l *Ledger) Head(ctx context.Context) (h Head, err error) {
	err = l.Update(ctx, func(tx *Tx) error {
		h = signHead(l.signer, tx.seq, tx.hash)
		return nil
	})
	return h, err
}

// findTail points tx at the last entry, having checked it against the key and the head.
func (l *Ledger) findTail(ctx context.Context, tx *Tx) error {
	key := l.signer.Public()
	last, err := tx.Last(ctx, Query{})
	switch {
	case errors.Is(err, ErrNotFound):
		last, err = Entry{Hash: genesisHash}, nil
	case err == nil:
		err = last.Check(key)
	}
	if err != nil {
		return err
	}
	tx.seq, tx.hash = last.Seq, last.Hash
	head, err := ReadHead(filepath.Join(l.dir, headFile))
	if err == nil && head != l.written {
		err = head.check(key)
	}
	switch {
	case err != nil:
		return err
	case head.Entries > last.Seq:
		return head.cutAt(last.Seq)
	case head.Entries == last.Seq && head.Hash != last.Hash:
		return head.rewritten()
	}
	return nil
}

// Append adds a record to the chain.
func (t *Tx) Append(ctx context.Context, r Record) (Entry, error) {
	body, err := json.Marshal(r.Body)
	if err != nil {
		return Entry{}, fmt.Errorf("encode a %s record: %w", r.Kind, err)
	}
	e := Entry{
		Format: Format, Seq: t.seq + 1, ID: cmp.Or(validUTF8(r.ID), NewID()), Time: time.Now().UTC(),
		Kind: validUTF8(r.Kind), Subject: validUTF8(r.Subject), Record: json.RawMessage(validUTF8(string(body))), PrevHash: t.hash,
	}
	e.Hash = e.digest()
	e.Signature = t.signer.Sign(entryPurpose, []byte(e.Hash))
	result, err := t.tx.ExecContext(ctx, "INSERT INTO entries ("+columns+") VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO NOTHING",
		e.Seq, e.Format, e.ID, e.Time.Format(time.RFC3339Nano), e.Kind, e.Subject, string(e.Record), e.PrevHash, e.Hash, e.Signature)
	if err != nil {
		return Entry{}, fmt.Errorf("write the ledger: %w", err)
	}
	if n, _ := result.RowsAffected(); n == 0 {
		return Entry{}, fmt.Errorf("%q: %w", e.ID, ErrExists)
	}
	t.seq, t.hash = e.Seq, e.Hash
	return e, nil
}

// SQL is for tables of the caller's own that must change together with the chain.
func (t *Tx) SQL() *sql.Tx { return t.tx }

// validUTF8 keeps a field the same after a trip through JSON, and so its hash.
func validUTF8(s string) string { return strings.ToValidUTF8(s, "\uFFFD") }
