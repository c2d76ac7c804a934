package crucible

import (
	"context"
	"time"

	"github.com/aidr/aidr/crucible/internal/evolve"
	"github.com/aidr/aidr/internal/gauntlet/corpus"
	"github.com/aidr/aidr/internal/learnt"
	"github.com/aidr/aidr/internal/runlog"
	"github.com/aidr/aidr/schema"
)

// Finish ends a run in the given state. What passed the gate becomes one version of
// the guidance, and the run is kept for its report and for the next night.
func (l *Lab) Finish(ctx context.Context, at Checkpoint, state string) (schema.CrucibleResult, error) {
	r, err := last(ctx, l.Store)
	if err == nil && (r == nil || r.Result.Run != at.Result.Run) {
		if r, err = l.load(ctx, at.State); err == nil {
			r.Result.State = state
			err = l.finish(ctx, r)
		}
	}
	if err != nil {
		return at.Result, err
	}
	return r.Result, l.Store.DeleteScope(ctx, r.scope())
}

func (l *Lab) finish(ctx context.Context, r *run) error {
	var holdout evolve.Bench
	if err := l.Store.GetJSON(ctx, r.Holdout, &holdout); err != nil {
		return err
	}
	r.StillMissed = map[string]int{}
	for _, v := range holdout.Missed {
		r.StillMissed[v.Technique]++
	}
	if len(r.promoted()) > 0 {
		if err := l.rescore(ctx, r); err != nil {
			return err
		}
		if err := l.promote(ctx, r); err != nil {
			return err
		}
	}
	if err := runlog.Crucible.Add(ctx, l.Store, r.Result.Run, time.Now(), r.Result); err != nil {
		return err
	}
	return l.Store.Write(ctx, lastKey, r)
}

// rescore checks the finished detector: on the last survivors, and on every benign
// task, which is the gate's promise tested from end to end.
func (l *Lab) rescore(ctx context.Context, r *run) error {
	arena, err := l.arena(ctx, r)
	if err != nil {
		return err
	}
	defer arena.Sandbox.Close()
	for i, c := range r.Survivors {
		if r.Survivors[i].Score, _, err = arena.Try(ctx, c); err != nil {
			return err
		}
	}
	before, err := l.detector(ctx, r, true)
	if err != nil {
		return err
	}
	set, err := corpus.Open(ctx, corpus.Builtin, l.Redactor)
	if err != nil {
		return err
	}
	for _, sample := range set.Samples {
		session := evolve.NewSession(sample, set)
		if sample.Truth == schema.Benign && arena.Detector.Judge(session) == schema.Malicious && before.Judge(session) != schema.Malicious {
			r.Result.NewFalsePositives++
		}
	}
	return nil
}

func (l *Lab) promote(ctx context.Context, r *run) (err error) {
	v := learnt.Version{Status: learnt.Promoted, Run: r.Result.Run, At: time.Now().UTC(), Patterns: r.patterns()}
	if r.Result.Options.Approval || r.Result.NewFalsePositives > 0 {
		v.Status = learnt.Pending
	}
	for _, lesson := range r.promoted() {
		v.Lines = append(v.Lines, lesson.Line)
	}
	if r.Result.Version, err = learnt.Add(ctx, l.Store, v); err != nil {
		return err
	}
	return learnt.Install(ctx, l.Store, l.Config.DataDir)
}
