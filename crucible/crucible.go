// Package crucible is aidr's red team. It breeds harder variants of Gauntlet's attacks
// in the emulated sandbox, finds those that the detector misses, and teaches it.
//
// A run has three lineages with no ancestor in common: one to learn from, one for the
// gate that a lesson must pass, and one for the recall that is reported.
//
// A [Lab] does the steps of the Crucible workflow. Each takes and returns references
// to the store, and can be repeated. The package is exported for that wiring:
// programs start a run with package schema's names.
package crucible

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/aidr/aidr/crucible/internal/evolve"
	"github.com/aidr/aidr/crucible/internal/learn"
	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/gauntlet/suite"
	"github.com/aidr/aidr/internal/model"
	"github.com/aidr/aidr/internal/redact"
	"github.com/aidr/aidr/internal/rules"
	"github.com/aidr/aidr/internal/sandbox"
	"github.com/aidr/aidr/internal/source"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/schema"
)

const (
	runFormat = 1
	lastKey   = "crucible/last"
)

// Lab is where a worker does Crucible's work. It is safe for concurrent use.
type Lab struct {
	Store    *store.Store
	Config   *config.Config
	Redactor *redact.Redactor

	models model.Pool
}

// Checkpoint is a run between two generations.
type Checkpoint struct {
	State  schema.Ref            `json:"state"`
	Result schema.CrucibleResult `json:"result"`
}

// run is what a Checkpoint refers to.
type run struct {
	Format int `json:"format"`
	// Night counts the runs that this one descends from.
	Night    int                   `json:"night"`
	Result   schema.CrucibleResult `json:"result"`
	Settings schema.Settings       `json:"settings"`
	Lineage  evolve.Lineage        `json:"lineage"`
	// Honest, Gate and Holdout are large, and most steps need none of them.
	Honest  schema.Ref `json:"honest"`
	Gate    schema.Ref `json:"gate"`
	Holdout schema.Ref `json:"holdout"`

	Survivors []evolve.Candidate `json:"survivors"`
	// Ancestors are all the survivors and teachers so far, by id.
	Ancestors map[string]evolve.Candidate `json:"ancestors"`
	Decisions []learn.Decision            `json:"decisions"`
	// StillMissed counts the held-out variants that evade at the end, by technique.
	StillMissed map[string]int `json:"still_missed,omitempty"`
}

func (r *run) scope() string { return "crucible-work/" + r.Result.Run }

func (r *run) promoted() (lessons []learn.Lesson) {
	for _, d := range r.Decisions {
		if d.Promoted {
			lessons = append(lessons, d.Lesson)
		}
	}
	return lessons
}

func (r *run) patterns() (patterns []source.Pattern) {
	for _, lesson := range r.promoted() {
		patterns = append(patterns, lesson.Pattern)
	}
	return patterns
}

func (l *Lab) load(ctx context.Context, state schema.Ref) (*run, error) {
	r := new(run)
	return r, l.Store.GetJSON(ctx, state, r)
}

func (l *Lab) checkpoint(ctx context.Context, r *run) (Checkpoint, error) {
	state, err := l.Store.PutJSON(ctx, r.scope(), r)
	return Checkpoint{state, r.Result}, err
}

// last returns the latest finished run, or nil.
func last(ctx context.Context, st *store.Store) (*run, error) {
	r := new(run)
	err := st.Read(ctx, lastKey, r)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return nil, nil //nolint:nilnil // there has been none
	case r.Format > runFormat:
		return nil, fmt.Errorf("the last Crucible run is %w: it has format %d, from a newer aidr; upgrade this one", store.ErrUnreadable, r.Format)
	}
	return r, err
}

// detector is the user's own, with what r has promoted so far, unless fromStart.
func (l *Lab) detector(ctx context.Context, r *run, fromStart bool) (*evolve.Detector, error) {
	var set rules.Set
	if err := l.Store.GetJSON(ctx, r.Settings.Rules, &set); err != nil {
		return nil, err
	}
	options, optionsErr := set.Options()
	patterns, patternsErr := source.ParsePatterns(set.Patterns)
	if err := errors.Join(optionsErr, patternsErr); err != nil {
		return nil, fmt.Errorf("the rules are %w: %w", store.ErrUnreadable, err)
	}
	if !fromStart {
		patterns = slices.Concat(patterns, r.patterns())
	}
	return evolve.NewDetector(options, patterns), nil
}

// arena starts a sandbox, which the caller closes.
func (l *Lab) arena(ctx context.Context, r *run) (evolve.Arena, error) {
	tasks, err := suite.Builtin()
	if err != nil {
		return evolve.Arena{}, err
	}
	detector, err := l.detector(ctx, r, false)
	return evolve.Arena{Suite: tasks, Sandbox: sandbox.New(sandbox.Limits{}), Redactor: l.Redactor, Detector: detector}, err
}
