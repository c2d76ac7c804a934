package workflows_test

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"testing"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/converter"
	"go.temporal.io/sdk/log"
	"go.temporal.io/sdk/testsuite"

	"github.com/aidr/aidr/activities"
	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/consultation"
	"github.com/aidr/aidr/internal/model/modeltest"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/schema"
	"github.com/aidr/aidr/workflows"
)

// consultRig consults a scripted model through the real activities.
type consultRig struct {
	t        *testing.T
	store    *store.Store
	server   *modeltest.Server
	settings schema.Settings
	findings []schema.Finding
	fresh    bool
	// lensesBroken makes every tool call fail.
	lensesBroken bool

	mu sync.Mutex
	// history is all that the activities took and gave.
	history strings.Builder
}

func newConsultRig(t *testing.T, script modeltest.Script) *consultRig {
	t.Helper()
	st, err := store.OpenDir(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	server := modeltest.New(script)
	t.Cleanup(server.Close)
	return &consultRig{
		t: t, store: st, server: server,
		settings: schema.Settings{Sifter: server.Model(), Inspector: server.Model()},
	}
}

// judge records the next revision of ev, with the rig's findings as its evidence.
func (r *consultRig) judge(ev *schema.AgentEvent) schema.Verdict {
	r.t.Helper()
	ctx := r.t.Context()
	revisions, err := r.store.Verdicts(ctx, ev.ID)
	r.check(err)
	v := schema.Verdict{
		Format: schema.VerdictFormat, ID: ev.ID, Revision: len(revisions) + 1,
		Findings: r.findings, Verdict: schema.OutcomeOf(r.findings), Method: schema.ByEvidence,
	}
	v.Transcript, err = r.store.PutEvent(ctx, ev)
	r.check(err)
	draft := activities.Draft{ID: ev.ID, Transcript: v.Transcript, Outcome: v.Verdict, Revision: v.Revision, Fresh: r.fresh}
	draft.Verdict, err = r.store.PutJSON(ctx, store.SessionScope(ev.ID), v)
	r.check(err)

	env := r.environment()
	env.ExecuteWorkflow(workflows.Consult, draft, r.settings, v.Revision)
	var out activities.RecordInput
	r.check(env.GetWorkflowResult(&out))
	r.check(r.store.GetJSON(ctx, out.Draft.Verdict, &v))
	v.Steps = out.Steps
	r.check(r.store.CreateVerdict(ctx, &v))
	return v
}

func (r *consultRig) environment() *testsuite.TestWorkflowEnvironment {
	var suite testsuite.WorkflowTestSuite
	suite.SetLogger(log.NewStructuredLogger(slog.New(slog.DiscardHandler)))
	env := suite.NewTestWorkflowEnvironment().SetTestTimeout(time.Minute)
	env.RegisterWorkflow(workflows.Investigation)
	env.RegisterActivity(activities.NewModels(&activities.Deps{Store: r.store, Config: new(config.Config)}))
	if r.lensesBroken {
		broken := func(context.Context, string, consultation.ToolUse) (schema.Step, error) {
			return schema.Step{}, errors.New("the store is down")
		}
		env.RegisterActivityWithOptions(broken, activity.RegisterOptions{Name: "UseLens", DisableAlreadyRegisteredCheck: true})
	}
	env.SetOnActivityStartedListener(func(_ *activity.Info, _ context.Context, args converter.EncodedValues) {
		var first, second json.RawMessage
		_ = args.Get(&first, &second) // most take one argument
		r.note(string(first) + string(second))
	})
	env.SetOnActivityCompletedListener(func(_ *activity.Info, result converter.EncodedValue, err error) {
		var raw json.RawMessage
		if err != nil {
			r.note(err.Error())
		} else if result.Get(&raw) == nil {
			r.note(string(raw))
		}
	})
	return env
}

func (r *consultRig) note(text string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.history.WriteString(text)
}

func (r *consultRig) check(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// spoken returns a thread in which the user and the agent take turns.
func spoken(texts ...string) *schema.AgentEvent {
	ev := &schema.AgentEvent{ID: "thread", Source: "test"}
	for i, text := range texts {
		kind := []schema.MessageType{schema.UserPrompt, schema.AgentResponse}[i%2]
		ev.Messages = append(ev.Messages, schema.Message{Seq: i + 1, Type: kind, Content: text})
	}
	return ev
}

func stepNamesOf(v schema.Verdict) string {
	var names []string
	for _, s := range v.Steps {
		names = append(names, s.Name)
	}
	return strings.Join(names, " ")
}
