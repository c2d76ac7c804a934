package console

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"go.uber.org/zap"

	"github.com/aidr/aidr/internal/console/temporalui"
	"github.com/aidr/aidr/internal/pay"
	"github.com/aidr/aidr/schema"
)

const (
	caseRows    = 50
	mandateRows = 20
)

type paymentsPage struct {
	Holds, Cases []pay.Case
	// Older is the cursor of the next page, or 0.
	Older    int64
	Mandates []mandateRow
}

type mandateRow struct {
	pay.Mandate
	pay.Standing
}

func (c *console) listPayments(r *request) (_ http.Handler, err error) {
	ctx, params := r.Context(), r.params()
	before := int64(params.Int("before", 0, 0, math.MaxInt))
	if err := params.Err(); err != nil {
		return nil, err
	}
	var p paymentsPage
	if p.Holds, err = c.Pay.Holds(ctx); err != nil {
		return nil, err
	}
	if p.Cases, err = c.Pay.Cases(ctx, before, caseRows+1); err != nil {
		return nil, err
	} else if len(p.Cases) > caseRows {
		p.Cases, p.Older = p.Cases[:caseRows], p.Cases[caseRows-1].Seq
	}
	accounts, err := c.Pay.Accounts(ctx)
	for i, a := range accounts {
		if standing := a.Standing(time.Now()); i < mandateRows || standing.Status == pay.Live {
			p.Mandates = append(p.Mandates, mandateRow{a.Mandate, standing})
		}
	}
	return c.page(r, "payments", "Payments", p), err
}

type paymentPage struct {
	pay.Case
	// Steps are always the four, with no summary for one that did not run.
	Steps   []pay.Step
	Mandate *mandateRow
	History string
}

// payment takes its id from the query, since an agent chooses it and it need not fit a path.
func (c *console) payment(r *request) (http.Handler, error) {
	found, err := c.Pay.Case(r.Context(), r.URL.Query().Get("id"))
	if err != nil {
		return nil, explainCase(err)
	}
	p := paymentPage{Case: found}
	for _, name := range []string{pay.StepGather, pay.StepLocate, pay.StepPlan, pay.StepAudit} {
		p.Steps = append(p.Steps, pay.Step{Name: name})
	}
	for _, step := range found.Steps {
		if i := slices.IndexFunc(p.Steps, func(s pay.Step) bool { return s == pay.Step{Name: step.Name} }); i >= 0 {
			p.Steps[i] = step
		} else {
			p.Steps = slices.Insert(p.Steps, len(p.Steps)-1, step)
		}
	}
	if nonce := found.Receipt.MandateNonce; nonce != "" {
		if a, err := c.Pay.Account(r.Context(), nonce); err == nil {
			p.Mandate = &mandateRow{a.Mandate, a.Standing(time.Now())}
		}
	}
	if found.WorkflowID != "" {
		p.History = temporalui.History(c.Namespace, found.WorkflowID, "")
	}
	return c.page(r, "payment", fmt.Sprintf("%s %s to %s", found.Receipt.Amount, found.Receipt.Currency, found.Receipt.Recipient), p), nil
}

func (c *console) settle(r *request) (http.Handler, error) {
	id, want := r.field("id"), pay.Decision(r.field("decision"))
	ruling := pay.Ruling{Approve: want == pay.Approved, By: r.Name, Reason: strings.TrimSpace(r.field("reason"))}
	if want != pay.Approved && want != pay.Rejected {
		return nil, badRequest("choose approve or reject")
	} else if ruling.Reason == "" || len([]rune(ruling.Reason)) > longestReason {
		return nil, badRequest("the receipt needs a reason, of at most %d characters", longestReason)
	}
	out, err := c.Pay.Settle(r.Context(), id, ruling)
	if err != nil {
		return nil, explainCase(err)
	}
	said := flash{Text: fmt.Sprintf("The payment is %s.", out.Decision), Warn: out.Decision != want}
	if out.Repeated {
		said = flash{Text: fmt.Sprintf("This hold had already ended: the payment is %s.", out.Decision), Warn: true}
	} else {
		c.audit(r, "hold ended", zap.String("receipt", out.Receipt.ID), zap.String("decision", string(out.Decision)))
		c.wake(r.Context(), id)
	}
	return redirect(address("/payments/case", url.Values{"id": {id}}), said), nil
}

// wake tells the case's workflow, which would otherwise close when the hold's time is up.
func (c *console) wake(ctx context.Context, id string) {
	ctx, cancel := context.WithTimeout(ctx, signalPatience)
	defer cancel()
	found, err := c.Pay.Case(ctx, id)
	if err == nil && found.WorkflowID != "" {
		err = c.Client.SignalWorkflow(ctx, found.WorkflowID, "", schema.SignalSettled, nil)
	}
	if err != nil {
		c.Log.Warn("a hold has ended, but its workflow was not told", zap.Error(err))
	}
}

func explainCase(err error) error {
	if errors.Is(err, pay.ErrNoCase) {
		return notFound("this host's ledger has no such case")
	} else if errors.Is(err, pay.ErrNotHeld) {
		return badRequest("%v", err)
	}
	return err
}
