package activities

import (
	"context"
	"errors"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/temporal"

	"github.com/aidr/aidr/internal/ledger"
	"github.com/aidr/aidr/internal/model"
	"github.com/aidr/aidr/internal/pay"
	"github.com/aidr/aidr/internal/pay/casework"
	"github.com/aidr/aidr/internal/rules"
	"github.com/aidr/aidr/schema"
)

// Cases are the steps of the Case workflow, on the host that owns the ledger.
type Cases struct {
	*Deps
	Authority *pay.Authority

	models model.Pool
}

// CaseStep is what a step concluded, and the dossier as it left it.
type CaseStep struct {
	Summary string     `json:"summary"`
	Dossier schema.Ref `json:"dossier"`
}

// GatherSignals scans the case's signals.
func (c *Cases) GatherSignals(ctx context.Context, in schema.CaseInput) (CaseStep, error) {
	return c.advance(ctx, in, (*casework.Desk).Gather)
}

// LocateRisk traces and screens the payout.
func (c *Cases) LocateRisk(ctx context.Context, in schema.CaseInput) (CaseStep, error) {
	return c.advance(ctx, in, (*casework.Desk).Locate)
}

// PlanCase proposes to pay, review or reject.
func (c *Cases) PlanCase(ctx context.Context, in schema.CaseInput) (CaseStep, error) {
	return c.advance(ctx, in, (*casework.Desk).Plan)
}

// AuditCase enforces the mandate and records the decision. A retry spends nothing more.
func (c *Cases) AuditCase(ctx context.Context, in schema.CaseInput) (schema.CaseStatus, error) {
	defer keepAlive(ctx)()
	var d casework.Dossier
	if err := c.Store.GetJSON(ctx, in.Dossier, &d); err != nil {
		return schema.CaseStatus{}, hopeless(err)
	}
	d.Claim.WorkflowID = activity.GetInfo(ctx).WorkflowExecution.ID
	out, err := c.Authority.Authorize(ctx, d.Claim)
	if err != nil {
		return schema.CaseStatus{}, unpayable(err)
	}
	return c.status(ctx, out)
}

// CheckHold reads how a held case stands, which lets it expire if its time is up.
func (c *Cases) CheckHold(ctx context.Context, caseID string) (schema.CaseStatus, error) {
	defer keepAlive(ctx)()
	held, err := c.Authority.Case(ctx, caseID)
	if err != nil {
		return schema.CaseStatus{}, unpayable(err)
	}
	return c.status(ctx, held.Outcome)
}

func (c *Cases) advance(ctx context.Context, in schema.CaseInput, step func(*casework.Desk, context.Context, *casework.Dossier) error) (CaseStep, error) {
	defer keepAlive(ctx)()
	var d casework.Dossier
	if err := c.Store.GetJSON(ctx, in.Dossier, &d); err != nil {
		return CaseStep{}, hopeless(err)
	}
	desk, err := c.desk(ctx, in)
	if err != nil {
		return CaseStep{}, hopeless(err)
	}
	if err := step(desk, ctx, &d); err != nil {
		return CaseStep{}, unpayable(err)
	}
	ref, err := c.Store.PutJSON(ctx, casework.Scope, d)
	return CaseStep{Summary: d.Claim.Steps[len(d.Claim.Steps)-1].Summary, Dossier: ref}, err
}

func (c *Cases) desk(ctx context.Context, in schema.CaseInput) (desk *casework.Desk, err error) {
	var set rules.Set
	if in.Rules != "" {
		if err := c.Store.GetJSON(ctx, in.Rules, &set); err != nil {
			return nil, err
		}
	}
	desk = &casework.Desk{Authority: c.Authority}
	if desk.Rules, err = set.Options(); err != nil {
		return nil, err
	}
	desk.Rules.Now = time.Now()
	if in.Model != nil {
		desk.Model, err = c.models.Get(*in.Model, c.Config.Models.KeyFor(*in.Model))
	}
	return desk, err
}

func (c *Cases) status(ctx context.Context, out pay.Outcome) (schema.CaseStatus, error) {
	ref, err := c.Store.PutJSON(ctx, casework.Scope, out)
	return schema.CaseStatus{Decision: string(out.Decision), Repeated: out.Repeated, HeldUntil: out.Receipt.HeldUntil, Outcome: ref}, err
}

// unpayable stops the retries of what only a person can mend.
func unpayable(err error) error {
	var broken *ledger.BrokenError
	if errors.As(err, &broken) || errors.Is(err, pay.ErrNoCase) {
		return temporal.NewNonRetryableApplicationError(err.Error(), "BrokenLedger", nil)
	}
	return err
}
