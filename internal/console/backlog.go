package console

import (
	"context"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/taskqueue/v1"
	"go.temporal.io/api/workflowservice/v1"
	"golang.org/x/sync/errgroup"

	"github.com/aidr/aidr/schema"
)

// backlogPatience keeps a Temporal that is down from taking the overview with it.
const backlogPatience = time.Second

// backlog is the work that waits on one queue.
type backlog struct {
	Name             string
	Waiting, Workers int
	OldestMS         int64
}

// backlog is empty if Temporal does not answer.
func (c *console) backlog(ctx context.Context) []backlog {
	queues := []struct {
		label, name string
		kind        enums.TaskQueueType
	}{
		{"Sessions", schema.QueueCPU, enums.TASK_QUEUE_TYPE_WORKFLOW},
		{"Sifter", schema.QueueSifter, enums.TASK_QUEUE_TYPE_ACTIVITY},
		{"Inspector", schema.QueueInspector, enums.TASK_QUEUE_TYPE_ACTIVITY},
	}
	all, _ := c.queues.get(func() ([]backlog, error) { // the page says that it is unknown
		ctx, cancel := context.WithTimeout(ctx, backlogPatience)
		defer cancel()
		all := make([]backlog, len(queues))
		var group errgroup.Group
		for i, q := range queues {
			group.Go(func() error {
				found, err := c.Client.WorkflowService().DescribeTaskQueue(ctx, &workflowservice.DescribeTaskQueueRequest{
					Namespace: c.Namespace, TaskQueue: &taskqueue.TaskQueue{Name: q.name}, TaskQueueType: q.kind, ReportStats: true,
				})
				stats := found.GetStats()
				all[i] = backlog{q.label, int(stats.GetApproximateBacklogCount()), len(found.GetPollers()), stats.GetApproximateBacklogAge().AsDuration().Milliseconds()}
				return err
			})
		}
		if err := group.Wait(); err != nil {
			return nil, err
		}
		return all, nil
	})
	return all
}
