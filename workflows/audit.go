package workflows

import (
	"time"

	"go.temporal.io/sdk/workflow"

	"github.com/aidr/aidr/activities"
	"github.com/aidr/aidr/internal/auditing"
	"github.com/aidr/aidr/schema"
)

// audits names the activities. Temporal runs the worker's own instance.
var audits *activities.Audits

// ServerAudit judges one snapshot of a server's code, by the rules and then by the
// Inspector. A malicious server is condemned, and its users are judged again.
func ServerAudit(ctx workflow.Context, in schema.ServerAuditInput) (schema.ServerAuditResult, error) {
	var examined auditing.Examined
	err := runLocal(ctx, "Compare what it says with what it does", audits.ExamineServer, in, &examined)
	out := examined.Result
	if err == nil && examined.Question != nil {
		out, err = inspectServer(ctx, in, examined)
	}
	if err == nil && out.Verdict == schema.Malicious && !in.Apart {
		out.Reanalysis, err = reanalyzeUsers(ctx, in.Server.Name, in.Settings)
	}
	return out, err
}

func inspectServer(ctx workflow.Context, in schema.ServerAuditInput, examined auditing.Examined) (out schema.ServerAuditResult, err error) {
	q, settings := examined.Question, in.Settings
	settings.Sifter = nil // it reads transcripts only
	draft := activities.Draft{ID: q.ID, Transcript: q.Transcript, Verdict: q.Evidence, Outcome: examined.Result.Verdict, Fresh: true}
	if draft, _, err = consult(ctx, draft, settings); err == nil {
		err = runLocal(ctx, "Record the audit", audits.RecordAudit, activities.InspectedAudit{Input: in, Verdict: draft.Verdict}, &out)
	}
	return out, err
}

// auditServers is a session's wait for the audits of its servers. An audit that fails,
// or outlasts patient, costs the session nothing: Evidence then applies the rules itself.
func auditServers(ctx, patient workflow.Context, servers []schema.Server, plan activities.Plan, hurried bool) ([]schema.Step, error) {
	settings := plan.Settings
	if len(servers) == 0 || settings.Off.Evidence || settings.Off.SourceLens {
		return nil, nil
	}
	if hurried || settings.Inspector == nil {
		settings, patient = settings.WithoutModels(), ctx
	}
	var due activities.AuditsDue
	wanted := activities.AuditsWanted{Servers: servers, Settings: settings, Apart: plan.Trial}
	if err := runLocal(ctx, "Is an audit needed?", audits.FindDueAudits, wanted, &due); err != nil {
		return nil, err
	}
	patient = workflow.WithActivityOptions(patient, workflow.ActivityOptions{
		TaskQueue: schema.QueueCPU, Summary: "Wait for a server's audit", Priority: modelPriority(settings),
		StartToCloseTimeout: 5 * time.Minute, HeartbeatTimeout: modelHeartbeat, RetryPolicy: untilItPasses,
	})
	began, joins := workflow.Now(ctx), make([]workflow.Future, len(due.Servers))
	for i, server := range due.Servers {
		joins[i] = workflow.ExecuteActivity(patient, audits.JoinAudit, schema.ServerAuditInput{Server: server, Settings: settings, Apart: plan.Trial})
	}
	for _, join := range joins {
		if err := join.Get(ctx, nil); err != nil {
			due.Step.Error = causeOf(err)
		}
	}
	due.Step.DurationMS += workflow.Now(ctx).Sub(began).Milliseconds()
	return []schema.Step{due.Step}, ctx.Err()
}
