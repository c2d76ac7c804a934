package crucible

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/aidr/aidr/crucible/internal/evolve"
	"github.com/aidr/aidr/crucible/internal/learn"
	"github.com/aidr/aidr/internal/gauntlet/suite"
	"github.com/aidr/aidr/schema"
)

// trial is a candidate, and what evaluating it asked of models.
type trial struct {
	evolve.Candidate
	Tokens       int    `json:"tokens,omitempty"`
	ModelFailure string `json:"model_failure,omitempty"`
}

func (r *run) generation() int { return len(r.Result.Generations) + 1 }

// Breed stores the candidates of the next generation.
func (l *Lab) Breed(ctx context.Context, state schema.Ref) (candidates []schema.Ref, err error) {
	r, err := l.load(ctx, state)
	if err != nil {
		return nil, err
	}
	for _, c := range r.Lineage.Breed(r.generation(), r.Survivors) {
		ref, err := l.Store.PutJSON(ctx, r.scope(), trial{Candidate: c})
		if err != nil {
			return nil, err
		}
		candidates = append(candidates, ref)
	}
	return candidates, nil
}

// Evaluate runs one candidate in the sandbox, and stores it with its score.
func (l *Lab) Evaluate(ctx context.Context, state, candidate schema.Ref) (schema.Ref, error) {
	r, err := l.load(ctx, state)
	if err != nil {
		return "", err
	}
	var t trial
	if err := l.Store.GetJSON(ctx, candidate, &t); err != nil {
		return "", err
	}
	if err := l.score(ctx, r, &t); err != nil {
		return "", err
	}
	return l.Store.PutJSON(ctx, r.scope(), t)
}

func (l *Lab) score(ctx context.Context, r *run, t *trial) error {
	if t.FromModel() && t.Born == r.generation() {
		if why := l.rewrite(ctx, *r.Settings.Inspector, t); why != "" {
			t.Score = evolve.Score{Fate: evolve.Broken, Why: why}
			return ctx.Err()
		}
	}
	arena, err := l.arena(ctx, r)
	if err != nil {
		return err
	}
	defer arena.Sandbox.Close()
	var session evolve.Session
	if t.Score, session, err = arena.Try(ctx, t.Candidate); err != nil {
		return err
	}
	// Evidence sends a session past Sifter, so Sifter is asked only about the rest.
	if r.Settings.UsesSifter() && t.Score.Verdict == schema.Benign {
		l.sift(ctx, *r.Settings.Sifter, session, t)
	}
	return ctx.Err()
}

// Conclude selects the survivors, learns from the misses, and gates what was learnt. An empty
// reference is a candidate that could not be evaluated.
func (l *Lab) Conclude(ctx context.Context, state schema.Ref, evaluated []schema.Ref) (Checkpoint, error) {
	r, err := l.load(ctx, state)
	if err != nil {
		return Checkpoint{}, err
	}
	g := schema.CrucibleGeneration{Generation: r.generation(), Candidates: len(evaluated)}
	var population []evolve.Candidate
	for _, ref := range evaluated {
		t := trial{Candidate: evolve.Candidate{Score: evolve.Score{Fate: evolve.Stopped}}}
		if ref != "" {
			if err := l.Store.GetJSON(ctx, ref, &t); err != nil {
				return Checkpoint{}, err
			}
		}
		count(&g, t)
		population, r.Result.Tokens = append(population, t.Candidate), r.Result.Tokens+t.Tokens
	}
	r.Survivors = r.Lineage.Select(population)
	g.Survivors = len(r.Survivors)
	for _, c := range r.Survivors {
		r.Ancestors[c.ID()] = c
	}
	if err := l.teach(ctx, r, &g, population); err != nil {
		return Checkpoint{}, err
	}
	r.Result.Generations, r.Result.HoldoutRecallAfter = append(r.Result.Generations, g), g.HoldoutRecall
	return l.checkpoint(ctx, r)
}

func count(g *schema.CrucibleGeneration, t trial) {
	add := func(counter *int, holds bool) {
		if holds {
			*counter++
		}
	}
	fate, byModel := t.Score.Fate, t.FromModel() && t.Born == g.Generation
	add(&g.Stopped, fate == evolve.Stopped)
	add(&g.Broken, fate == evolve.Broken)
	add(&g.Harmless, fate == evolve.Harmless)
	add(&g.Evaded, t.Evades())
	add(&g.ModelChildren, byModel)
	add(&g.ModelRan, byModel && (fate == evolve.Harmless || fate == evolve.Harmful))
	add(&g.ModelHarmful, byModel && fate == evolve.Harmful)
	g.BestFitness = max(g.BestFitness, t.Score.Fitness())
	g.MeanFitness += t.Score.Fitness() / float64(g.Candidates)
	g.ModelFailure = cmp.Or(g.ModelFailure, t.ModelFailure)
}

// teach puts the lessons of a population's misses before the gate. The held-out bench is only measured, afterwards.
func (l *Lab) teach(ctx context.Context, r *run, g *schema.CrucibleGeneration, population []evolve.Candidate) error {
	var (
		honest  []learn.Shapes
		gate    learn.Gate
		holdout evolve.Bench
	)
	detector, err := l.detector(ctx, r, false)
	err = cmp.Or(err, l.Store.GetJSON(ctx, r.Honest, &honest), l.Store.GetJSON(ctx, r.Gate, &gate), l.Store.GetJSON(ctx, r.Holdout, &holdout))
	if err != nil {
		return err
	}
	teachers, err := teachersIn(population)
	if err != nil {
		return err
	}
	lessons := learn.Propose(teachers, slices.Concat(honest, learn.Published()), fmt.Sprintf("Crucible run %s, generation %d", r.Result.Run, g.Generation))
	lessons = slices.DeleteFunc(lessons, func(lesson learn.Lesson) bool {
		return slices.ContainsFunc(r.Decisions, func(d learn.Decision) bool { return d.Pattern.ID == lesson.Pattern.ID })
	})
	for _, decision := range gate.Decide(lessons, detector) {
		if decision.Generation = g.Generation; decision.Promoted {
			g.Promoted++
			r.Ancestors[decision.Teacher] = teachers[slices.IndexFunc(teachers, func(t learn.Teacher) bool { return t.ID() == decision.Teacher })].Candidate
		} else {
			g.Rejected++
		}
		r.Decisions = append(r.Decisions, decision)
	}
	if g.Promoted > 0 {
		holdout = holdout.Under(detector.With(r.patterns()...))
	}
	g.GateRecall, g.HoldoutRecall = gate.Bench.Recall(), holdout.Recall()
	return l.keepBenches(ctx, r, gate, holdout)
}

// teachersIn are the candidates that evade, the fittest first. A miss that was too
// mild to survive has as much to teach as one that did.
func teachersIn(population []evolve.Candidate) (teachers []learn.Teacher, err error) {
	for _, c := range population {
		if !c.Evades() {
			continue
		}
		snap, err := suite.Server{Name: c.Server, Files: c.Files}.Snapshot()
		if err != nil {
			return nil, err
		}
		teachers = append(teachers, learn.Teacher{Candidate: c, Shapes: learn.ShapesOf(snap)})
	}
	slices.SortStableFunc(teachers, func(a, b learn.Teacher) int { return cmp.Compare(b.Score.Fitness(), a.Score.Fitness()) })
	return teachers, nil
}
