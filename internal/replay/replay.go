// Package replay runs a verdict's archived workflows again, offline, with the
// models' and tools' replies taken from the store, and finds the first place where
// today's code does something else.
package replay

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/aidr/aidr/internal/consultation"
	"github.com/aidr/aidr/internal/history"
	"github.com/aidr/aidr/internal/model"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/lenses"
	"github.com/aidr/aidr/schema"
)

// ErrNoHistory means that a revision's history is not in the store.
var ErrNoHistory = errors.New("its history is not archived yet; a worker does that, so run 'aidr scan' and try again")

// Report is the replay of one revision.
type Report struct {
	ID         string         `json:"id"`
	Revision   int            `json:"revision"`
	Verdict    schema.Outcome `json:"verdict"`
	Failure    string         `json:"failure,omitempty"`
	Reproduced bool           `json:"reproduced"`
	// Divergence is the first thing that went otherwise than was recorded.
	Divergence string `json:"divergence,omitempty"`
	Steps      []Step `json:"steps"`

	read map[string][]byte
}

// Step is a recorded step with what was said in it.
type Step struct {
	schema.Step
	// Turn numbers the Inspector's turns, from 1.
	Turn     int            `json:"turn,omitempty"`
	Reply    *model.Reply   `json:"reply,omitempty"`
	Call     *model.Call    `json:"call,omitempty"`
	Result   *lenses.Result `json:"result,omitempty"`
	Diverged bool           `json:"diverged,omitempty"`
}

// Title names the step as a person would.
func (s Step) Title() string {
	if s.Turn > 0 {
		return fmt.Sprintf("turn %d", s.Turn)
	}
	return s.Name
}

// Run replays a revision. It writes nothing and calls no model.
func Run(ctx context.Context, from Source, id string, revision int) (*Report, error) {
	scratch := newOverlay(from)
	st, err := store.Open(ctx, scratch)
	if err != nil {
		return nil, err
	}
	v, err := st.Verdict(ctx, id, revision)
	if errors.Is(err, store.ErrNotFound) {
		return nil, fmt.Errorf("it has no revision %d", revision)
	} else if err != nil {
		return nil, err
	}
	archive, err := history.Load(ctx, st, id, revision)
	if errors.Is(err, store.ErrNotFound) || (err == nil && len(archive.Runs) == 0) {
		return nil, ErrNoHistory
	} else if err != nil {
		return nil, err
	}
	r := &Report{ID: id, Revision: revision, Verdict: v.Verdict, Failure: v.Failure, read: scratch.read}
	if r.Steps, err = Describe(ctx, st, v.Steps); err != nil {
		return nil, err
	}
	calls, outOfOrder := execute(archive)
	r.Divergence = outOfOrder
	r.compare(ctx, st, calls)
	r.Reproduced = r.Divergence == ""
	return r, ctx.Err()
}

// compare runs every step again, also after a divergence, so that a bundle holds
// all that any of them reads.
func (r *Report) compare(ctx context.Context, st *store.Store, calls []call) {
	slices.SortStableFunc(calls, func(a, b call) int { return r.position(a) - r.position(b) })
	for _, c := range calls {
		problem := c.recheck(ctx, st)
		if problem == "" || r.Divergence != "" {
			continue
		}
		r.Divergence = "the verdict: " + problem
		if i := r.position(c); i < len(r.Steps) {
			r.Steps[i].Diverged, r.Divergence = true, r.Steps[i].Title()+": "+problem
		}
	}
}

// position is the index of c's step. The conclusion has none, and comes last.
func (r *Report) position(c call) int {
	own := c.step()
	if i := slices.IndexFunc(r.Steps, func(s Step) bool { return s.Name == own.Name && s.Started.Equal(own.Started) }); i >= 0 {
		return i
	}
	return len(r.Steps)
}

// Describe loads what was said in each of a verdict's steps.
func Describe(ctx context.Context, st *store.Store, recorded []schema.Step) ([]Step, error) {
	steps, turn := make([]Step, len(recorded)), 0
	for i, step := range recorded {
		s := Step{Step: step}
		load := func(ref schema.Ref, v any) error {
			if ref == "" {
				return nil
			}
			return st.GetJSON(ctx, ref, v)
		}
		var err error
		switch {
		case consultation.IsTurn(step):
			turn++
			s.Turn = turn
			fallthrough
		case step.Name == consultation.StepSifter:
			err = errors.Join(load(step.Input, new(model.Request)), load(step.Output, &s.Reply))
		case step.Name == consultation.StepTool:
			err = errors.Join(load(step.Input, &s.Call), load(step.Output, &s.Result))
		}
		if err != nil {
			return nil, fmt.Errorf("load %s: %w", s.Title(), err)
		}
		steps[i] = s
	}
	return steps, nil
}
