package console

import (
	"sync"
	"time"
)

// memoLife is how old a costly answer may be.
const memoLife = 5 * time.Second

// memo keeps an answer that takes many reads.
type memo[T any] struct {
	mu    sync.Mutex
	value T
	at    time.Time
}

func (m *memo[T]) get(load func() (T, error)) (T, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if time.Since(m.at) > memoLife {
		value, err := load()
		if err != nil {
			return value, err
		}
		m.value, m.at = value, time.Now()
	}
	return m.value, nil
}
