package node

import (
	"context"
	"sync"
	"time"

	"go.temporal.io/sdk/client"
)

// raised holds the alerts that a command started, which no worker may be left to send.
type raised struct {
	mu   sync.Mutex
	runs []client.WorkflowRun
}

func (r *raised) add(run client.WorkflowRun) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.runs = append(r.runs, run)
}

// wait returns how many are undelivered once one has kept it waiting for patience.
func (r *raised) wait(ctx context.Context, patience time.Duration) (left int) {
	r.mu.Lock()
	runs := r.runs
	r.mu.Unlock()
	for _, run := range runs {
		ctx, cancel := context.WithTimeout(ctx, patience)
		if run.Get(ctx, nil) != nil {
			left, patience = left+1, 50*time.Millisecond
		}
		cancel()
	}
	return left
}
