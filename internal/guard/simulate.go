package guard

import (
	"slices"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/evidence"
	"github.com/aidr/aidr/internal/guard/policy"
	"github.com/aidr/aidr/internal/guard/wire"
	"github.com/aidr/aidr/internal/safetext"
	"github.com/aidr/aidr/schema"
)

// Simulator says what the guard would have done to past sessions. It writes nothing,
// and leaves out what depends on the moment: rates, grants, pins and mandates.
type Simulator struct {
	// NoPrompts gives the proxy's view, in which the user's words are never seen.
	NoPrompts bool

	rules  judge
	policy *policy.Policy
	own    ownFiles
}

// Simulation is what would have become of one thread.
type Simulation struct {
	Calls int `json:"calls"`
	// Steps are the objections, in order. The thread goes on as it really did after each.
	Steps []SimulatedStep `json:"decisions"`
}

// SimulatedStep is a decision on one message.
type SimulatedStep struct {
	Seq int `json:"seq"`
	Decision
}

// NewSimulator uses the policy at policyPath, or the configured one if that is empty.
func NewSimulator(cfg *config.Config, policyPath string) (*Simulator, error) {
	p, err := LoadPolicy(cfg, policyPath)
	if err != nil {
		return nil, err
	}
	rules, err := newJudge(cfg, func() *policy.Policy { return p })
	return &Simulator{rules: rules, policy: p, own: newOwnFiles(cfg, PolicyPath(cfg))}, err
}

// simulation is one thread's run.
type simulation struct {
	*Simulator
	Simulation
	ev     *schema.AgentEvent
	thread evidence.Thread
	engine *evidence.Engine
	calls  map[string]schema.ToolCall
}

// Run simulates a redacted thread. A hook sees a subagent as part of its session,
// so ancestors, root first, supply what came before. It is safe for concurrent use.
func (s *Simulator) Run(ev *schema.AgentEvent, ancestors []*schema.AgentEvent) Simulation {
	r := &simulation{Simulator: s, ev: ev, thread: evidence.Thread{User: ev.User, CWD: ev.CWD}, calls: map[string]schema.ToolCall{}}
	r.engine, r.Steps = evidence.New(r.thread, s.rules.engine), []SimulatedStep{}
	for i, parent := range ancestors {
		child := append(slices.Clone(ancestors[i+1:]), ev)[0]
		for _, m := range parent.Messages {
			if (child.ParentSeq > 0 && m.Seq > child.ParentSeq) || (child.ParentSeq == 0 && m.Timestamp.After(child.Timestamp)) {
				break
			}
			r.feed(m)
		}
	}
	for _, m := range ev.Messages {
		if m.Type == schema.ToolResult && r.calls[m.CallID].Status != schema.CallDenied { // the agent wrote that one itself
			r.result(m)
		}
		for _, call := range m.ToolCalls {
			r.call(m, call)
		}
		r.feed(m)
	}
	return r.Simulation
}

// feed gives the engine only what a live guard gets: no system text, replies or reasoning.
func (r *simulation) feed(m schema.Message) {
	m.Seq = 0
	switch {
	case len(m.ToolCalls) > 0:
		m.Content = ""
		r.engine.Feed(m)
	case m.Type == schema.ToolResult, m.Type == schema.UserPrompt && !r.NoPrompts:
		r.engine.Feed(m)
	}
}

func (r *simulation) call(m schema.Message, call schema.ToolCall) {
	r.Calls++
	r.calls[call.CallID] = call
	c := Call{Tool: call.ToolName}
	if c.Args, _ = wire.Parse(call.Arguments); call.ServerName != "" { // arguments that are no JSON match no pattern
		c.Server = &Server{Name: call.ServerName}
	}
	ruling, a := r.policy.Rule(call.ServerName, call.ToolName, c.Args), evidence.Describe(call)
	grounds := slices.Concat(policyGrounds(ruling, false), r.own.grounds(c, &a, r.ev.CWD))
	d := r.decision(EventCall, m, call)
	if r.rules.needsHistory(&a, ruling) {
		call.Status, call.ResultSeq = "", 0 // not known before the call
		a, findings := r.engine.Check(call)
		more, kept := r.rules.evidenceGrounds(r.policy, ruling, r.thread, &a, findings)
		grounds, d.Findings = append(grounds, more...), kept
	}
	if d.object(grounds); d.Objects() {
		d.Effects, d.Arguments = a.Effects.Names(), safetext.Clip(string(call.Arguments), maxArguments)
		r.Steps = append(r.Steps, SimulatedStep{m.Seq, d})
	}
}

func (r *simulation) result(m schema.Message) {
	d := r.decision(EventContent, m, r.calls[m.CallID])
	report := CheckText(r.policy, m.Content)
	for _, f := range r.rules.orders(r.policy, r.thread, d.Server, report.Text, report.Hits) {
		d.Findings = append(d.Findings, clipped(f))
	}
	if len(d.Findings) > 0 {
		d.withhold(d.Findings[:min(len(d.Findings), maxFindings)])
		r.Steps = append(r.Steps, SimulatedStep{m.Seq, d})
	}
}

func (r *simulation) decision(event Event, m schema.Message, call schema.ToolCall) Decision {
	return Decision{
		Format: Format, Time: m.Timestamp, Event: event, Action: Allow, Agent: r.ev.Source, Session: r.ev.SessionID,
		Project: r.ev.CWD, Server: call.ServerName, Tool: call.ToolName, CallID: call.CallID,
	}
}
