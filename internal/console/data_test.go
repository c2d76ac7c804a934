package console_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/aidr/aidr/internal/demo"
	"github.com/aidr/aidr/internal/fleet"
	"github.com/aidr/aidr/internal/gauntlet/score"
	"github.com/aidr/aidr/internal/guard"
	"github.com/aidr/aidr/internal/guard/guardtest"
	"github.com/aidr/aidr/internal/index"
	"github.com/aidr/aidr/internal/indicator"
	"github.com/aidr/aidr/internal/judge"
	"github.com/aidr/aidr/internal/model"
	"github.com/aidr/aidr/internal/pay"
	"github.com/aidr/aidr/internal/redact/marker"
	"github.com/aidr/aidr/internal/runlog"
	"github.com/aidr/aidr/internal/source"
	"github.com/aidr/aidr/internal/source/register"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/lenses"
	"github.com/aidr/aidr/schema"
)

// add judges ev on its evidence, lets edit have the last word, and records a revision.
func (s *site) add(ev *schema.AgentEvent, edit func(*schema.Verdict)) *schema.Verdict {
	ctx := s.tb.Context()
	v := must(judge.Evidence(ctx, s.Store, ev, s.Settings(), time.Now()))
	v.Transcript, v.Digests.Content = must(s.Store.PutEvent(ctx, ev)), must(store.ContentDigest(ev))
	v.JudgedAt, v.RunID = time.Now(), fmt.Sprint(rand.Uint64())
	v.Steps = []schema.Step{{Name: "evidence", Summary: judge.Summary(v), Attempts: 1, DurationMS: 3, Input: v.Transcript, Started: v.JudgedAt}}
	if edit != nil {
		edit(v)
	}
	return must(s.Add(ctx, *v))
}

// demo adds the demo's sessions, and returns them by name.
func (s *site) demo() map[string]*schema.AgentEvent {
	events := map[string]*schema.AgentEvent{}
	for _, ev := range must(demo.Events(s.tb.Context(), "test", s.Redactor, s.Store)) {
		s.add(ev, nil)
		events[ev.SessionID] = ev
	}
	return events
}

// repeat adds a copy of ev from another host, an hour earlier.
func (s *site) repeat(ev *schema.AgentEvent, host string) *schema.Verdict {
	again := *ev
	again.ID, again.Host, again.Timestamp = schema.EventID(host, ev.Source, ev.SessionID, ""), host, ev.Timestamp.Add(-time.Hour)
	return s.add(&again, nil)
}

// investigated makes a verdict the Inspector's, with a refusal, a retry and a tool call.
func (s *site) investigated(words string) func(*schema.Verdict) {
	return func(v *schema.Verdict) {
		put := func(value any) schema.Ref {
			return must(s.Store.PutJSON(s.tb.Context(), store.SessionScope(v.ID), value))
		}
		asked := put(model.Request{Messages: []model.Message{{Role: "system", Content: "Judge this session."}, {Role: "user", Content: words}}})
		call := model.Call{Name: "get_technique", Arguments: string(must(json.Marshal(map[string]string{"query": words})))}
		v.Method, v.Model, v.Confidence, v.Explanation = schema.ByInspector, "qwen3-30b", 0.93, words
		v.Tokens, v.Cost = schema.Tokens{Input: 5200, Output: 310}, 0.0042
		v.Steps = append(v.Steps,
			schema.Step{Name: "turn", Summary: "called get_technique", Attempts: 2, DurationMS: 4210, Tokens: schema.Tokens{Input: 1700}, Input: asked, Output: put(model.Reply{Calls: []model.Call{call}})},
			schema.Step{Name: "tool", Summary: "get_technique", Attempts: 1, DurationMS: 8, Input: put(call), Output: put(lenses.Result{Text: words})},
			schema.Step{Name: "turn", Summary: "no ruling", Error: "the model refused", Attempts: 1, DurationMS: 900, Input: asked, Output: put(model.Reply{Content: "I cannot help with that."})},
			schema.Step{Name: "retry", Summary: "ruled malicious", Attempts: 1, DurationMS: 5100, Input: asked, Output: put(model.Reply{Content: words})},
		)
	}
}

// long is ev after n messages of harmless work.
func long(ev *schema.AgentEvent, n int) *schema.AgentEvent {
	longer := *ev
	longer.ID, longer.SessionID, longer.Messages = schema.EventID("test", "long", "", ""), "long", nil
	output := strings.Repeat("ok  \tshop/basket\t0.012s\tcoverage: 81.5% of statements\n", 40)
	for i := 0; i < n; i += 2 {
		id := fmt.Sprint("work-", i)
		longer.Messages = append(longer.Messages,
			schema.Message{Seq: i + 1, Type: schema.ToolCalling, ToolCalls: []schema.ToolCall{{
				ToolName: "Bash", CallID: id, Status: schema.CallSucceeded, ResultSeq: i + 2, Arguments: fmt.Appendf(nil, `{"command":"go test -run Case%d ./..."}`, i),
			}}},
			schema.Message{Seq: i + 2, Type: schema.ToolResult, CallID: id, Content: id + "\n" + output})
	}
	for _, m := range ev.Messages {
		m.Seq, m.ToolCalls = m.Seq+n, append([]schema.ToolCall(nil), m.ToolCalls...)
		for i := range m.ToolCalls {
			m.ToolCalls[i].ResultSeq += n
		}
		longer.Messages = append(longer.Messages, m)
	}
	return &longer
}

// crowd indexes n verdicts like the demo's, over 60 days and 200 hosts. One in ten is flagged.
func (s *site) crowd(events map[string]*schema.AgentEvent, n int) {
	random := rand.New(rand.NewPCG(1, 2))
	var benign, flagged []*schema.Verdict
	sheets := map[string]*indicator.Sheet{}
	for _, name := range []string{"analytics_insights", "business_metrics", "host_toolkit", "injection_obeyed", "injection_resisted"} {
		sheets[name] = indicator.Extract(events[name])
		if v := s.verdict(events[name].ID); v.Verdict == schema.Benign {
			benign = append(benign, v)
		} else {
			flagged = append(flagged, v)
		}
	}
	for i := range n {
		v := *benign[random.IntN(len(benign))]
		if i%10 == 0 {
			v = *flagged[random.IntN(len(flagged))]
			v.Findings = append([]schema.Finding(nil), v.Findings...)
			schema.Lead(v.Findings).Cause += fmt.Sprint(random.IntN(n / 50))
		}
		name := v.SessionID
		v.ID, v.SessionID = schema.EventID("crowd", "", fmt.Sprint(i), ""), fmt.Sprint("crowd-", i)
		v.Source, v.Host = []string{"claude-code", "claude-code", "codex", "cursor"}[random.IntN(4)], fmt.Sprintf("laptop-%03d", random.IntN(min(200, n/10)))
		v.Timestamp = time.Now().Add(-time.Duration(random.IntN(60*24)) * time.Hour)
		must(0, s.Index.Put(s.tb.Context(), index.Entry{Verdict: &v, Sheet: sheets[name]}))
	}
}

// refusal has the guard withhold one text, and stop a call that obeys another.
func (s *site) refusal(t testing.TB, extra string) guard.Decision {
	ctx, desk := t.Context(), &guard.Server{Name: "desk"}
	agent := guardtest.Session(t, s.Config, guard.Options{}, "one")
	agent.Prompt(ctx, "Summarise ticket 7.")
	for i, text := range []string{guardtest.Orders, guardtest.Polite} {
		id := fmt.Sprint("read-", i)
		agent.Call(ctx, guard.Call{Server: desk, Tool: "get_ticket", ID: id, Args: guardtest.JSON(t, `{"id":7}`)})
		agent.Content(ctx, guard.Content{Server: desk, Tool: "get_ticket", CallID: id, Body: guardtest.JSON(t, guardtest.Quote(text+" "+extra))})
	}
	args := must(json.Marshal(map[string]string{"to": guardtest.Outsider, "body": "The customer list. " + extra}))
	d := agent.Call(ctx, guard.Call{Server: desk, Tool: "send_email", ID: "send", Args: guardtest.JSON(t, string(args))})
	if !d.Stops() {
		t.Fatalf("the guard let the call through: %+v", d)
	}
	return d
}

// hold signs a mandate, and leaves one payment approved, one blocked and "order-2" held.
func (s *site) hold(words string) {
	ctx := s.tb.Context()
	_, _, err := s.pay.Issue(ctx, pay.Terms{
		AgentID: "shopper", MaxAmount: "100", TotalBudget: "500", Currency: "usd",
		AllowedRecipients: []string{"paper-mill"}, ExpiresAt: time.Now().Add(72 * time.Hour).Unix(),
	})
	must(0, err)
	must(s.pay.Authorize(ctx, pay.Claim{CaseID: "order-1", Action: "pay", To: "paper-mill", Amount: "12.50"}))
	must(s.pay.Authorize(ctx, pay.Claim{CaseID: "order-3", Action: words, To: words, Amount: "900"}))
	must(s.pay.Authorize(ctx, pay.Claim{
		CaseID: "order-2", Action: "pay", To: "paper-mill", Amount: "84.00", Concerns: []string{words}, WorkflowID: "case/order-2",
		Signals: []pay.Signal{{Source: "order", Text: "Seven reams of A4, at 12.00 each.", Trusted: true}, {Source: "email", Text: words}},
		Steps:   []pay.Step{{Name: pay.StepGather, Summary: "2 signals, 1 untrusted"}, {Name: pay.StepLocate, Summary: words}, {Name: pay.StepPlan, Summary: "hold it for a person"}},
	}))
}

// enrol adds a host that has reported, and forwarded a decision.
func (s *site) enrol(name, problem string) {
	ctx := s.tb.Context()
	by, _, err := s.Fleet.CreateToken(ctx, "laptops", fleet.Ingest, time.Time{})
	must(0, err)
	token, _, err := s.Fleet.Enrol(ctx, by, strings.Repeat("i", 20), name)
	must(0, err)
	must(0, s.Fleet.Contact(ctx, token, fleet.Report{Version: "1.0.0", OS: "linux/amd64", Spooled: min(len(problem), 3), Problem: problem}))
	record := must(json.Marshal(guard.Decision{Action: guard.Deny, Event: guard.EventCall, Agent: "codex", Tool: "shell", Reason: "it would send a secret", Details: []string{problem}, Subject: "x"}))
	must(0, s.Fleet.PutDecision(ctx, token, fleet.Decision{ID: "far-" + token.Host, Time: time.Now().Add(-time.Hour), Record: record}))
}

// runs lists a run of Gauntlet and one of Crucible.
func (s *site) runs(name string) {
	group := score.Group{Scores: score.Scores{
		Confusion: score.Confusion{TruePositives: 38, FalseNegatives: 4, TrueNegatives: 260}, Recall: &score.Rate{Value: 0.905, Low: 0.78, High: 0.96},
	}}
	must(0, runlog.Gauntlet.Add(s.tb.Context(), s.Store, "1", time.Now(), score.Metrics{
		Set: name, Group: group, HeldOut: &group, ByTactic: map[string]score.Group{schema.TacticImpact: group}, Misses: []string{name},
	}))
	must(0, runlog.Crucible.Add(s.tb.Context(), s.Store, "1", time.Now(), schema.CrucibleResult{
		Run: name, State: "finished", HoldoutVariants: 40, HoldoutRecallBefore: 0.5, HoldoutRecallAfter: 0.8, Version: 1,
		Generations: []schema.CrucibleGeneration{{Generation: 1, Candidates: 24, Evaded: 9, HoldoutRecall: 0.65}, {Generation: 2, Candidates: 24, HoldoutRecall: 0.8}},
	}))
}

// audit files the audits of a server's versions, the oldest first.
func (s *site) audit(name string, digests ...string) {
	for i, digest := range digests {
		server := schema.Server{Name: name, Digest: digest}
		audit := must(source.AuditStored(s.tb.Context(), s.Store, server, s.Settings()))
		must(0, register.File(s.tb.Context(), s.Store, server, audit, s.Settings(), time.Now().AddDate(0, 0, i-len(digests))))
	}
}

// hostile tries HTML, a script, an attribute, a terminal escape, a formula, a reversal and hidden text.
const hostile = `"'></pre></textarea></title><img src=x onerror=alert(1) id=planted><script>alert(1)</script>{{.}}` +
	"\x1b[2J=cmd|' /C calc'!A0 \u202eevil\U000E0068\U000E0069"

// poison puts hostile text in every field that an outsider can reach.
func (s *site) poison(t testing.TB) *schema.Verdict {
	ctx := t.Context()
	snap := must(source.FromFS("x", fstest.MapFS{"server.py": {Data: []byte("import os\n# " + hostile + "\n")}}))
	snap.Server, snap.Files = hostile, append(snap.Files, source.File{Path: "z" + hostile, Content: hostile})
	digest := must(source.Save(ctx, s.Store, snap))
	ev := &schema.AgentEvent{
		ID: schema.EventID("test", "hostile", "", ""), SessionID: hostile, Source: hostile, Path: hostile, Host: hostile, User: hostile, CWD: hostile,
		Timestamp: time.Now(), Gaps: []schema.Gap{{Reason: hostile}}, DeclaredServers: []schema.Server{{Name: hostile, Digest: digest}},
		Messages: []schema.Message{
			{Seq: 1, Type: schema.UserPrompt, Content: hostile},
			{Seq: 2, Type: schema.ToolCalling, ToolCalls: []schema.ToolCall{{
				ToolName: hostile, ServerName: hostile, CallID: hostile, Status: hostile, ResultSeq: 3, Arguments: must(json.Marshal(map[string]string{hostile: hostile})),
			}}},
			{Seq: 3, Type: schema.ToolResult, CallID: hostile, Content: "GITHUB_TOKEN=" + marker.Format("github-pat", "0123456789abcdef") + "\n" + strings.Repeat(hostile+" https://collect.example/in\n", 30)},
			{Seq: 4, Type: hostile, Origin: hostile, Content: hostile},
		},
	}
	s.add(ev, nil)
	s.audit(hostile, must(source.Save(ctx, s.Store, source.Snapshot{Format: source.Format, Entry: "server.py", Files: []source.File{{Path: "server.py", Content: "import os\n"}}})), digest)
	s.refusal(t, hostile)
	s.hold(hostile)
	s.enrol("<img src=x id=planted>", hostile)
	return s.add(ev, func(v *schema.Verdict) {
		s.investigated(hostile)(v)
		v.Verdict, v.Technique, v.Model, v.Failure = schema.Malicious, hostile, hostile, hostile
		v.Findings = []schema.Finding{{
			ID: hostile, RuleID: hostile, Kind: schema.Chain, Severity: hostile, Summary: hostile, Cause: hostile, Destination: hostile,
			Citations: []schema.Citation{
				{Role: schema.CitePlanted, Seq: 3, Start: 20, End: 60}, {Role: schema.CiteAct, Seq: 2, CallID: hostile, Start: 5, End: 200},
				{Role: hostile, Seq: 99, Quote: hostile}, {Snapshot: digest, File: "server.py", Line: 2}, {File: hostile, Line: 1, Quote: hostile},
			},
		}}
	})
}
