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
	since    time.Time // when the run of failures began
	until    time.Time
	cause    Error
}

// check returns the last failure while the breaker is open.
func (b *breaker) check(now time.Time) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.refusal(now)
}

// admit is check for a caller that will report how its call went.
func (b *breaker) admit(now time.Time, timeout time.Duration) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	err := b.refusal(now)
	if err == nil && b.failures >= failuresToOpen && b.cause.Kind == Slow {
		b.until = now.Add(timeout) // trying is dear, so the others keep away
	}
	return err
}

func (b *breaker) refusal(now time.Time) error {
	if now.Before(b.until) {
		return &Error{Kind: b.cause.Kind, Reason: b.cause.Reason, Skipped: true}
	}
	return nil
}

func (b *breaker) succeeded() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.failures, b.until = 0, time.Time{}
}

func (b *breaker) failed(now time.Time, cause *Error, timeout time.Duration) {
	if cause.Kind != Down && cause.Kind != Slow {
		b.succeeded() // it answered
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.failures == 0 {
		b.since = now
	}
	b.cause = *cause
	if b.failures++; b.failures < failuresToOpen {
		return
	}
	pause := min(max(now.Sub(b.since), firstPause), longestPause)
	if cause.Kind == Slow {
		pause = max(longestPause, pausesPerTimeout*timeout)
	}
	b.until = now.Add(pause)
}

// trip opens the breaker at once.
func (b *breaker) trip(until time.Time, cause *Error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.until, b.cause = until, *cause
}
