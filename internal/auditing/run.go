package auditing

import (
	"context"
	"fmt"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"

	"github.com/aidr/aidr/internal/source"
	"github.com/aidr/aidr/schema"
)

// WorkflowID is the id of the ServerAudit of one snapshot, under one set of rules and one model.
func WorkflowID(in schema.ServerAuditInput) string {
	return "audit/" + source.AuditID(in.Server.Digest, in.Settings)
}

// Run starts a ServerAudit, or joins the one that runs, and waits for it.
func Run(ctx context.Context, c client.Client, in schema.ServerAuditInput) (schema.ServerAuditResult, error) {
	in.Settings.Resume = nil // it belongs to the session that asks
	options := client.StartWorkflowOptions{
		ID: WorkflowID(in), TaskQueue: schema.QueueCPU, StaticSummary: "Audit snapshot " + source.ShortDigest(in.Server.Digest),
		WorkflowIDConflictPolicy: enums.WORKFLOW_ID_CONFLICT_POLICY_USE_EXISTING,
	}
	for {
		var out schema.ServerAuditResult
		run, err := c.ExecuteWorkflow(ctx, options, schema.WorkflowServerAudit, in)
		if err == nil {
			err = run.Get(ctx, &out)
		}
		if err != nil {
			return out, fmt.Errorf("audit snapshot %s: %w", source.ShortDigest(in.Server.Digest), err)
		}
		// A run for the same code under another name leaves the next only the filing to do.
		if in.Apart || out.Server == in.Server.Name && !out.Apart {
			return out, nil
		}
	}
}
