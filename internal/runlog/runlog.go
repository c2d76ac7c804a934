// Package runlog lists the finished runs of Gauntlet and Crucible. It keeps their
// figures and no transcript, so a purge has nothing to find here.
package runlog

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/aidr/aidr/internal/gauntlet/score"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/schema"
)

const (
	format = 1
	// Kept is how many runs of each kind stay listed.
	Kept = 100
)

// The logs.
var (
	Gauntlet = Log[score.Metrics]{"gauntlet-runs/"}
	Crucible = Log[schema.CrucibleResult]{"crucible-runs/"}
)

// Log is the runs of one kind.
type Log[T any] struct{ prefix string }

// Entry is one finished run.
type Entry[T any] struct {
	Format   int       `json:"format"`
	ID       string    `json:"id"`
	Finished time.Time `json:"finished"`
	Result   T         `json:"result"`
}

// Add lists a run, unless its id is listed already, and drops the oldest beyond Kept.
func (l Log[T]) Add(ctx context.Context, st *store.Store, id string, finished time.Time, result T) error {
	keys, err := st.Keys(ctx, l.prefix)
	if err != nil || slices.ContainsFunc(keys, func(key string) bool { return strings.HasSuffix(key, "_"+id) }) {
		return err
	}
	finished = finished.UTC()
	err = st.Write(ctx, l.prefix+finished.Format("20060102T150405.000_")+id, Entry[T]{format, id, finished, result})
	for _, old := range keys[:max(0, len(keys)+1-Kept)] {
		err = errors.Join(err, st.Delete(ctx, old))
	}
	return err
}

// List returns the runs, the newest first. With an error, it still returns those that it could read.
func (l Log[T]) List(ctx context.Context, st *store.Store) ([]Entry[T], error) {
	keys, problems := st.Keys(ctx, l.prefix)
	entries := []Entry[T]{}
	for _, key := range slices.Backward(keys) {
		var e Entry[T]
		switch err := st.Read(ctx, key, &e); {
		case errors.Is(err, store.ErrNotFound): // dropped since it was listed
		case e.Format > format:
			problems = errors.Join(problems, fmt.Errorf("run %s has format %d, from a newer aidr; upgrade this one", e.ID, e.Format))
		case err != nil:
			problems = errors.Join(problems, err)
		default:
			entries = append(entries, e)
		}
	}
	return entries, problems
}
