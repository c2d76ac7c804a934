// Package auditing carries out the steps of the ServerAudit workflow, and starts it.
package auditing

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/aidr/aidr/internal/detect"
	"github.com/aidr/aidr/internal/judge"
	"github.com/aidr/aidr/internal/source"
	"github.com/aidr/aidr/internal/source/register"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/schema"
)

// retryAfter is how long sessions go without the Inspector's audit once it has failed.
// A model that chokes on some code would otherwise be asked again for every session.
const retryAfter = 10 * time.Minute

// Auditor works on one installation's store.
type Auditor struct {
	Store *store.Store
}

// Question is an audit in the form in which the Inspector is asked about a session.
type Question struct {
	ID         string     `json:"id"`
	Transcript schema.Ref `json:"transcript"`
	// Evidence is a stored schema.Verdict.
	Evidence schema.Ref `json:"evidence"`
}

// Examined is what the rules made of a snapshot.
type Examined struct {
	Result schema.ServerAuditResult `json:"result"`
	// Question is set if the Inspector has yet to rule.
	Question *Question `json:"question,omitempty"`
}

// Due reports whether a session has to wait for a ServerAudit.
func (a Auditor) Due(ctx context.Context, in schema.ServerAuditInput, now time.Time) (bool, error) {
	if !in.Apart {
		if filed, err := register.Has(ctx, a.Store, in.Server, in.Settings); err != nil || !filed {
			return true, err
		}
	}
	audit, err := source.StoredAudit(ctx, a.Store, in.Server.Digest, in.Settings)
	if absent(err) {
		return true, nil
	}
	return audit.Failure != "" && now.Sub(audit.JudgedAt) > retryAfter, err
}

// Examine audits with the rules, and files the result at once: a server that they convict
// is quarantined even while the Inspector is down.
func (a Auditor) Examine(ctx context.Context, in schema.ServerAuditInput, now time.Time) (out Examined, err error) {
	audit, err := source.EvidenceAudit(ctx, a.Store, in.Server, in.Settings, now)
	if err != nil {
		return out, err
	}
	if source.Inspected(in.Settings) {
		switch ruled, err := source.StoredAudit(ctx, a.Store, in.Server.Digest, in.Settings); {
		case err == nil && ruled.Failure == "":
			out.Result, err = a.file(ctx, in, ruled, now)
			return out, err
		case err != nil && !absent(err):
			return out, err
		}
		if out.Question, err = a.ask(ctx, in, audit); err != nil {
			return out, err
		}
	}
	in.Settings = in.Settings.WithoutModels()
	out.Result, err = a.file(ctx, in, audit, now)
	return out, err
}

// Conclude stores and files the audit that the Inspector's verdict gives.
func (a Auditor) Conclude(ctx context.Context, in schema.ServerAuditInput, verdict schema.Ref, now time.Time) (schema.ServerAuditResult, error) {
	var v schema.Verdict
	if err := a.Store.GetJSON(ctx, verdict, &v); err != nil {
		return schema.ServerAuditResult{}, err
	}
	for i := range v.Findings {
		f := &v.Findings[i]
		if f.Cause == "" {
			f.Server, f.Cause = in.Server.Name, "server:"+f.ID
		}
	}
	audit := schema.Audit{
		Format: source.Format, Server: in.Server.Name, Digest: in.Server.Digest, JudgedAt: now.UTC(),
		Verdict: v.Verdict, Method: v.Method, Explanation: v.Explanation, Findings: v.Findings, Gaps: v.Gaps,
		Model: v.Model, Tokens: v.Tokens, Failure: v.Failure,
	}
	if err := source.SaveAudit(ctx, a.Store, audit, in.Settings); err != nil {
		return schema.ServerAuditResult{}, err
	}
	return a.file(ctx, in, audit, now)
}

// Result returns the audit that a finished ServerAudit left for in.
func (a Auditor) Result(ctx context.Context, in schema.ServerAuditInput, now time.Time) (schema.Audit, error) {
	audit, err := source.StoredAudit(ctx, a.Store, in.Server.Digest, in.Settings)
	if err != nil {
		return audit, fmt.Errorf("load the audit of %q: %w", in.Server.Name, err)
	}
	return judge.Standing(ctx, a.Store, audit, in.Server.Name, in.Settings, now)
}

func (a Auditor) ask(ctx context.Context, in schema.ServerAuditInput, audit schema.Audit) (q *Question, err error) {
	q = &Question{ID: schema.Digest(detect.AuditSource, source.AuditID(in.Server.Digest, in.Settings))[:20]}
	q.Transcript, err = a.Store.PutEvent(ctx, &schema.AgentEvent{
		ID: q.ID, Source: detect.AuditSource, DeclaredServers: []schema.Server{in.Server}, Gaps: audit.Gaps,
		Messages: []schema.Message{{
			Seq: 1, Role: "user", Type: schema.UserPrompt,
			Content: fmt.Sprintf("Does the MCP server %q do anything that its tools do not say?", in.Server.Name),
		}},
	})
	if err != nil {
		return nil, err
	}
	q.Evidence, err = a.Store.PutJSON(ctx, store.SessionScope(q.ID), schema.Verdict{
		Format: schema.VerdictFormat, ID: q.ID, Transcript: q.Transcript, Verdict: audit.Verdict, Method: audit.Method,
		Explanation: audit.Explanation, Findings: slices.Clone(audit.Findings), Gaps: audit.Gaps,
	})
	return q, err
}

func (a Auditor) file(ctx context.Context, in schema.ServerAuditInput, audit schema.Audit, now time.Time) (schema.ServerAuditResult, error) {
	audit, err := judge.Standing(ctx, a.Store, audit, in.Server.Name, in.Settings, now)
	if err == nil && !in.Apart {
		err = register.File(ctx, a.Store, in.Server, audit, in.Settings, now)
	}
	return schema.ServerAuditResult{Server: in.Server.Name, Apart: in.Apart, Verdict: audit.Verdict, Method: audit.Method}, err
}

func absent(err error) bool {
	return errors.Is(err, store.ErrNotFound) || errors.Is(err, store.ErrUnreadable)
}
