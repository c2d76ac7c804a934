// Package dispatch signals Session workflows and waits for their verdicts.
//
// A Session stays open after its verdict, so there is no result to wait on. The
// verdict is seen when it reaches the index, whichever worker put it there.
package dispatch

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/client"

	"github.com/aidr/aidr/internal/index"
	"github.com/aidr/aidr/schema"
)

const (
	pollEvery = 15 * time.Millisecond
	pollBatch = 500
	// checkEvery is how often a wait makes sure that its workflow is still alive.
	checkEvery = 5 * time.Second
)

// ErrEnded means that a workflow ended without the verdict that was waited for.
var ErrEnded = errors.New("its workflow ended with no verdict")

// Signal sends a signal to a session's workflow, and starts it if it is not open.
func Signal(ctx context.Context, c client.Client, id, name string, payload any) error {
	workflowID := schema.SessionWorkflowID(id)
	options := client.StartWorkflowOptions{ID: workflowID, TaskQueue: schema.QueueCPU, StaticSummary: "Judge session " + id}
	if _, err := c.SignalWithStartWorkflow(ctx, workflowID, name, payload, options, schema.WorkflowSession, schema.SessionInput{ID: id}); err != nil {
		return fmt.Errorf("signal %s: %w", workflowID, err)
	}
	return nil
}

// Dispatcher waits for many sessions with one reader of the index.
type Dispatcher struct {
	client client.Client
	index  *index.Index

	mu      sync.Mutex
	waiters map[string]map[*waiter]struct{}
}

type waiter struct {
	answers func(*schema.Verdict) bool
	verdict chan *schema.Verdict
}

// New returns a Dispatcher that works until ctx ends.
func New(ctx context.Context, c client.Client, x *index.Index) (*Dispatcher, error) {
	cursor, err := x.Cursor(ctx)
	if err != nil {
		return nil, fmt.Errorf("read the index: %w", err)
	}
	d := &Dispatcher{client: c, index: x, waiters: map[string]map[*waiter]struct{}{}}
	go d.follow(ctx, cursor)
	return d, nil
}

// Await sends a signal and returns the session's first verdict that answers it.
func (d *Dispatcher) Await(ctx context.Context, id, name string, payload any, answers func(*schema.Verdict) bool) (*schema.Verdict, error) {
	w := &waiter{answers: answers, verdict: make(chan *schema.Verdict, 1)}
	defer d.watch(id, w)()
	if v, err := d.index.Get(ctx, id); err == nil && answers(v) {
		return v, nil
	}
	if err := Signal(ctx, d.client, id, name, payload); err != nil {
		return nil, err
	}
	for check := time.Tick(checkEvery); ; {
		select {
		case v := <-w.verdict:
			return v, nil
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-check:
			ended := d.ended(ctx, id)
			if v, err := d.index.Get(ctx, id); err == nil && answers(v) {
				return v, nil
			} else if ended != nil {
				return nil, ended
			}
		}
	}
}

// ended returns why a session's workflow is over, or nil if it may still be running.
func (d *Dispatcher) ended(ctx context.Context, id string) error {
	workflowID := schema.SessionWorkflowID(id)
	described, err := d.client.DescribeWorkflowExecution(ctx, workflowID, "")
	if _, gone := errors.AsType[*serviceerror.NotFound](err); gone {
		return ErrEnded
	}
	status := described.GetWorkflowExecutionInfo().GetStatus()
	if err != nil || status == enums.WORKFLOW_EXECUTION_STATUS_RUNNING || status == enums.WORKFLOW_EXECUTION_STATUS_CONTINUED_AS_NEW {
		return nil
	}
	run := d.client.GetWorkflow(ctx, workflowID, described.GetWorkflowExecutionInfo().GetExecution().GetRunId())
	if cause := run.Get(ctx, nil); errors.Unwrap(cause) != nil {
		return fmt.Errorf("%w: %w", ErrEnded, errors.Unwrap(cause))
	}
	return ErrEnded
}

func (d *Dispatcher) watch(id string, w *waiter) (stop func()) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.waiters[id] == nil {
		d.waiters[id] = map[*waiter]struct{}{}
	}
	d.waiters[id][w] = struct{}{}
	return func() {
		d.mu.Lock()
		defer d.mu.Unlock()
		if delete(d.waiters[id], w); len(d.waiters[id]) == 0 {
			delete(d.waiters, id)
		}
	}
}

func (d *Dispatcher) follow(ctx context.Context, cursor int64) {
	for tick := time.Tick(pollEvery); ctx.Err() == nil; <-tick {
		d.mu.Lock()
		idle := len(d.waiters) == 0
		d.mu.Unlock()
		if idle {
			continue
		}
		changes, _ := d.index.Changes(ctx, index.Filter{}, cursor, pollBatch) // a failed read is repeated at the next tick
		for i := range changes {
			cursor = changes[i].Cursor
			d.deliver(&changes[i].Verdict)
		}
	}
}

func (d *Dispatcher) deliver(v *schema.Verdict) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for w := range d.waiters[v.ID] {
		if len(w.verdict) == 0 && w.answers(v) {
			w.verdict <- v
		}
	}
}
