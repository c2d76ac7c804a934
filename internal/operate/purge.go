package operate

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	commonpb "go.temporal.io/api/common/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/api/workflowservice/v1"

	"github.com/aidr/aidr/internal/history"
	"github.com/aidr/aidr/internal/index"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/schema"
)

// Family returns the ids of a session and of the subagents below it, which hold
// parts of its text.
func (o Operator) Family(ctx context.Context, v *schema.Verdict) ([]string, error) {
	threads, err := o.Index.List(ctx, index.Filter{SessionID: v.SessionID})
	if err != nil {
		return nil, err
	}
	ids := []string{v.ID}
	for i := 0; i < len(ids); i++ {
		for _, t := range threads {
			if t.ParentID == ids[i] && !slices.Contains(ids, t.ID) {
				ids = append(ids, t.ID)
			}
		}
	}
	return ids, nil
}

// Older lists the sessions that began before the cut-off, judged or only stored.
// One with no date is as old as its first verdict.
func (o Operator) Older(ctx context.Context, cutoff time.Time) ([]string, error) {
	stored, err := o.Store.Sessions(ctx)
	if err != nil {
		return nil, err
	}
	var ids []string
	for _, id := range stored {
		began, err := o.began(ctx, id)
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return nil, err
		}
		if err == nil && began.Before(cutoff) {
			ids = append(ids, id)
		}
	}
	return ids, nil
}

func (o Operator) began(ctx context.Context, id string) (time.Time, error) {
	head, err := o.Store.Head(ctx, id)
	if err == nil && !head.Event.Timestamp.IsZero() {
		return head.Event.Timestamp, nil
	}
	first, err := o.Store.Verdict(ctx, id, 1)
	if err != nil {
		return time.Time{}, err
	} else if !first.Timestamp.IsZero() {
		return first.Timestamp, nil
	}
	return first.JudgedAt, nil
}

// Purge deletes sessions from Temporal, the store and the index. Workflows go
// first, so that none is left to write again.
func (o Operator) Purge(ctx context.Context, namespace string, ids []string) error {
	const batch = 200
	for some := range slices.Chunk(ids, batch) {
		for _, id := range some {
			if err := o.deleteRuns(ctx, namespace, id); err != nil {
				return err
			}
		}
		if err := o.Delete(ctx, some...); err != nil {
			return err
		}
	}
	return nil
}

func (o Operator) deleteRuns(ctx context.Context, namespace, id string) error {
	runs := []*commonpb.WorkflowExecution{{WorkflowId: schema.SessionWorkflowID(id)}}
	verdicts, _ := o.Store.Verdicts(ctx, id) // a damaged verdict must not block its own purge
	for _, v := range verdicts {
		runs = append(runs, &commonpb.WorkflowExecution{WorkflowId: runs[0].WorkflowId, RunId: v.RunID})
		archive, _ := history.Load(ctx, o.Store, id, v.Revision) // without it, children go when their retention ends
		for _, run := range archive.Runs[min(1, len(archive.Runs)):] {
			runs = append(runs, &commonpb.WorkflowExecution{WorkflowId: run.WorkflowID, RunId: run.RunID})
		}
	}
	for _, run := range runs {
		_, err := o.Client.WorkflowService().DeleteWorkflowExecution(ctx,
			&workflowservice.DeleteWorkflowExecutionRequest{Namespace: namespace, WorkflowExecution: run})
		_, gone := errors.AsType[*serviceerror.NotFound](err)
		_, noRun := errors.AsType[*serviceerror.InvalidArgument](err) // a revision that no workflow made
		if err != nil && !gone && !noRun {
			return fmt.Errorf("delete workflow %s: %w", run.GetWorkflowId(), err)
		}
	}
	return nil
}
