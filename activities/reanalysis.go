package activities

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"go.temporal.io/sdk/temporal"
	"go.uber.org/zap"
	"golang.org/x/sync/errgroup"
	"golang.org/x/time/rate"

	"github.com/aidr/aidr/internal/dispatch"
	"github.com/aidr/aidr/internal/operate"
	"github.com/aidr/aidr/schema"
)

// bulkInFlight is how many sessions one re-analysis has open at once. A new session
// therefore never queues behind more than these, however long the list.
const bulkInFlight = 32

// Reanalyses are the steps of the Reanalysis workflow.
type Reanalyses struct {
	*Deps
}

// FixList stores the ids that a request picks.
func (a *Reanalyses) FixList(ctx context.Context, in schema.ReanalysisInput) (schema.ReanalysisProgress, error) {
	defer keepAlive(ctx)()
	ids, err := operate.Operator{Records: a.Records, Client: a.Client}.Select(ctx, in.Select, in.Settings)
	if errors.Is(err, operate.ErrSelection) {
		return schema.ReanalysisProgress{}, temporal.NewNonRetryableApplicationError(err.Error(), "Selection", nil)
	} else if err != nil {
		return schema.ReanalysisProgress{}, err
	}
	list, err := a.Store.PutJSON(ctx, "reanalyses", ids)
	return schema.ReanalysisProgress{List: list, Total: len(ids)}, err
}

// SignalBatch has the next n sessions re-analysed, and returns how many failed. When
// it is retried, those that have answered the request are passed over.
func (a *Reanalyses) SignalBatch(ctx context.Context, in schema.ReanalysisInput, n int) (int, error) {
	defer keepAlive(ctx)()
	var ids []string
	if err := a.Store.GetJSON(ctx, in.Progress.List, &ids); err != nil {
		return 0, hopeless(err)
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(bulkInFlight)
	d, err := dispatch.New(ctx, a.Client, a.Index)
	if err != nil {
		return 0, err
	}
	pace := rate.NewLimiter(rate.Inf, 1)
	if in.Rate > 0 {
		pace.SetLimit(rate.Limit(in.Rate))
	}
	signal := schema.Reanalyze{RequestID: in.RequestID, Settings: &in.Settings}
	answers := func(v *schema.Verdict) bool { return slices.Contains(v.RequestIDs, in.RequestID) }
	var failed atomic.Int64
	for _, id := range ids[in.Progress.Done:][:n] {
		group.Go(func() error {
			if err := pace.Wait(ctx); err != nil {
				return err
			}
			_, err := d.Await(ctx, id, schema.SignalReanalyze, signal, answers)
			if errors.Is(err, dispatch.ErrEnded) {
				a.Log.Warn("not re-analysed", zap.String("WorkflowID", schema.SessionWorkflowID(id)), zap.Error(err))
				failed.Add(1)
				return nil
			}
			return err
		})
	}
	err = group.Wait()
	return int(failed.Load()), err
}
