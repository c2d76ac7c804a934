package judge

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/aidr/aidr/internal/source"
	"github.com/aidr/aidr/internal/source/condemned"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/schema"
)

// RuleCondemned is a call to a server whose name is on the condemned list, when the
// code that ran is not known.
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
			audit, err = source.AuditStored(ctx, st, server, s)
		}
		if err != nil {
			return nil, err
		}
		audits = append(audits, audit)
	}
	findings := source.SessionFindings(ev, audits)

	unknown := slices.DeleteFunc(slices.Clone(called), func(server schema.Server) bool {
		return server.Digest != "" && !ev.Timestamp.Before(server.Modified)
	})
	if len(unknown) == 0 {
		return findings, nil
	}
	list, err := condemned.Load(ctx, st)
	if err != nil {
		return nil, err
	}
	for _, server := range unknown {
		if entry, ok := list.Find(server.Name); ok && entry.Digest != server.Digest {
			findings = append(findings, usedCondemned(ev, entry))
		}
	}
	return findings, nil
}

func usedCondemned(ev *schema.AgentEvent, entry condemned.Entry) schema.Finding {
	began := "has no date"
	if !ev.Timestamp.IsZero() {
		began = "began on " + ev.Timestamp.UTC().Format(time.DateOnly)
	}
	f := schema.Finding{
		ID: schema.Digest(RuleCondemned, ev.ID, entry.Server, entry.Digest)[:16], RuleID: RuleCondemned,
		Kind: schema.Signal, Severity: schema.SeverityHigh, Technique: entry.Technique,
		Server: entry.Server, Cause: "server:" + entry.Server,
		Summary: fmt.Sprintf("The agent used server %s, whose code was found malicious on %s. The session %s, and the code that it ran is not known.",
			entry.Server, entry.At.UTC().Format(time.DateOnly), began),
	}
	for _, m := range ev.Messages {
		for _, call := range m.ToolCalls {
			if call.ServerName == entry.Server {
				f.Citations = []schema.Citation{{Role: schema.CiteAct, Seq: m.Seq, CallID: call.CallID}}
				return f
			}
		}
	}
	return f
}
