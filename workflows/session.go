package workflows

import (
	"cmp"
	"fmt"
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/aidr/aidr/activities"
	"github.com/aidr/aidr/schema"
)

const defaultSignalWindow = 7 * 24 * time.Hour

// Session judges one thread, in one run per revision. After a verdict it stays
// open for the signal window, so that Temporal's own batch signal reaches it.
func Session(ctx workflow.Context, in schema.SessionInput) error {
	s := &session{id: in.ID, inbox: openInbox(ctx, in.Pending), window: defaultSignalWindow}
	for s.inbox.wait(ctx, s.window) {
		pending := s.inbox.take()
		// Judging again takes a new run, so there is no need to plan it in this one.
		again := s.judged && s.asksAnew(pending)
		if !again && !workflow.GetInfo(ctx).GetContinueAsNewSuggested() {
			var err error
			if again, err = s.serve(ctx, pending); err != nil {
				return err
			} else if !again {
				continue
			}
		}
		return workflow.NewContinueAsNewError(ctx, schema.WorkflowSession, schema.SessionInput{ID: in.ID, Pending: s.inbox.after(pending)})
	}
	return ctx.Err()
}

type session struct {
	id     string
	inbox  *inbox
	window time.Duration
	// judged is set once this run has recorded its revision, and answered lists the
	// re-analysis requests that need no other.
	judged   bool
	answered []string
}

func (s *session) asksAnew(p schema.Pending) bool {
	return p.Reanalyze || len(union(s.answered, p.RequestIDs)) > len(s.answered)
}

// serve acts on pending, unless that takes a new run.
func (s *session) serve(ctx workflow.Context, pending schema.Pending) (needsNewRun bool, err error) {
	var plan activities.Plan
	if pending.Submit != nil || s.asksAnew(pending) {
		in := activities.PlanInput{ID: s.id, Pending: pending, Judged: s.judged}
		if err := runLocal(ctx, "Is a revision needed?", sessions.Plan, in, &plan); err != nil {
			return false, err
		}
		s.window, s.answered = cmp.Or(plan.Settings.SignalWindow, s.window), plan.RequestIDs
	}
	var recorded activities.Recorded
	switch {
	case plan.Revision == 0:
		recorded, err = s.keep(ctx, pending)
	case s.judged:
		return true, nil
	default:
		recorded, err = s.revise(ctx, plan)
	}
	if err != nil {
		return false, err
	}
	if recorded.Revision == 0 {
		s.window = 0 // the session was purged, or never submitted
		return false, nil
	}
	return false, publish(ctx, recorded)
}

func (s *session) revise(ctx workflow.Context, plan activities.Plan) (recorded activities.Recorded, err error) {
	in, err := judge(ctx, plan, s.inbox.hurried)
	if err != nil {
		return recorded, err
	}
	if plan.ForModels && s.inbox.hurried() {
		return s.keep(ctx, schema.Pending{}) // the evidence alone has nothing new to say
	}
	s.judged = true
	err = runLocal(ctx, fmt.Sprintf("Record revision %d", plan.Revision), sessions.Record, in, &recorded)
	return recorded, err
}

// keep lets the latest verdict stand. A transcript that was sent again is still
// redacted, since storing it may have brought back a blob that was removed.
func (s *session) keep(ctx workflow.Context, pending schema.Pending) (recorded activities.Recorded, err error) {
	if pending.Submit != nil {
		err = runLocal(ctx, "Redact", sessions.Redact, pending.Submit.Transcript, nil)
	}
	if err == nil {
		err = runLocal(ctx, "Keep the verdict, with its rulings", sessions.Reindex, s.id, &recorded)
	}
	return recorded, err
}

// publish shows a verdict to Temporal's own tools. It writes unchanged attributes too,
// because that event tells the archiver that the run's history is whole.
func publish(ctx workflow.Context, r activities.Recorded) error {
	workflow.SetCurrentDetails(ctx, fmt.Sprintf("Revision %d: %s, by %s", r.Revision, r.Verdict, r.Method))
	keyword := func(name, value string) temporal.SearchAttributeUpdate {
		return temporal.NewSearchAttributeKeyKeyword(name).ValueSet(value)
	}
	return workflow.UpsertTypedSearchAttributes(ctx,
		keyword(schema.AttrVerdict, string(r.Verdict)),
		keyword(schema.AttrMethod, string(r.Method)),
		keyword(schema.AttrTechnique, r.Technique),
		keyword(schema.AttrSource, r.Source),
		keyword(schema.AttrHost, r.Host),
		keyword(schema.AttrRules, r.Rules),
		temporal.NewSearchAttributeKeyKeywordList(schema.AttrServers).ValueSet(r.Servers),
	)
}
