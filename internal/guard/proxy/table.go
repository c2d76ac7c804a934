package proxy

import (
	"slices"
	"sync"
)

// maxRows bounds what a peer that never follows up can make the proxy remember.
const maxRows = 1024

// table is a concurrent map that forgets its least recently used row when full.
type table[V any] struct {
	mu   sync.Mutex
	rows []row[V]
}

type row[V any] struct {
	key   string
	value V
}

func (t *table[V]) put(key string, value V) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.remove(key)
	t.add(key, value)
}

func (t *table[V]) take(key string) (V, bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.remove(key)
}

// get returns key's value. If there is none and create is set, it adds one.
func (t *table[V]) get(key string, create func() V) (V, bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	value, ok := t.remove(key)
	if !ok && create != nil {
		value, ok = create(), true
	}
	if ok {
		t.add(key, value)
	}
	return value, ok
}

func (t *table[V]) add(key string, value V) {
	if len(t.rows) == maxRows {
		t.rows = slices.Delete(t.rows, 0, 1)
	}
	t.rows = append(t.rows, row[V]{key, value})
}

func (t *table[V]) remove(key string) (value V, ok bool) {
	i := slices.IndexFunc(t.rows, func(r row[V]) bool { return r.key == key })
	if i >= 0 {
		value = t.rows[i].value
		t.rows = slices.Delete(t.rows, i, i+1)
	}
	return value, i >= 0
}
