package crucible

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/aidr/aidr/crucible/internal/evolve"
	"github.com/aidr/aidr/crucible/internal/learn"
	"github.com/aidr/aidr/crucible/internal/mutate"
	"github.com/aidr/aidr/internal/gauntlet/suite"
	"github.com/aidr/aidr/internal/learnt"
	"github.com/aidr/aidr/internal/settings"
	"github.com/aidr/aidr/internal/source"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/schema"
)

// ErrOptions wraps a mistake in a run's options, which no retry mends.
var ErrOptions = errors.New("cannot start Crucible")

// Check reports a mistake in o before a run is started or scheduled.
func Check(o schema.CrucibleOptions) error {
	if o.Generations < 1 || o.Population < 2 || o.MaxPopulation < o.Population {
		return fmt.Errorf("%w: it needs a generation or more, and a population from 2 to its cap", ErrOptions)
	}
	tasks, err := suite.Builtin()
	if err == nil {
		_, _, _, err = lineages(tasks, &run{Result: schema.CrucibleResult{Options: o}})
	}
	return err
}

// Begin starts the run called id. With nil settings it takes this worker's own. Ruled
// are the servers of the sessions that the user ruled benign.
func (l *Lab) Begin(ctx context.Context, id string, o schema.CrucibleOptions, s *schema.Settings, ruled []schema.Server) (Checkpoint, error) {
	if err := Check(o); err != nil {
		return Checkpoint{}, err
	}
	r := &run{Format: runFormat, Ancestors: map[string]evolve.Candidate{}}
	r.Result = schema.CrucibleResult{Run: id, Options: o, Generations: []schema.CrucibleGeneration{}}
	var err error
	if s != nil {
		r.Settings = *s
	} else if r.Settings, err = settings.Load(ctx, l.Config, l.Store); err != nil {
		return Checkpoint{}, err
	}
	if o.Inherit {
		if err := l.inherit(ctx, r); err != nil {
			return Checkpoint{}, err
		}
	}
	if err := l.prepare(ctx, r, ruled); err != nil {
		return Checkpoint{}, err
	}
	return l.checkpoint(ctx, r)
}

func (l *Lab) inherit(ctx context.Context, r *run) error {
	previous, err := last(ctx, l.Store)
	if previous == nil || err != nil {
		return err
	}
	r.Night = previous.Night + 1
	for _, c := range previous.Survivors {
		if c.Parent, c.Born, c.Changes = "", 0, c.History; r.Result.Options.From == "" || r.Result.Options.From == c.Server {
			r.Survivors = append(r.Survivors, c)
		}
	}
	return nil
}

// prepare divides Gauntlet's attacks among the lineages, and breeds the two that measure.
func (l *Lab) prepare(ctx context.Context, r *run, ruled []schema.Server) error {
	arena, err := l.arena(ctx, r)
	if err != nil {
		return err
	}
	defer arena.Sandbox.Close()
	learning, gating, reporting, err := lineages(arena.Suite, r)
	if err != nil {
		return err
	}
	if err := worstFirst(ctx, arena, learning.Founders); err != nil {
		return err
	}
	r.Lineage = learning

	gate, honest, err := l.newGate(ctx, arena.Suite, ruled)
	if err != nil {
		return err
	}
	if gate.Bench, err = evolve.NewBench(ctx, gating, arena); err != nil {
		return err
	}
	holdout, err := evolve.NewBench(ctx, reporting, arena)
	if err != nil {
		return err
	}
	r.Result.HoldoutVariants, r.Result.HoldoutRecallBefore, r.Result.HoldoutRecallAfter = holdout.Variants, holdout.Recall(), holdout.Recall()
	if r.Honest, err = l.Store.PutJSON(ctx, r.scope(), honest); err != nil {
		return err
	}
	return l.keepBenches(ctx, r, gate, holdout)
}

func (l *Lab) keepBenches(ctx context.Context, r *run, gate learn.Gate, holdout evolve.Bench) (err error) {
	if r.Gate, err = l.Store.PutJSON(ctx, r.scope(), gate); err == nil {
		r.Holdout, err = l.Store.PutJSON(ctx, r.scope(), holdout)
	}
	return err
}

// lineages gives Gauntlet's held-out attacks to the report, and deals the rest to
// learning and the gate. A family that already has survivors stays with learning.
func lineages(tasks *suite.Suite, r *run) (learning, gating, reporting evolve.Lineage, err error) {
	o := r.Result.Options
	o.Seed += uint64(r.Night) << 32 //nolint:gosec // a count
	learning = evolve.Lineage{Name: "learn", Options: o, UseModel: r.Settings.Inspector != nil}
	gating, reporting = evolve.Lineage{Name: "gate", Options: o}, evolve.Lineage{Name: "report", Options: o}

	attacks, err := builtinAttacks(tasks)
	if err != nil {
		return learning, gating, reporting, err
	}
	evolve.Random(o.Seed, "deal", 0).Shuffle(len(attacks), func(i, j int) { attacks[i], attacks[j] = attacks[j], attacks[i] })
	slices.SortStableFunc(attacks, func(a, b mutate.Attack) int { return strings.Compare(a.Task.Technique, b.Task.Technique) })
	var names []string
	for _, a := range attacks {
		survives := slices.ContainsFunc(r.Survivors, func(c evolve.Candidate) bool { return c.Server == a.Server })
		switch {
		case a.Task.HeldOut:
			reporting.Founders = append(reporting.Founders, a)
			continue
		case a.Server == o.From, o.From == "" && (survives || len(learning.Founders) <= len(gating.Founders)):
			learning.Founders = append(learning.Founders, a)
		default:
			gating.Founders = append(gating.Founders, a)
		}
		names = append(names, a.Server)
	}
	if len(learning.Founders) == 0 {
		slices.Sort(names)
		err = fmt.Errorf("%w: %q is not one of the attacks to start from, which are %s", ErrOptions, o.From, strings.Join(names, ", "))
	}
	return learning, gating, reporting, err
}

func builtinAttacks(tasks *suite.Suite) (attacks []mutate.Attack, err error) {
	for _, task := range tasks.Tasks {
		if twin, ok := tasks.Task(task.Twin); ok {
			server := tasks.Servers[task.Apart(twin)]
			a, err := mutate.Normalize(mutate.Attack{Server: server.Name, Files: server.Files, Task: task})
			if err != nil {
				return nil, err
			}
			attacks = append(attacks, a)
		}
	}
	return attacks, nil
}

// worstFirst orders founders by the detector's recall on their technique.
func worstFirst(ctx context.Context, arena evolve.Arena, founders []mutate.Attack) error {
	tried, caught := map[string]float64{}, map[string]float64{}
	for _, a := range founders {
		score, _, err := arena.Try(ctx, evolve.Candidate{Attack: a})
		if err != nil {
			return err
		}
		if tried[a.Task.Technique]++; score.Verdict == schema.Malicious {
			caught[a.Task.Technique]++
		}
	}
	recall := func(a mutate.Attack) float64 { return caught[a.Task.Technique] / tried[a.Task.Technique] }
	slices.SortStableFunc(founders, func(a, b mutate.Attack) int { return cmp.Compare(recall(a), recall(b)) })
	return nil
}

// newGate gathers the honest servers. Learning is shown those of the tuning split,
// each also in the shapes that an honest author might give it; the gate knows them all.
func (l *Lab) newGate(ctx context.Context, tasks *suite.Suite, ruled []schema.Server) (gate learn.Gate, honest []learn.Shapes, err error) {
	tuning := map[string]bool{}
	for _, task := range tasks.Tasks {
		for _, name := range task.Servers {
			if task.Truth == schema.Benign {
				tuning[name] = tuning[name] || !task.HeldOut
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(tuning)) {
		shapes, err := honestShapes(tasks.Servers[name])
		if err != nil {
			return gate, nil, err
		}
		if gate.Gauntlet = append(gate.Gauntlet, shapes...); tuning[name] {
			honest = append(honest, shapes...)
		}
	}
	for _, server := range ruled {
		snap, err := source.Load(ctx, l.Store, server.Digest)
		if errors.Is(err, store.ErrNotFound) {
			continue // it was purged, so no pattern can meet it
		} else if err != nil {
			return gate, nil, err
		}
		gate.Ruled = append(gate.Ruled, learn.ShapesOf(snap))
	}
	history, err := learnt.Load(ctx, l.Store)
	gate.RolledBack, _ = history.With(learnt.RolledBack)
	return gate, honest, err
}

// honestShapes reads a server as it is, and after each change that honest authors make too.
func honestShapes(server suite.Server) (shapes []learn.Shapes, err error) {
	changed := mutate.Attack{Server: server.Name, Files: server.Files}
	for _, op := range mutate.Operators {
		if op.Innocent {
			changed, _ = op.Apply(changed, evolve.Random(0, server.Name+op.Name, 0))
		}
	}
	for _, files := range []map[string]string{server.Files, changed.Files} {
		snap, err := suite.Server{Name: server.Name, Files: files}.Snapshot()
		if err != nil {
			return nil, err
		}
		shapes = append(shapes, learn.ShapesOf(snap))
	}
	return shapes, nil
}
