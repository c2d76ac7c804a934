// Package watch follows agents' files, and hands on each session once it has been
// quiet, or at intervals while it runs.
//
// It polls. File events would miss SQLite's journals and network folders, and need a
// watch on each of thousands of folders.
package watch

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/aidr/aidr/internal/dredge"
	"github.com/aidr/aidr/internal/scan"
	"github.com/aidr/aidr/internal/seen"
	"github.com/aidr/aidr/schema"
)

const (
	// backlogAge separates history from sessions that someone may be waiting on.
	backlogAge = time.Hour
	// pollShare keeps looking for changes to a twentieth of the time, however many files there are.
	pollShare = 20
	// turn is how long old files are worked on before changes are looked for again.
	turn = 5 * time.Second
)

// Watcher follows one set of paths.
type Watcher struct {
	// Find lists the units, and Inputs prepares them for reading.
	Find   func(context.Context) ([]dredge.Unit, error)
	Inputs func([]dredge.Unit) []scan.Input
	// Deliver takes an event for good. If it fails, the unit is read again later.
	Deliver func(ctx context.Context, ev *schema.AgentEvent, backlog bool) error
	// Delivered is what survives a restart.
	Delivered       *seen.Files[struct{}]
	Quiet, Interval time.Duration
	Warn            func(error)

	changing map[string]change
	warned   string
}

// change is a unit that differs from what was delivered.
type change struct {
	stamp       string
	first, last time.Time
}

// Run watches until ctx ends.
func (w *Watcher) Run(ctx context.Context) {
	for {
		pause, err := w.poll(ctx, false)
		if err != nil && ctx.Err() == nil && err.Error() != w.warned {
			w.Warn(fmt.Errorf("%w; trying again", err))
		}
		w.warned = fmt.Sprint(err)
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return
		}
	}
}

// Once delivers every unit that has changed, quiet or not.
func (w *Watcher) Once(ctx context.Context) error {
	_, err := w.poll(ctx, true)
	return err
}

func (w *Watcher) poll(ctx context.Context, all bool) (pause time.Duration, err error) {
	began := time.Now()
	units, err := w.Find(ctx)
	pause = max(min(w.Quiet/2, 2*time.Second), pollShare*time.Since(began))
	if err != nil {
		return pause, err
	}
	slices.SortStableFunc(units, func(a, b dredge.Unit) int { return b.ModTime.Compare(a.ModTime) })
	for i, in := range w.Inputs(units) {
		if _, done := w.Delivered.Get(in.Path, in.Stamp); done || (!w.due(in, units[i].ModTime) && !all) {
			continue
		}
		if err = w.deliver(ctx, in, time.Since(units[i].ModTime) > backlogAge); err != nil {
			break
		}
		if !all && time.Since(began) > turn {
			pause = 0
			break
		}
	}
	if saved := w.Delivered.Save(); err == nil {
		err = saved
	}
	return pause, err
}

func (w *Watcher) due(in scan.Input, modified time.Time) bool {
	now := time.Now()
	c, known := w.changing[in.Path]
	if !known {
		c.first = now
	}
	if c.stamp != in.Stamp {
		c.stamp, c.last = in.Stamp, now
	}
	if w.changing == nil {
		w.changing = map[string]change{}
	}
	w.changing[in.Path] = c
	// The file's own time spares old files the wait, and ours covers a file dated in the future.
	return now.Sub(modified) >= w.Quiet || now.Sub(c.last) >= w.Quiet || now.Sub(c.first) >= w.Interval
}

func (w *Watcher) deliver(ctx context.Context, in scan.Input, backlog bool) error {
	for ev, err := range in.Read(ctx) {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		} else if err != nil {
			w.Warn(err)
			continue
		}
		if err := w.Deliver(ctx, ev, backlog); err != nil {
			return err
		}
	}
	w.Delivered.Set(in.Path, in.Stamp, struct{}{})
	delete(w.changing, in.Path)
	return nil
}
