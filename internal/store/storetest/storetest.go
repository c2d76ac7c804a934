// Package storetest holds the contract that every store.Backend meets.
package storetest

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/aidr/aidr/internal/store"
)

// Contract tests the empty backends that open returns.
func Contract(t *testing.T, open func(*testing.T) store.Backend) {
	t.Helper()
	t.Run("put replaces and delete removes", func(t *testing.T) { lifecycle(t, open(t)) })
	t.Run("one of many creators wins", func(t *testing.T) { createOnce(t, open(t)) })
	t.Run("list is ordered and by prefix", func(t *testing.T) { list(t, open(t)) })
}

func lifecycle(t *testing.T, b store.Backend) {
	ctx := t.Context()
	absent := func() {
		t.Helper()
		if _, err := b.Get(ctx, "a/b"); !errors.Is(err, store.ErrNotFound) {
			t.Errorf("Get of an absent key: %v, want ErrNotFound", err)
		}
		if has, err := b.Has(ctx, "a/b"); has || err != nil {
			t.Errorf("Has of an absent key = %v, %v", has, err)
		}
	}
	absent()
	for _, want := range []string{"first", "", "third"} {
		must(t, b.Put(ctx, "a/b", []byte(want)))
		if got, err := b.Get(ctx, "a/b"); err != nil || string(got) != want {
			t.Errorf("Get = %q, %v; want %q", got, err, want)
		}
	}
	if has, err := b.Has(ctx, "a/b"); !has || err != nil {
		t.Errorf("Has of a present key = %v, %v", has, err)
	}
	must(t, b.Delete(ctx, "a/b"))
	must(t, b.Delete(ctx, "a/b"))
	absent()
}

func createOnce(t *testing.T, b store.Backend) {
	var winners, winner atomic.Int32
	var wg sync.WaitGroup
	for i := range int32(8) {
		wg.Go(func() {
			switch err := b.Create(t.Context(), "once", fmt.Append(nil, i)); {
			case err == nil:
				winners.Add(1)
				winner.Store(i)
			case !errors.Is(err, store.ErrExists):
				t.Errorf("Create: %v, want nil or ErrExists", err)
			}
		})
	}
	wg.Wait()
	got, err := b.Get(t.Context(), "once")
	if err != nil || winners.Load() != 1 || string(got) != fmt.Sprint(winner.Load()) {
		t.Errorf("%d creators won, the last being %d, and the key holds %q (%v)", winners.Load(), winner.Load(), got, err)
	}
}

func list(t *testing.T, b store.Backend) {
	for _, key := range []string{"s/b/2", "s/a/v-2", "s/a/v-1", "s/a/w", "s/a-z", "t"} {
		must(t, b.Put(t.Context(), key, []byte("x")))
	}
	for prefix, want := range map[string][]string{
		"s/":     {"s/a-z", "s/a/v-1", "s/a/v-2", "s/a/w", "s/b/2"},
		"s/a/v-": {"s/a/v-1", "s/a/v-2"},
		"s/b":    {"s/b/2"},
		"none/":  nil,
	} {
		if got, err := b.List(t.Context(), prefix); err != nil || !slices.Equal(got, want) {
			t.Errorf("List(%q) = %q, %v; want %q", prefix, got, err, want)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
