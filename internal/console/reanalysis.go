package console

import (
	"context"
	"errors"
	"math"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.temporal.io/api/serviceerror"
	"go.uber.org/zap"

	"github.com/aidr/aidr/internal/console/temporalui"
	"github.com/aidr/aidr/internal/htmlreport"
	"github.com/aidr/aidr/internal/index"
	"github.com/aidr/aidr/schema"
)

const (
	// mostReanalysed keeps the list of ids within what a workflow's input may hold.
	mostReanalysed = 20_000
	// mostCompared bounds the revisions that a page reads back.
	mostCompared = 500
	// queryPatience bounds the wait for a worker, of which there may be none.
	queryPatience = 3 * time.Second
)

type reanalysisPage struct {
	schema.ReanalysisProgress
	ID, State, History string
	// Heard reports that a worker gave the progress.
	Heard    bool
	Compared int
	Changes  []change
}

type change struct {
	Was schema.Outcome
	Now schema.Verdict
}

func (c *console) reanalyzeSession(r *request) (http.Handler, error) {
	return c.reanalyze(r, []string{r.PathValue("id")})
}

func (c *console) reanalyze(r *request, ids []string) (http.Handler, error) {
	if len(ids) > mostReanalysed {
		return nil, badRequest("that is %s, and the console takes %s at a time; narrow the queue, or run 'aidr reanalyze --all'",
			htmlreport.Count(len(ids), "session"), htmlreport.Number(mostReanalysed))
	}
	query := url.Values{}
	if len(ids) == 1 {
		if _, err := c.Index.Get(r.Context(), ids[0]); err != nil {
			return nil, err
		}
		query.Set("session", ids[0])
	}
	cursor, err := c.Index.Cursor(r.Context())
	if err != nil {
		return nil, err
	}
	id, _, err := c.Operator.Reanalyze(r.Context(), schema.Selection{IDs: ids}, c.Settings(), 0)
	if err != nil {
		return nil, err
	}
	c.audit(r, "re-analysis started", zap.String("WorkflowID", schema.ReanalysisWorkflowID(id)))
	query.Set("after", strconv.FormatInt(cursor, 10))
	return redirect(address("/reanalyses/"+id, query), flash{}), nil
}

func (c *console) reanalysis(r *request) (http.Handler, error) {
	params := r.params()
	session, after := params.String("session"), params.Int("after", 0, 0, math.MaxInt)
	if err := params.Err(); err != nil {
		return nil, err
	}
	p, err := c.progress(r.Context(), r.PathValue("id"))
	switch {
	case err != nil:
		return nil, err
	case p.State == "running":
		r.writer.Header().Set("Refresh", "2")
	case p.State == "completed" && session != "" && p.Heard && p.Failed == 0:
		return redirect("/sessions/"+url.PathEscape(session), flash{Text: "Judged again. What changed is under Revisions."}), nil
	default:
		err = c.compare(r.Context(), &p, int64(after))
	}
	return c.page(r, "reanalysis", "Re-analysis", p), err
}

func (c *console) progress(ctx context.Context, id string) (reanalysisPage, error) {
	ctx, cancel := context.WithTimeout(ctx, queryPatience)
	defer cancel()
	workflowID := schema.ReanalysisWorkflowID(id)
	described, err := c.Client.DescribeWorkflowExecution(ctx, workflowID, "")
	if err != nil {
		return reanalysisPage{}, unlessUnknown(err)
	}
	p := reanalysisPage{
		ID: id, History: temporalui.History(c.Namespace, workflowID, ""),
		State: strings.ToLower(described.GetWorkflowExecutionInfo().GetStatus().String()),
	}
	answer, err := c.Client.QueryWorkflow(ctx, workflowID, "", schema.QueryProgress)
	p.Heard = err == nil && answer.Get(&p.ReanalysisProgress) == nil
	return p, nil
}

// compare finds the verdicts that the re-analysis changed, among those made after the cursor.
func (c *console) compare(ctx context.Context, p *reanalysisPage, after int64) error {
	for p.Compared < min(p.Done, mostCompared) {
		changes, err := c.Index.Changes(ctx, index.Filter{}, after, mostCompared)
		if len(changes) == 0 {
			return err
		}
		for _, now := range changes {
			if after = now.Cursor; !slices.Contains(now.Verdict.RequestIDs, p.ID) || now.Verdict.Revision < 2 {
				continue
			}
			was, err := c.Store.Verdict(ctx, now.Verdict.ID, now.Verdict.Revision-1)
			if err == nil {
				was, err = c.Ruled(ctx, was)
			}
			if err != nil {
				return err
			}
			if p.Compared++; was.Verdict != now.Verdict.Verdict {
				p.Changes = append(p.Changes, change{was.Verdict, now.Verdict})
			}
		}
	}
	return nil
}

func (c *console) cancelReanalysis(r *request) (http.Handler, error) {
	id := r.PathValue("id")
	err := c.Client.CancelWorkflow(r.Context(), schema.ReanalysisWorkflowID(id), "")
	return redirect("/reanalyses/"+url.PathEscape(id), flash{Text: "Cancelled. Sessions that were already asked will still be judged."}), unlessUnknown(err)
}

func unlessUnknown(err error) error {
	if _, unknown := errors.AsType[*serviceerror.NotFound](err); unknown {
		return notFound("there is no such re-analysis, or it has ended")
	}
	return err
}
