// Package fleet keeps what a fleet knows beside its sessions: tokens, hosts, their
// guards' decisions and the fingerprint key. All of it is in the store, so every
// server and worker sees the same.
package fleet

import (
	"context"
	"fmt"

	"golang.org/x/sync/errgroup"

	"github.com/aidr/aidr/internal/store"
)

// Format is the version of this package's records.
const Format = 1

// parallelReads hides the latency of an object store from a list of thousands.
const parallelReads = 16

// Registry reads and writes a fleet's records. It is safe for concurrent use.
type Registry struct {
	Store *store.Store
}

// versioned opens every record.
type versioned struct {
	Format int `json:"format"`
}

func (v versioned) format() int { return v.Format }

type record interface{ format() int }

func read[T record](ctx context.Context, st *store.Store, key string) (T, error) {
	var v T
	if err := st.Read(ctx, key, &v); err != nil {
		return v, err
	}
	if v.format() > Format {
		return v, fmt.Errorf("%s is %w: it has format %d, and this aidr reads up to %d; upgrade aidr", key, store.ErrUnreadable, v.format(), Format)
	}
	return v, nil
}

func readAll[T record](ctx context.Context, st *store.Store, keys []string) ([]T, error) {
	all := make([]T, len(keys))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallelReads)
	for i, key := range keys {
		group.Go(func() (err error) { all[i], err = read[T](ctx, st, key); return err })
	}
	return all, group.Wait()
}

func readUnder[T record](ctx context.Context, st *store.Store, prefix string) ([]T, error) {
	keys, err := st.Keys(ctx, prefix)
	if err != nil {
		return nil, err
	}
	return readAll[T](ctx, st, keys)
}
