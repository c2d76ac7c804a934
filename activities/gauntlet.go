package activities

import (
	"context"
	"time"

	"github.com/aidr/aidr/internal/gauntlet/run"
)

// Gauntlets are the steps of the GauntletRun workflow.
type Gauntlets struct {
	*Deps
}

// GauntletBatch is one batch of a staged run, and once it is judged, its trials.
type GauntletBatch struct {
	Key     string        `json:"key"`
	Number  int           `json:"number"`
	Trials  []run.Trial   `json:"trials,omitempty"`
	Elapsed time.Duration `json:"elapsed,omitempty"`
}

// OpenBatch lists the transcripts of a batch that is still to be judged.
func (a *Gauntlets) OpenBatch(ctx context.Context, b GauntletBatch) ([]run.Thread, error) {
	threads, err := run.Run{Store: a.Store, Key: b.Key}.Waiting(ctx, b.Number)
	return threads, hopeless(err)
}

// CloseBatch keeps a batch's verdicts, and removes its transcripts.
func (a *Gauntlets) CloseBatch(ctx context.Context, b GauntletBatch) error {
	return hopeless(run.Run{Store: a.Store, Key: b.Key}.Finish(ctx, b.Number, b.Trials, b.Elapsed))
}
