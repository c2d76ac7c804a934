// Package operate is what an operator does to judged sessions: choosing them for
// re-analysis, ruling on them and deleting them. The commands and the API share it.
package operate

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.temporal.io/api/serviceerror"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"

	"github.com/aidr/aidr/internal/index"
	"github.com/aidr/aidr/internal/mcpconfig"
	"github.com/aidr/aidr/internal/records"
	"github.com/aidr/aidr/internal/settings"
	"github.com/aidr/aidr/internal/source/condemned"
	"github.com/aidr/aidr/schema"
)

// ErrSelection means that a selection cannot be carried out as written.
var ErrSelection = errors.New("cannot choose sessions")

// Operator works on one installation's records and workflows.
type Operator struct {
	*records.Records
	Client client.Client
}

// Reanalyze starts a Reanalysis, behind new sessions' work, and returns its request id.
func (o Operator) Reanalyze(ctx context.Context, sel schema.Selection, s schema.Settings, rate float64) (string, client.WorkflowRun, error) {
	s.Bulk = true
	in := schema.ReanalysisInput{RequestID: newID(), Select: sel, Settings: s, Rate: rate}
	run, err := o.Client.ExecuteWorkflow(ctx, client.StartWorkflowOptions{
		ID: schema.ReanalysisWorkflowID(in.RequestID), TaskQueue: schema.QueueCPU, StaticSummary: "Re-analyse sessions",
	}, schema.WorkflowReanalysis, in)
	if err != nil {
		return "", nil, fmt.Errorf("start the re-analysis: %w", err)
	}
	return in.RequestID, run, nil
}

// Select lists the judged sessions that sel picks.
func (o Operator) Select(ctx context.Context, sel schema.Selection, s schema.Settings) ([]string, error) {
	switch {
	case sel.All:
		return o.Index.IDs(ctx, index.Filter{})
	case sel.Stale:
		return o.Index.IDs(ctx, index.Filter{StaleAgainst: new(settings.Digests(s))})
	case sel.Query != "":
		return o.byQuery(ctx, sel.Query)
	case sel.Server != "":
		return o.byServer(ctx, sel.Server)
	}
	var ids []string
	for _, name := range sel.IDs {
		v, err := o.Index.Find(ctx, name)
		if err != nil {
			return nil, fmt.Errorf("%w: %w", ErrSelection, err)
		}
		ids = append(ids, v.ID)
	}
	slices.Sort(ids)
	return slices.Compact(ids), nil
}

func (o Operator) byQuery(ctx context.Context, query string) ([]string, error) {
	request := &workflowservice.ListWorkflowExecutionsRequest{Query: query, PageSize: 1000}
	latest := map[string]bool{}
	var ids []string
	for {
		page, err := o.Client.ListWorkflow(ctx, request)
		if _, bad := errors.AsType[*serviceerror.InvalidArgument](err); bad {
			return nil, fmt.Errorf("%w: %w; a query looks like \"%s = 'suspicious'\"", ErrSelection, err, schema.AttrVerdict)
		} else if err != nil {
			return nil, fmt.Errorf("query Temporal: %w", err)
		}
		for _, run := range page.GetExecutions() {
			id, ok := strings.CutPrefix(run.GetExecution().GetWorkflowId(), schema.SessionWorkflowID(""))
			if !ok || latest[id] || run.GetType().GetName() != schema.WorkflowSession {
				continue
			}
			// Earlier runs keep the attributes of earlier revisions.
			v, err := o.Index.Get(ctx, id)
			if err != nil && !errors.Is(err, index.ErrUnknown) {
				return nil, err
			}
			if err == nil && (run.GetCloseTime() == nil || !run.GetCloseTime().AsTime().Before(v.JudgedAt)) {
				latest[id], ids = true, append(ids, id)
			}
		}
		if request.NextPageToken = page.GetNextPageToken(); len(request.NextPageToken) == 0 {
			return ids, nil
		}
	}
}

// byServer picks the sessions whose verdict a server's condemnation could change.
func (o Operator) byServer(ctx context.Context, server string) ([]string, error) {
	list, err := condemned.Load(ctx, o.Store)
	if err != nil {
		return nil, err
	}
	var ids []string
	for _, name := range slices.Compact([]string{server, mcpconfig.Sanitize(server)}) {
		verdicts, err := o.Index.List(ctx, index.Filter{Server: name})
		if err != nil {
			return nil, err
		}
		for _, v := range verdicts {
			if list.Reopens(&v, name) {
				ids = append(ids, v.ID)
			}
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids), nil
}

func newID() string { return strings.ToLower(rand.Text()[:12]) }
