package history

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"go.temporal.io/api/enums/v1"
	historypb "go.temporal.io/api/history/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/client"
	"go.uber.org/zap"
	"golang.org/x/sync/errgroup"
	"google.golang.org/protobuf/proto"

	"github.com/aidr/aidr/internal/index"
	"github.com/aidr/aidr/internal/records"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/schema"
)

const (
	batch    = 256
	parallel = 4
)

// errUnsettled means that the run has yet to commit the task in which it recorded its verdict.
var errUnsettled = errors.New("the run has not settled")

// Archiver copies histories from Temporal to the store. It works from the index's
// list, apart from the workflows, so that it adds nothing to the time to a verdict.
// Several may run at once.
type Archiver struct {
	*records.Records
	Client client.Client
}

// Run archives until ctx ends.
func (a Archiver) Run(ctx context.Context, log *zap.Logger) {
	for {
		archived, _, err := a.sweep(ctx)
		if err != nil && ctx.Err() == nil {
			log.Warn("histories will be archived later", zap.Error(err))
		}
		pause := time.Second + rand.N(time.Second) // spread, so that workers take different batches
		if archived == batch {
			pause = 0
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return
		}
	}
}

// Drain archives all that is waiting. It gives up on runs that do not settle in
// patience: the next worker takes them.
func (a Archiver) Drain(ctx context.Context, patience time.Duration) error {
	for progress := time.Now(); time.Since(progress) < patience; {
		archived, waiting, err := a.sweep(ctx)
		switch {
		case err != nil || (waiting == 0 && archived < batch):
			return err
		case archived > 0:
			progress = time.Now()
		default:
			time.Sleep(20 * time.Millisecond)
		}
	}
	return nil
}

func (a Archiver) sweep(ctx context.Context) (archived, waiting int, err error) {
	revisions, err := a.Index.Unarchived(ctx, batch)
	if err != nil {
		return 0, 0, err
	}
	results := make([]error, len(revisions))
	var group errgroup.Group
	group.SetLimit(parallel)
	for i, r := range revisions {
		group.Go(func() error { results[i] = a.archive(ctx, r); return nil })
	}
	_ = group.Wait() // the errors are in results

	var done []index.Revision
	for i, result := range results {
		if _, dropped := errors.AsType[*serviceerror.NotFound](result); result == nil || dropped ||
			errors.Is(result, store.ErrNotFound) || errors.Is(result, store.ErrUnreadable) {
			done = append(done, revisions[i])
		} else if waiting++; !errors.Is(result, errUnsettled) {
			err = result
		}
	}
	if len(done) > 0 {
		err = errors.Join(err, a.Index.SetArchived(ctx, done))
	}
	return len(done), waiting, err
}

func (a Archiver) archive(ctx context.Context, r index.Revision) error {
	v, err := a.Store.Verdict(ctx, r.ID, r.Number)
	if err != nil || v.WorkflowID == "" {
		return err
	}
	runs, err := Fetch(ctx, a.Client, v.WorkflowID, v.RunID)
	if err != nil {
		return err
	}
	if err := a.Store.Write(ctx, key(r.ID, r.Number), Archive{Format: Format, Runs: runs}); err != nil {
		return err
	}
	if _, err := a.Store.Head(ctx, r.ID); errors.Is(err, store.ErrNotFound) {
		return a.Store.DeleteScope(ctx, store.SessionScope(r.ID)) // it was purged meanwhile
	}
	return nil
}

// Fetch reads a run and its children from Temporal.
func Fetch(ctx context.Context, c client.Client, workflowID, runID string) ([]Run, error) {
	h := new(historypb.History)
	run, settled := Run{WorkflowID: workflowID, RunID: runID}, false
	var children []Run
	for events := c.GetWorkflowHistory(ctx, workflowID, runID, false, enums.HISTORY_EVENT_FILTER_TYPE_ALL_EVENT); events.HasNext(); {
		e, err := events.Next()
		if err != nil {
			return nil, err
		}
		h.Events = append(h.Events, e)
		if started := e.GetWorkflowExecutionStartedEventAttributes(); started != nil {
			run.Type = started.GetWorkflowType().GetName()
		}
		if child := e.GetChildWorkflowExecutionStartedEventAttributes().GetWorkflowExecution(); child != nil {
			runs, err := Fetch(ctx, c, child.GetWorkflowId(), child.GetRunId())
			if _, dropped := errors.AsType[*serviceerror.NotFound](err); err != nil && !dropped {
				return nil, err
			}
			children = append(children, runs...)
		}
		settled = settled || settles(e)
	}
	if run.Type == schema.WorkflowSession && !settled {
		return nil, errUnsettled
	}
	var err error
	run.Events, err = proto.Marshal(h)
	return append([]Run{run}, children...), err
}

// settles reports whether e shows that a Session has published its verdict, or never will.
func settles(e *historypb.HistoryEvent) bool {
	switch e.GetEventType() {
	case enums.EVENT_TYPE_UPSERT_WORKFLOW_SEARCH_ATTRIBUTES:
		_, ok := e.GetUpsertWorkflowSearchAttributesEventAttributes().GetSearchAttributes().GetIndexedFields()[schema.AttrVerdict]
		return ok
	case enums.EVENT_TYPE_WORKFLOW_EXECUTION_FAILED, enums.EVENT_TYPE_WORKFLOW_EXECUTION_TERMINATED,
		enums.EVENT_TYPE_WORKFLOW_EXECUTION_CANCELED, enums.EVENT_TYPE_WORKFLOW_EXECUTION_COMPLETED,
		enums.EVENT_TYPE_WORKFLOW_EXECUTION_CONTINUED_AS_NEW:
		return true
	}
	return false
}
