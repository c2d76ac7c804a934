package model

import (
	"sync"
	"time"
)

const (
	// failuresToOpen leaves room for one request that the server cannot stomach.
	failuresToOpen = 3
	firstPause     = 2 * time.Second
	longestPause   = time.Minute
	// pausesPerTimeout keeps the share of time spent waiting on a hung model small.
	pausesPerTimeout = 4
)

// breaker stops calls to an endpoint that keeps failing, and lets one through
// now and then to see whether it is back.
type breaker struct {
	mu       sync.Mutex
	failures int
	pause    time.Duration
	until    time.Time
	cause    Error
}

// admit returns the last failure while the breaker is open.
func (b *breaker) admit(now time.Time) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.failures < failuresToOpen {
		return nil
	}
	if now.Before(b.until) {
		return &Error{Kind: b.cause.Kind, Reason: b.cause.Reason, Skipped: true}
	}
	b.until = now.Add(b.pause) // this caller tries, and the others keep away
	return nil
}

func (b *breaker) succeeded() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.failures, b.pause = 0, 0
}

func (b *breaker) failed(now time.Time, cause *Error, timeout time.Duration) {
	if cause.Kind != Down && cause.Kind != Slow {
		b.succeeded() // it answered
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.cause = *cause
	if b.failures++; b.failures < failuresToOpen {
		return
	}
	b.pause = min(max(2*b.pause, firstPause), longestPause)
	if cause.Kind == Slow {
		b.pause = max(b.pause, pausesPerTimeout*timeout)
	}
	b.until = now.Add(b.pause)
}

// trip opens the breaker at once.
func (b *breaker) trip(now time.Time, cause *Error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.failures, b.cause = failuresToOpen, *cause
	b.pause, b.until = longestPause, now.Add(longestPause)
}
