// Package activities holds the steps of aidr's workflows. Each one loads by
// reference, calls one package, stores what it made and returns a reference, so
// that no transcript text enters a history.
//
// The package is exported for the wiring between workflows and workers. Programs
// use packages schema and workers.
package activities

import (
	"context"
	"errors"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"
	"go.uber.org/zap"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/index"
	"github.com/aidr/aidr/internal/records"
	"github.com/aidr/aidr/internal/redact"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/schema"
)

// Deps is what activities work with. It has no exported method, since Temporal
// would register one as an activity.
type Deps struct {
	// Records is Store and Index together.
	Records  *records.Records
	Store    *store.Store
	Index    *index.Index
	Config   *config.Config
	Client   client.Client
	Redactor *redact.Redactor
	Log      *zap.Logger
	// ModelWait is how long work that this process starts waits for a model that is down.
	ModelWait time.Duration
	// Fail, if not nil, hears that a worker has stopped for good, as when its namespace is deleted.
	Fail func(error)
	// Raised, if not nil, is told of each Alert workflow that this process starts.
	Raised func(client.WorkflowRun)
}

// Draft is a verdict that is not yet recorded.
type Draft struct {
	ID         string     `json:"id"`
	Transcript schema.Ref `json:"transcript"`
	// Verdict is a stored schema.Verdict, and Outcome what it concludes.
	Verdict schema.Ref     `json:"verdict"`
	Outcome schema.Outcome `json:"outcome"`
	// Revision is the number that it should get. It holds across a crash.
	Revision int `json:"revision,omitempty"`
	// Fresh asks models to judge anew, with no use of the previous revision.
	Fresh bool `json:"fresh,omitempty"`
}

// hopeless stops Temporal from retrying what a retry cannot mend. Anything else,
// such as a store that is down, is retried until it passes.
func hopeless(err error) error {
	if errors.Is(err, store.ErrNotFound) || errors.Is(err, store.ErrUnreadable) {
		return temporal.NewNonRetryableApplicationError(err.Error(), "Unreadable", nil)
	}
	return err
}

// beginStep starts the record of the running activity.
func beginStep(ctx context.Context, name string, input schema.Ref) schema.Step {
	return schema.Step{Name: name, Started: time.Now().UTC(), Attempts: int(activity.GetInfo(ctx).Attempt), Input: input}
}

func endStep(s schema.Step, summary string, output schema.Ref) schema.Step {
	s.Summary, s.Output, s.DurationMS = summary, output, time.Since(s.Started).Milliseconds()
	return s
}

// keepAlive heartbeats until stop is called, so that Temporal soon notices a worker that died.
func keepAlive(ctx context.Context) (stop func()) {
	ctx, stop = context.WithCancel(ctx)
	go func() {
		for tick := time.Tick(time.Second); ; {
			select {
			case <-tick:
				activity.RecordHeartbeat(ctx)
			case <-ctx.Done():
				return
			}
		}
	}()
	return stop
}
