// Package run keeps a Gauntlet run in the store, where any worker finds it and a
// killed command picks it up again. No label is stored: the command that staged the
// run joins them to the verdicts.
package run

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/aidr/aidr/internal/gauntlet/corpus"
	"github.com/aidr/aidr/internal/source"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/schema"
)

// BatchSize is how many sessions are judged between checkpoints.
const BatchSize = 25

// Run is the stored state of the run with this key.
type Run struct {
	Store *store.Store
	Key   string
}

// Thread is a transcript that waits for its trial.
type Thread struct {
	ID         string     `json:"id"`
	Transcript schema.Ref `json:"transcript"`
}

// Judged is a finished batch, with a verdict for each of its threads, in order.
type Judged struct {
	Verdicts []schema.Verdict `json:"verdicts"`
	Elapsed  time.Duration    `json:"elapsed"`
}

// Batches divides a set as Stage does.
func Batches(set *corpus.Set) [][]corpus.Sample {
	return slices.Collect(slices.Chunk(set.Samples, BatchSize))
}

// Stage stores what is not yet stored of set, and returns how many batches were judged before.
func (r Run) Stage(ctx context.Context, set *corpus.Set) (done int, err error) {
	for _, snap := range set.Snapshots {
		if _, err := source.Save(ctx, r.Store, snap); err != nil {
			return 0, err
		}
	}
	for n, batch := range Batches(set) {
		judged, err := r.Store.Has(ctx, r.record("judged", n))
		if judged {
			done++
		} else if err == nil {
			err = r.stageBatch(ctx, n, batch)
		}
		if err != nil {
			return 0, err
		}
	}
	return done, nil
}

func (r Run) stageBatch(ctx context.Context, n int, batch []corpus.Sample) error {
	if staged, err := r.Store.Has(ctx, r.record("staged", n)); staged || err != nil {
		return err
	}
	var threads []Thread
	for _, sample := range batch {
		for _, ev := range sample.Blind(r.Key) {
			ref, err := r.Store.PutEvent(ctx, ev)
			if err != nil {
				return err
			}
			threads = append(threads, Thread{ev.ID, ref})
		}
	}
	return r.Store.Write(ctx, r.record("staged", n), threads)
}

// Waiting returns the threads of batch n, or none if it has been judged.
func (r Run) Waiting(ctx context.Context, n int) (threads []Thread, err error) {
	if judged, err := r.Store.Has(ctx, r.record("judged", n)); judged || err != nil {
		return nil, err
	}
	err = r.Store.Read(ctx, r.record("staged", n), &threads)
	return threads, err
}

// Trial is how one thread's trial ended: with a stored verdict, or a failure.
type Trial struct {
	ID      string     `json:"id"`
	Verdict schema.Ref `json:"verdict,omitempty"`
	Failure string     `json:"failure,omitempty"`
}

// Finish keeps the verdicts of batch n, and removes its transcripts. It is safe to repeat.
func (r Run) Finish(ctx context.Context, n int, trials []Trial, elapsed time.Duration) error {
	kept, err := r.Store.Has(ctx, r.record("judged", n))
	if err == nil && !kept {
		err = r.keep(ctx, n, trials, elapsed)
	}
	for _, trial := range trials {
		if err == nil {
			err = r.Store.DeleteScope(ctx, store.SessionScope(trial.ID))
		}
	}
	return err
}

func (r Run) keep(ctx context.Context, n int, trials []Trial, elapsed time.Duration) error {
	judged := Judged{Verdicts: make([]schema.Verdict, len(trials)), Elapsed: elapsed}
	for i, trial := range trials {
		if trial.Verdict == "" {
			judged.Verdicts[i] = schema.Verdict{Verdict: schema.Inconclusive, Explanation: "Not judged: " + trial.Failure}
		} else if err := r.Store.GetJSON(ctx, trial.Verdict, &judged.Verdicts[i]); err != nil {
			return err
		}
	}
	return r.Store.Write(ctx, r.record("judged", n), judged)
}

// Judged returns batch n, or nil if it is not finished.
func (r Run) Judged(ctx context.Context, n int) (*Judged, error) {
	var judged Judged
	if err := r.Store.Read(ctx, r.record("judged", n), &judged); errors.Is(err, store.ErrNotFound) {
		return nil, nil //nolint:nilnil // not yet
	} else if err != nil {
		return nil, err
	}
	return &judged, nil
}

// Delete removes the run, so that the next one like it is judged afresh. A batch's
// list goes before its verdicts, so a kill halfway leaves none that cannot be staged again.
func (r Run) Delete(ctx context.Context, batches int) error {
	for _, kind := range []string{"staged", "judged"} {
		for n := range batches {
			if err := r.Store.Delete(ctx, r.record(kind, n)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r Run) record(kind string, n int) string {
	return fmt.Sprintf("gauntlet/%s-%s-%d", r.Key, kind, n)
}
