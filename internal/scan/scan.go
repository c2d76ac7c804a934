// Package scan reads transcripts, has each judged in its workflow, and waits for
// the verdicts.
package scan

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/aidr/aidr/internal/dispatch"
	"github.com/aidr/aidr/internal/intake"
	"github.com/aidr/aidr/internal/seen"
	"github.com/aidr/aidr/schema"
)

// inFlight is how many workflows are open at once with no model: enough to keep the
// server busy, and few enough that the first verdict comes at once.
const inFlight = 32

// Input is files that are read together.
type Input struct {
	// Path and Stamp let an unchanged input be skipped. With no Stamp it is always read.
	Path, Stamp string
	Size        int64
	// Read yields redacted events, parents first. Events may follow an error.
	Read func(context.Context) iter.Seq2[*schema.AgentEvent, error]
}

// Result is a session's verdict at the end of the scan.
type Result struct {
	Verdict *schema.Verdict
	// Previous is the verdict that this scan replaced, if it did.
	Previous *schema.Verdict
	// Judged is false for a verdict that was already up to date.
	Judged bool
	// Unreached means that the time for models ran out first.
	Unreached bool
}

// Observer follows a scan. Its methods are called one at a time.
type Observer interface {
	// Read reports that an input of this size has been read or skipped.
	Read(size int64)
	// Queued reports that models are about to get these many sessions and bytes of text.
	Queued(sessions int, size int64)
	// Result is called once for each session. An error ends the scan.
	Result(Result) error
	// Problem reports a file that could not be read, or a session that was not judged.
	Problem(error)
}

// Scanner runs one scan.
type Scanner struct {
	Intake *intake.Intake
	Seen   *seen.Files[[]Stored]
	// Budget is how long models get, from when the first is asked.
	Budget time.Duration
	// ModelSlots is how many sessions models work on at once.
	ModelSlots int
	Observer   Observer

	dispatcher *dispatch.Dispatcher
	mu         sync.Mutex // guards Observer and met
	met        map[string]bool
}

// Stored is a thread in the store, with the size of its text.
type Stored struct {
	intake.Thread
	Size int64 `json:"size"`
}

// job is a session whose verdict is outdated.
type job struct {
	Stored
	previous *schema.Verdict
	// outcome and began rank the job for the models.
	outcome schema.Outcome
	began   time.Time
}

// Run scans the inputs. It fails only if the store, Temporal or the Observer does.
func (s *Scanner) Run(ctx context.Context, inputs []Input) (err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	if s.dispatcher, err = dispatch.New(ctx, s.Intake.Client, s.Intake.Index); err != nil {
		return err
	}
	s.met = map[string]bool{}
	defer func() {
		if saved := s.Seen.Save(); err == nil {
			err = saved
		}
	}()
	if s.Intake.Settings.UsesModels() {
		return s.runWithModels(ctx, inputs)
	}
	judges, ctx := errgroup.WithContext(ctx)
	judges.SetLimit(inFlight + 1)
	judges.Go(func() error {
		return s.readAll(ctx, inputs, func(j job) {
			judges.Go(func() error { return s.judge(ctx, j, j.Signal(j.previous, s.Intake.Settings)) })
		})
	})
	return judges.Wait()
}

func (s *Scanner) readAll(ctx context.Context, inputs []Input, queue func(job)) error {
	readers, ctx := errgroup.WithContext(ctx)
	readers.SetLimit(min(runtime.GOMAXPROCS(0), 4)) // each holds a whole session in memory
	for _, in := range inputs {
		readers.Go(func() error {
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			defer s.observe(func(o Observer) { o.Read(in.Size) })
			return s.read(ctx, in, queue)
		})
	}
	return readers.Wait()
}

// judge sends a job's signal and reports its verdict.
func (s *Scanner) judge(ctx context.Context, j job, signal schema.Submit) error {
	v, err := s.dispatcher.Await(ctx, j.ID, schema.SignalSubmit, signal, func(v *schema.Verdict) bool {
		overtaken := v.Digests.Content != j.Content && v.Messages > j.Messages // watch may have sent a longer one
		return v.Revision > signal.After && (v.Covers(j.Content, signal.Settings) || overtaken)
	})
	if errors.Is(err, dispatch.ErrEnded) {
		s.observe(func(o Observer) { o.Problem(fmt.Errorf("session %s was not judged: %w", j.ID, err)) })
		return nil
	} else if err != nil {
		return err
	}
	return s.report(Result{Verdict: v, Previous: j.previous, Judged: true, Unreached: signal.Hurry && v.Digests.Models == ""})
}

func (s *Scanner) report(r Result) (err error) {
	s.observe(func(o Observer) { err = o.Result(r) })
	return err
}

func (s *Scanner) observe(call func(Observer)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	call(s.Observer)
}
