package cluster

import (
	"context"
	"errors"
	"fmt"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/api/taskqueue/v1"
	"go.temporal.io/api/workflowservice/v1"
	"go.uber.org/zap"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/namespace"
	"github.com/aidr/aidr/schema"
)

// ErrNotSetUp means that the namespace, or one of its search attributes, is missing.
var ErrNotSetUp = errors.New("is not set up")

// Queue is how one task queue stands.
type Queue struct {
	// Workers counts those that polled in the last few minutes.
	Workers int
	// Waiting is Temporal's estimate of the tasks that no worker has taken, and Oldest their age.
	Waiting int
	Oldest  time.Duration
}

// Inspect describes each of AllQueues, by name. It changes nothing in the cluster.
func Inspect(ctx context.Context, cfg config.Temporal) (map[string]Queue, error) {
	ctx, cancel := context.WithTimeout(ctx, setUpWait)
	defer cancel()
	c, err := connect(ctx, cfg, zap.NewNop(), nil)
	if err != nil {
		return nil, err
	}
	defer c.Close()
	err = namespace.Usable(ctx, c, cfg.Namespace)
	_, absent := errors.AsType[*serviceerror.NamespaceNotFound](err)
	if _, noAttribute := errors.AsType[*serviceerror.InvalidArgument](err); absent || noAttribute {
		return nil, fmt.Errorf("namespace %q %w", cfg.Namespace, ErrNotSetUp)
	} else if err != nil {
		return nil, fmt.Errorf("read Temporal namespace %q: %w; check the credentials", cfg.Namespace, err)
	}
	queues := map[string]Queue{}
	for _, name := range AllQueues() {
		kind := enums.TASK_QUEUE_TYPE_WORKFLOW
		if name == schema.QueueSifter || name == schema.QueueInspector {
			kind = enums.TASK_QUEUE_TYPE_ACTIVITY
		}
		found, err := c.WorkflowService().DescribeTaskQueue(ctx, &workflowservice.DescribeTaskQueueRequest{
			Namespace: cfg.Namespace, TaskQueue: &taskqueue.TaskQueue{Name: name}, TaskQueueType: kind, ReportStats: true,
		})
		if err != nil {
			return nil, fmt.Errorf("describe the queue %s: %w", name, err)
		}
		stats := found.GetStats()
		queues[name] = Queue{len(found.GetPollers()), int(stats.GetApproximateBacklogCount()), stats.GetApproximateBacklogAge().AsDuration()}
	}
	return queues, nil
}
