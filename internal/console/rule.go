package console

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"go.uber.org/zap"
	"golang.org/x/sync/errgroup"

	"github.com/aidr/aidr/internal/htmlreport"
	"github.com/aidr/aidr/internal/index"
	"github.com/aidr/aidr/internal/operate"
	"github.com/aidr/aidr/internal/server"
	"github.com/aidr/aidr/schema"
)

const (
	// allow is a dismissal that also proposes an allowance.
	allow         = "allow"
	longestReason = 2000
	mostRuled     = 2000
	rulingsAtOnce = 8
	// signalPatience bounds the wait for Temporal, which a ruling does not need.
	signalPatience = 10 * time.Second
)

// rule records the form on a session's page, and moves on to the next in the queue.
func (c *console) rule(r *request) (http.Handler, error) {
	ctx := r.Context()
	v, err := c.Index.Get(ctx, r.PathValue("id"))
	if err != nil {
		return nil, err
	} else if r.field("revision") != strconv.Itoa(v.Revision) {
		return nil, server.Errorf(http.StatusConflict, "this session has been judged again since the page was loaded; reload it, and rule on what it shows now")
	}
	feedback, err := c.feedback(r, r.field("decision"))
	if err != nil {
		return nil, err
	}
	s, err := c.readSelection(r.field("queue"))
	if err != nil {
		return nil, err
	}
	before, err := c.heads(ctx, s)
	if err != nil {
		return nil, err
	}
	ids := []string{v.ID}
	if r.field("same") != "" {
		others, err := c.othersLike(ctx, v)
		if err != nil {
			return nil, err
		}
		ids = append(ids, others...)
	}
	said, err := c.ruleOnAll(r, ids, feedback)
	if err != nil {
		return nil, err
	}
	if feedback.AllowFor > 0 || said.Warn || r.field("advance") == "" {
		return redirect("/sessions/"+v.ID, said), nil
	}
	said.Session = v.ID
	after, err := c.heads(ctx, s)
	if next := nextOf(before, after, v.ID); next != "" {
		return redirect(address("/sessions/"+next, url.Values{"from": {"queue?" + r.field("queue")}}), said), err
	}
	return redirect(queueAddress(r.field("queue")), said), err
}

// nextOf is the row that follows id's, or that has taken its place.
func nextOf(before, after []string, id string) string {
	i := slices.Index(after, id) + 1
	if i == 0 {
		i = max(0, slices.Index(before, id))
	}
	if i >= len(after) {
		return ""
	}
	return after[i]
}

// othersLike lists the sessions that wait for a ruling for v's cause.
func (c *console) othersLike(ctx context.Context, v *schema.Verdict) ([]string, error) {
	ids, err := c.sameCause(ctx, v, index.Filter{Unruled: true})
	return slices.DeleteFunc(ids, func(id string) bool { return id == v.ID }), err
}

func (c *console) feedback(r *request, decision string) (operate.Feedback, error) {
	f := operate.Feedback{Decision: schema.Decision(decision), By: r.Name, Reason: strings.TrimSpace(r.field("reason"))}
	if decision == allow {
		days, err := strconv.Atoi(r.field("days"))
		if err != nil || days < 1 || days > longestSpan {
			return f, badRequest("an allowance lasts from 1 to %d days", longestSpan)
		}
		f.Decision, f.AllowFor = schema.Dismiss, time.Duration(days)*day
	}
	switch {
	case f.Decision != schema.Confirm && f.Decision != schema.Dismiss:
		return f, badRequest("choose confirm, dismiss or allow")
	case len([]rune(f.Reason)) > longestReason:
		return f, badRequest("a reason takes at most %d characters", longestReason)
	case f.Reason == "" && f.Decision == schema.Dismiss:
		return f, badRequest("a dismissal needs a reason, since it stops the finding from counting")
	case f.Reason == "":
		f.Reason = "The verdict is right."
	}
	f.Reason = c.Redactor.Text(f.Reason)
	return f, nil
}

// ruleOnAll says how many rulings were kept. It fails only if none was.
func (c *console) ruleOnAll(r *request, ids []string, f operate.Feedback) (flash, error) {
	if len(ids) > mostRuled {
		return flash{}, badRequest("that is %s, and one ruling covers at most %s; narrow the queue with a filter",
			htmlreport.Count(len(ids), "session"), htmlreport.Number(mostRuled))
	}
	var kept atomic.Int64
	group, ctx := errgroup.WithContext(context.WithoutCancel(r.Context()))
	group.SetLimit(rulingsAtOnce)
	for _, id := range ids {
		group.Go(func() error {
			ctx, cancel := context.WithTimeout(ctx, signalPatience)
			defer cancel()
			v, err := c.Index.Get(ctx, id)
			if err != nil {
				return err
			}
			if v, err = c.Operator.Rule(ctx, v, f); v == nil {
				return err
			} else if err != nil {
				c.Log.Warn("a ruling stands, but its workflow was not told", zap.Error(err))
			}
			kept.Add(1)
			c.audit(r, "ruled", zap.String("WorkflowID", schema.SessionWorkflowID(id)), zap.String("decision", string(f.Decision)))
			return nil
		})
	}
	err := group.Wait()
	done := fmt.Sprintf("%sed %s", f.Decision, htmlreport.Count(int(kept.Load()), "session"))
	if err != nil && kept.Load() > 0 {
		c.Log.Error("rulings failed", zap.Error(err))
		return flash{Text: sentence(fmt.Sprintf("%s of %d, and then: %s", done, len(ids), server.Explain(err).Message)), Warn: true}, nil
	}
	return flash{Text: sentence(done)}, err
}
