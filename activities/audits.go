package activities

import (
	"context"
	"errors"
	"fmt"
	"time"

	"go.temporal.io/sdk/temporal"

	"github.com/aidr/aidr/internal/auditing"
	"github.com/aidr/aidr/schema"
)

// joinPatience is how long a wait for an audit holds a worker's slot. After that it is
// retried, so that a slow Inspector does not keep other work from the queue.
const joinPatience = 15 * time.Second

// Audits are the steps of the ServerAudit workflow, and of the sessions that wait for it.
type Audits struct {
	*Deps
}

// AuditsWanted is a session's servers, and how to judge them.
type AuditsWanted struct {
	Servers  []schema.Server `json:"servers"`
	Settings schema.Settings `json:"settings"`
	Apart    bool            `json:"apart,omitempty"`
}

// AuditsDue is the servers that have no audit yet, and the step that found them.
type AuditsDue struct {
	Servers []schema.Server `json:"servers,omitempty"`
	Step    schema.Step     `json:"step"`
}

// InspectedAudit is the Inspector's stored verdict on a server.
type InspectedAudit struct {
	Input   schema.ServerAuditInput `json:"input"`
	Verdict schema.Ref              `json:"verdict"`
}

// FindDueAudits picks the servers that a session has to wait for.
func (a *Audits) FindDueAudits(ctx context.Context, in AuditsWanted) (out AuditsDue, err error) {
	step := beginStep(ctx, "audit", "")
	for _, server := range in.Servers {
		due, err := a.auditor().Due(ctx, schema.ServerAuditInput{Server: server, Settings: in.Settings, Apart: in.Apart}, step.Started)
		if err != nil {
			return out, hopeless(err)
		} else if due {
			out.Servers = append(out.Servers, server)
		}
	}
	out.Step = endStep(step, fmt.Sprintf("servers' code: %d audited now, %d before", len(out.Servers), len(in.Servers)-len(out.Servers)), "")
	return out, nil
}

// JoinAudit starts a ServerAudit, or joins the one that runs, and waits for it.
func (a *Audits) JoinAudit(ctx context.Context, in schema.ServerAuditInput) (schema.ServerAuditResult, error) {
	defer keepAlive(ctx)()
	// It may have ended while this waited in the queue.
	if due, err := a.auditor().Due(ctx, in, time.Now()); err != nil || !due {
		return schema.ServerAuditResult{}, hopeless(err)
	}
	wait, stop := context.WithTimeout(ctx, joinPatience)
	defer stop()
	out, err := auditing.Run(wait, a.Client, in)
	if _, failed := errors.AsType[*temporal.WorkflowExecutionError](err); failed {
		return out, temporal.NewNonRetryableApplicationError(err.Error(), "AuditFailed", nil)
	}
	if err != nil && wait.Err() != nil && ctx.Err() == nil {
		return out, temporal.NewApplicationErrorWithOptions("the audit is still running", "Waiting",
			temporal.ApplicationErrorOptions{Category: temporal.ApplicationErrorCategoryBenign})
	}
	return out, err
}

// ExamineServer audits a snapshot with the rules.
func (a *Audits) ExamineServer(ctx context.Context, in schema.ServerAuditInput) (auditing.Examined, error) {
	out, err := a.auditor().Examine(ctx, in, time.Now())
	return out, hopeless(err)
}

// RecordAudit stores the audit that the rules and the Inspector give together.
func (a *Audits) RecordAudit(ctx context.Context, in InspectedAudit) (schema.ServerAuditResult, error) {
	out, err := a.auditor().Conclude(ctx, in.Input, in.Verdict, time.Now())
	return out, hopeless(err)
}

func (a *Audits) auditor() auditing.Auditor { return auditing.Auditor{Store: a.Store} }
