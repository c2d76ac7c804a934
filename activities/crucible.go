package activities

import (
	"context"
	"errors"

	"go.temporal.io/sdk/temporal"

	"github.com/aidr/aidr/crucible"
	"github.com/aidr/aidr/internal/index"
	"github.com/aidr/aidr/internal/operate"
	"github.com/aidr/aidr/schema"
)

// Crucibles are the steps of the Crucible workflow.
type Crucibles struct {
	*Deps
	lab *crucible.Lab
}

// NewCrucibles returns the steps for one worker.
func NewCrucibles(deps *Deps) *Crucibles {
	return &Crucibles{deps, &crucible.Lab{Store: deps.Store, Config: deps.Config, Redactor: deps.Redactor}}
}

// BeginCrucible breeds the variants that measure a run, and gathers what must stay benign.
func (a *Crucibles) BeginCrucible(ctx context.Context, id string, o schema.CrucibleOptions, s *schema.Settings) (crucible.Checkpoint, error) {
	defer keepAlive(ctx)()
	ruled, err := a.Index.List(ctx, index.Filter{Ruled: true})
	if err != nil {
		return crucible.Checkpoint{}, err
	}
	var servers []schema.Server
	for _, v := range ruled {
		for _, server := range v.Servers {
			if server.Digest != "" && operate.Label(&v) == schema.Benign {
				servers = append(servers, server)
			}
		}
	}
	at, err := a.lab.Begin(ctx, id, o, s, servers)
	if errors.Is(err, crucible.ErrOptions) {
		return at, temporal.NewNonRetryableApplicationError(err.Error(), "Options", nil)
	}
	return at, hopeless(err)
}

// BreedGeneration stores the next generation's candidates.
func (a *Crucibles) BreedGeneration(ctx context.Context, state schema.Ref) ([]schema.Ref, error) {
	defer keepAlive(ctx)()
	candidates, err := a.lab.Breed(ctx, state)
	return candidates, hopeless(err)
}

// EvaluateCandidate runs one candidate in the sandbox, and scores it.
func (a *Crucibles) EvaluateCandidate(ctx context.Context, state, candidate schema.Ref) (schema.Ref, error) {
	defer keepAlive(ctx)()
	evaluated, err := a.lab.Evaluate(ctx, state, candidate)
	return evaluated, hopeless(err)
}

// ConcludeGeneration selects, learns and gates.
func (a *Crucibles) ConcludeGeneration(ctx context.Context, state schema.Ref, evaluated []schema.Ref) (crucible.Checkpoint, error) {
	defer keepAlive(ctx)()
	at, err := a.lab.Conclude(ctx, state, evaluated)
	return at, hopeless(err)
}

// FinishCrucible promotes what passed the gate.
func (a *Crucibles) FinishCrucible(ctx context.Context, at crucible.Checkpoint, state string) (schema.CrucibleResult, error) {
	defer keepAlive(ctx)()
	result, err := a.lab.Finish(ctx, at, state)
	return result, hopeless(err)
}
