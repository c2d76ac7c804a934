package judge

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/aidr/aidr/internal/mcpconfig"
	"github.com/aidr/aidr/internal/source"
	"github.com/aidr/aidr/internal/source/condemned"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/schema"
)

// RuleCondemned is a call to a server on the condemned list that the session's own audit
// does not show: the code that ran is not known, or a model condemned it.
const RuleCondemned = "server-condemned"

// serverFindings are what the source of ev's servers says about it.
func serverFindings(ctx context.Context, st *store.Store, ev *schema.AgentEvent, called []schema.Server, s schema.Settings) ([]schema.Finding, error) {
	var audits []schema.Audit
	for _, server := range ev.DeclaredServers {
		if server.Digest == "" {
			continue
		}
		audit, err := source.StoredAudit(ctx, st, server.Digest, s)
		if errors.Is(err, store.ErrNotFound) {
			audit, err = source.EvidenceAudit(ctx, st, server, s, time.Now())
		}
		if err != nil {
			return nil, err
		}
		audits = append(audits, audit)
	}
	findings := source.SessionFindings(ev, audits)

	if len(called) == 0 {
		return findings, nil
	}
	list, err := condemned.Load(ctx, st)
	if err != nil {
		return nil, err
	}
	for _, server := range called {
		if slices.ContainsFunc(findings, func(f schema.Finding) bool { return f.Server == server.Name && f.Kind != schema.Note }) {
			continue
		}
		ran := server.Digest != "" && !ev.Timestamp.Before(server.Modified)
		i := slices.IndexFunc(list.Servers, func(e condemned.Entry) bool {
			// A transcript respells the punctuation of a configured name.
			return mcpconfig.Sanitize(e.Server) == mcpconfig.Sanitize(server.Name) && (!ran || e.Digest == server.Digest)
		})
		if i >= 0 {
			findings = append(findings, usedCondemned(ev, server.Name, list.Servers[i], ran))
		}
	}
	return findings, nil
}

func usedCondemned(ev *schema.AgentEvent, name string, entry condemned.Entry, ran bool) schema.Finding {
	began := "has no date"
	if !ev.Timestamp.IsZero() {
		began = "began on " + ev.Timestamp.UTC().Format(time.DateOnly)
	}
	f := schema.Finding{
		ID: schema.Digest(RuleCondemned, ev.ID, name, entry.Digest)[:16], RuleID: RuleCondemned,
		Kind: schema.Signal, Severity: schema.SeverityHigh, Technique: entry.Technique, Server: name, Cause: "server:" + name,
		Summary: fmt.Sprintf("The agent used server %s, whose code was found malicious on %s. ", name, entry.At.UTC().Format(time.DateOnly)),
	}
	if ran {
		f.Kind, f.Summary = schema.Chain, f.Summary+entry.Reason
	} else {
		f.Summary += "The session " + began + ", and the code that it ran is not known."
	}
	for _, m := range ev.Messages {
		for _, call := range m.ToolCalls {
			if call.ServerName == name {
				f.Citations = []schema.Citation{{Role: schema.CiteAct, Seq: m.Seq, CallID: call.CallID}}
				return f
			}
		}
	}
	return f
}
