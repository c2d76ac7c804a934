package ledger

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"time"
)

const (
	// postDelay lets a burst of records share one sync.
	postDelay = 50 * time.Millisecond
	// maxPosted bounds memory. Past it, Post waits for the disk.
	maxPosted = 4096
)

// queue holds posted records until a transaction commits them.
type queue struct {
	mu      sync.Mutex
	records []Record
	timer   *time.Timer
	failure error // why the last flush failed; its records are still queued
	lost    error // a record that can never be written
}

// Post queues a record and returns its id without waiting for the disk. The record
// is encoded and written in the background, or by the next Append, Flush or Close,
// so its Body must not change. While the ledger cannot be written, Post says so.
func (l *Ledger) Post(r Record) (id string, err error) {
	r.ID = cmp.Or(r.ID, NewID())
	q := &l.queue
	q.mu.Lock()
	stuck := q.failure != nil || len(q.records) >= maxPosted
	q.mu.Unlock()
	if stuck {
		if err := l.flush(context.Background()); err != nil {
			return "", err
		}
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	q.records = append(q.records, r)
	if q.timer == nil {
		q.timer = time.AfterFunc(postDelay, func() { _ = l.flush(context.Background()) }) // kept in q.failure
	}
	return r.ID, nil
}

// Flush writes every posted record, and reports any that had to be left out.
func (l *Ledger) Flush(ctx context.Context) error {
	err := l.flush(ctx)
	l.queue.mu.Lock()
	defer l.queue.mu.Unlock()
	err, l.queue.lost = errors.Join(err, l.queue.lost), nil
	return err
}

func (l *Ledger) flush(ctx context.Context) (err error) {
	q := &l.queue
	q.mu.Lock()
	if q.timer != nil {
		q.timer.Stop()
		q.timer = nil
	}
	waiting := len(q.records) > 0
	q.mu.Unlock()
	if waiting {
		err = l.Update(ctx, func(*Tx) error { return nil })
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	q.failure = err
	return err
}

// writeTo appends the queued records to tx, and says how many to drop if it commits.
func (q *queue) writeTo(ctx context.Context, tx *Tx) (int, error) {
	q.mu.Lock()
	records := q.records
	q.mu.Unlock()
	for _, r := range records {
		body, err := json.Marshal(r.Body)
		if err == nil {
			r.Body = json.RawMessage(body)
			if _, err = tx.Append(ctx, r); err != nil && !errors.Is(err, ErrExists) {
				return 0, err
			}
		}
		if err != nil {
			q.mu.Lock()
			q.lost = fmt.Errorf("a %s record was left out of the ledger: %w", r.Kind, err)
			q.mu.Unlock()
		}
	}
	return len(records), nil
}

func (q *queue) drop(n int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.records = q.records[n:]; len(q.records) == 0 {
		q.records = nil
	}
}
