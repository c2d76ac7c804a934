package scan

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/aidr/aidr/internal/dispatch"
	"github.com/aidr/aidr/schema"
)

// runWithModels gives models the chains and signals first, then the newest
// sessions, until the budget is spent. The rest get the verdict of their evidence.
func (s *Scanner) runWithModels(ctx context.Context, inputs []Input) error {
	var mu sync.Mutex
	var jobs []job
	var size int64
	err := s.readAll(ctx, inputs, func(j job) {
		mu.Lock()
		defer mu.Unlock()
		jobs, size = append(jobs, j), size+j.Size
	})
	if err != nil || len(jobs) == 0 {
		return err
	}
	if err := s.Seen.Save(); err != nil {
		return err
	}
	slices.SortFunc(jobs, func(a, b job) int {
		return cmp.Or(b.outcome.Rank()-a.outcome.Rank(), a.failedAt().Compare(b.failedAt()), b.began.Compare(a.began), cmp.Compare(a.ID, b.ID))
	})
	s.observe(func(o Observer) { o.Queued(len(jobs), size) })

	judges, ctx := errgroup.WithContext(ctx)
	judges.SetLimit(max(inFlight, s.ModelSlots))
	budget, cancel := context.WithTimeout(ctx, s.Budget)
	defer cancel()
	slots := make(chan struct{}, s.ModelSlots)
	for _, j := range jobs {
		select {
		case slots <- struct{}{}:
		case <-budget.Done():
		}
		if budget.Err() != nil {
			judges.Go(func() error { return s.passOver(ctx, j, false) })
			continue
		}
		judges.Go(func() error {
			defer func() { <-slots }()
			if err := s.judge(budget, j, j.Signal(j.previous, s.Intake.Settings)); err == nil || budget.Err() == nil {
				return err
			}
			return s.passOver(ctx, j, true)
		})
	}
	return judges.Wait()
}

// failedAt is when a model last failed on the job, or zero. Such jobs wait their
// turn, or those that always fail would take every scan's budget.
func (j job) failedAt() time.Time {
	if j.previous == nil || j.previous.Failure == "" {
		return time.Time{}
	}
	return j.previous.JudgedAt
}

// passOver settles a job that the budget did not cover. If models had started on
// it, its workflow is told to stop waiting for them.
func (s *Scanner) passOver(ctx context.Context, j job, started bool) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	signal := j.Signal(j.previous, s.Intake.Settings.WithoutModels())
	signal.Hurry = true
	if !j.previous.Covers(j.Content, signal.Settings) {
		return s.judge(ctx, j, signal)
	}
	if started {
		if err := dispatch.Signal(ctx, s.Intake.Client, j.ID, schema.SignalSubmit, signal); err != nil {
			return err
		}
	}
	return s.report(Result{Verdict: j.previous, Unreached: true})
}
