package scan

import (
	"context"
	"errors"
	"time"

	"github.com/aidr/aidr/internal/judge"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/schema"
)

// read stores an input's threads, unless they are stored already, and considers each.
func (s *Scanner) read(ctx context.Context, in Input, queue func(job)) error {
	if threads, ok := s.Seen.Get(in.Path, in.Stamp); ok && in.Stamp != "" && s.stillStored(ctx, threads) {
		for _, t := range threads {
			if err := s.consider(ctx, t, nil, queue); err != nil {
				return err
			}
		}
		return nil
	}
	var threads []Stored
	whole := true
	for ev, err := range in.Read(ctx) {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		} else if err != nil {
			whole = false
			s.observe(func(o Observer) { o.Problem(err) })
			continue
		}
		thread, err := s.Intake.Put(ctx, ev)
		if err != nil {
			return err
		}
		t := Stored{Thread: thread, Size: textSize(ev)}
		threads = append(threads, t)
		if err := s.consider(ctx, t, ev, queue); err != nil {
			return err
		}
	}
	if whole && in.Stamp != "" { // a file with a problem is read, and reported, every time
		s.Seen.Set(in.Path, in.Stamp, threads)
	}
	return nil
}

// stillStored is false after a purge, or when the config names another store.
func (s *Scanner) stillStored(ctx context.Context, threads []Stored) bool {
	for _, t := range threads {
		if _, err := s.Intake.Store.Manifest(ctx, t.Transcript); err != nil {
			return false
		}
	}
	return true
}

// consider reports a thread's verdict if it is up to date, and otherwise queues it.
// ev is the thread if it is in memory.
func (s *Scanner) consider(ctx context.Context, t Stored, ev *schema.AgentEvent, queue func(job)) error {
	if !s.firstMeeting(t.ID) {
		return nil
	}
	latest, err := s.Intake.Latest(ctx, t.ID)
	if err != nil {
		return err
	}
	if !latest.Outdated(t.Content, s.Intake.Settings) {
		return s.report(Result{Verdict: latest})
	}
	j := job{Stored: t, previous: latest}
	if s.Intake.Settings.UsesModels() {
		if err := s.rank(ctx, &j, ev); err != nil && !errors.Is(err, store.ErrUnreadable) { // its workflow will report that
			return err
		}
	}
	queue(j)
	return nil
}

// rank looks at the evidence ahead of the workflow, so that the order in which models
// get sessions is known without making a revision that they would replace.
func (s *Scanner) rank(ctx context.Context, j *job, ev *schema.AgentEvent) (err error) {
	v := j.previous
	if v == nil || v.Digests.Content != j.Content || v.Verdict == schema.Inconclusive {
		if ev == nil {
			if ev, err = s.Intake.Store.GetEvent(ctx, j.Transcript); err != nil {
				return err
			}
		}
		if v, err = judge.Evidence(ctx, s.Intake.Store, ev, s.Intake.Settings, time.Now()); err != nil {
			return err
		}
	}
	j.outcome, j.began = v.Verdict, v.Timestamp
	return nil
}

func (s *Scanner) firstMeeting(id string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	first := !s.met[id]
	s.met[id] = true
	return first
}

func textSize(ev *schema.AgentEvent) int64 {
	var n int64
	for _, m := range ev.Messages {
		n += int64(len(m.Content))
		for _, call := range m.ToolCalls {
			n += int64(len(call.Arguments))
		}
	}
	return n
}
