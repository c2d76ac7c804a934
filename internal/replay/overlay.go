package replay

import (
	"context"
	"errors"
	"sync"

	"github.com/aidr/aidr/internal/store"
)

// Source is the reading half of a store.Backend.
type Source interface {
	Get(ctx context.Context, key string) ([]byte, error)
	Has(ctx context.Context, key string) (bool, error)
	List(ctx context.Context, prefix string) ([]string, error)
}

// overlay is a store.Backend that keeps writes in memory, and notes what it reads
// from the one below.
type overlay struct {
	below Source

	mu            sync.Mutex
	written, read map[string][]byte
}

func newOverlay(below Source) *overlay {
	return &overlay{below: below, written: map[string][]byte{}, read: map[string][]byte{}}
}

func (o *overlay) Put(_ context.Context, key string, data []byte) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.written[key] = data
	return nil
}

func (o *overlay) Create(ctx context.Context, key string, data []byte) error {
	if has, err := o.Has(ctx, key); err != nil {
		return err
	} else if has {
		return store.ErrExists
	}
	return o.Put(ctx, key, data)
}

func (o *overlay) Get(ctx context.Context, key string) ([]byte, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if data, ok := o.written[key]; ok {
		return data, nil
	}
	data, err := o.below.Get(ctx, key)
	if err == nil {
		o.read[key] = data
	}
	return data, err
}

func (o *overlay) Has(ctx context.Context, key string) (bool, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if _, ok := o.written[key]; ok {
		return true, nil
	}
	return o.below.Has(ctx, key)
}

func (o *overlay) Delete(context.Context, string) error {
	return errors.New("a replay deletes nothing")
}

// List shows the store as it was recorded: a replay lists nothing that it writes.
func (o *overlay) List(ctx context.Context, prefix string) ([]string, error) {
	return o.below.List(ctx, prefix)
}
