// Package records keeps the store and the index in step. Commands that only read
// open this, and start no Temporal.
package records

import (
	"context"
	"errors"
	"fmt"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/index"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/schema"
)

// Records is a store and its index.
type Records struct {
	Store *store.Store
	Index *index.Index

	prepared prepared
}

// Open opens the configured store and index, and fills an index that is new.
func Open(ctx context.Context, cfg *config.Config) (*Records, error) {
	if err := config.MakeDataDir(cfg.DataDir); err != nil {
		return nil, err
	}
	st, err := OpenStore(ctx, cfg)
	if err != nil {
		return nil, err
	}
	x, err := OpenIndex(ctx, cfg)
	if err != nil {
		return nil, err
	}
	r := &Records{Store: st, Index: x}
	built, err := x.Built(ctx)
	if err == nil && !built {
		_, err = r.Rebuild(ctx)
	}
	if err != nil && !errors.Is(err, store.ErrUnreadable) { // doctor --reindex names those
		return nil, errors.Join(fmt.Errorf("build the index: %w", err), x.Close())
	}
	return r, nil
}

// Close releases the index.
func (r *Records) Close() error { return r.Index.Close() }

// Rebuild indexes every verdict in the store, and returns how many it did. One
// that is unreadable costs only itself.
func (r *Records) Rebuild(ctx context.Context) (int, error) {
	ids, err := r.Store.Judged(ctx)
	if err != nil {
		return 0, err
	}
	var unreadable []error
	for _, id := range ids {
		if _, err := r.Refresh(ctx, id); errors.Is(err, store.ErrUnreadable) {
			unreadable = append(unreadable, err)
		} else if err != nil {
			return 0, err
		}
	}
	if err := r.Index.SetBuilt(ctx); err != nil {
		return 0, err
	}
	return len(ids) - len(unreadable), errors.Join(unreadable...)
}

// Refresh indexes a session's latest verdict again, and returns it with its rulings
// applied. It returns nil if the session has none.
func (r *Records) Refresh(ctx context.Context, id string) (*schema.Verdict, error) {
	v, err := r.Store.LatestVerdict(ctx, id)
	if v == nil || err != nil {
		return nil, err
	}
	return r.publish(ctx, v, false)
}

// Add stores v as its session's next revision, from v.Revision on, and indexes it.
// Repeated by the run that made v, it adds nothing.
func (r *Records) Add(ctx context.Context, v schema.Verdict) (*schema.Verdict, error) {
	for v.Revision = max(v.Revision, 1); ; v.Revision++ {
		err := r.Store.CreateVerdict(ctx, &v)
		if err == nil {
			return r.publish(ctx, &v, true)
		} else if !errors.Is(err, store.ErrExists) {
			return nil, err
		}
		taken, err := r.Store.Verdict(ctx, v.ID, v.Revision)
		if err != nil {
			return nil, err
		}
		if taken.RunID == v.RunID {
			return r.publish(ctx, taken, true)
		}
	}
}

// Ruled returns v with its session's rulings applied.
func (r *Records) Ruled(ctx context.Context, v *schema.Verdict) (*schema.Verdict, error) {
	rulings, err := r.Store.Rulings(ctx, v.ID)
	if err != nil {
		return nil, err
	}
	return new(v.WithRulings(rulings)), nil
}

// Delete removes sessions. The index goes last, so that a purge that was cut
// short still finds what is left.
func (r *Records) Delete(ctx context.Context, ids ...string) error {
	for _, id := range ids {
		if err := r.Store.DeleteScope(ctx, store.SessionScope(id)); err != nil {
			return err
		}
	}
	return r.Index.Delete(ctx, ids...)
}

func (r *Records) publish(ctx context.Context, v *schema.Verdict, archive bool) (*schema.Verdict, error) {
	v, err := r.Ruled(ctx, v)
	if err != nil {
		return nil, err
	}
	entry := index.Entry{Verdict: v, Archive: archive}
	if err := r.addSheet(ctx, &entry); err != nil {
		return nil, err
	}
	return v, r.Index.Put(ctx, entry)
}
