package guard

import (
	"context"
	"fmt"
	"slices"

	"github.com/aidr/aidr/internal/evidence"
	"github.com/aidr/aidr/internal/evidence/act"
	"github.com/aidr/aidr/internal/guard/policy"
	"github.com/aidr/aidr/internal/guard/wire"
	"github.com/aidr/aidr/internal/safetext"
	"github.com/aidr/aidr/schema"
)

const maxArguments = 2000

// Call is a tool call that has not run yet.
type Call struct {
	// Server is nil for a built-in tool.
	Server *Server
	Tool   string
	// ID ties the call to its result.
	ID   string
	Args *wire.Value
	// Lookup marks a read of a resource or prompt, which needs no entry in the policy.
	Lookup bool
	// AgentAsks says that after an Ask the agent runs the call on the user's yes,
	// without coming back to the guard.
	AgentAsks bool
}

func (c Call) toolCall() schema.ToolCall {
	args := c.Args.Bytes()
	if args == nil {
		args = []byte("{}")
	}
	return schema.ToolCall{ServerName: c.Server.name(), ToolName: c.Tool, CallID: c.ID, Arguments: args}
}

// identity is the same for a call and its exact repeat. Agents write a new caption
// for a shell command each time, which is no part of what it does.
func (c Call) identity() string {
	if c.Server == nil && c.Args.Get("command") != nil {
		return string(c.Args.Canonical("description", "timeout"))
	}
	return string(c.Args.Canonical())
}

// hearing is one call on its way to a decision.
type hearing struct {
	*Session
	Call
	policy  *policy.Policy
	ruling  policy.Ruling
	act     evidence.Act
	d       Decision
	grounds []ground
	// heard is every ground, also those that a person has lifted.
	heard []ground
	// voucher is set if the agent's hook has judged this call already.
	voucher *voucher
}

// Call decides a call, and records it. A refusal is in the ledger when Call returns.
func (s *Session) Call(ctx context.Context, c Call) Decision {
	h := &hearing{Session: s, Call: c, d: s.decision(EventCall, c.Server, c.Tool, c.ID)}
	h.act.Effects = ^h.act.Effects // until it is described, it could do anything
	if err := h.decide(ctx); err != nil {
		h.failed(err)
	}
	if h.d.Action == Ask && h.d.Payment != nil && c.AgentAsks {
		h.d.Action = Deny // the user's yes would skip the mandate
	}
	h.d.Observed = h.d.Objects() && (s.g.opts.Observe || h.d.Observed)
	h.d.AskedInAgent = h.d.Action == Ask && c.AgentAsks && !h.d.Observed
	if err := s.g.commit(ctx, &h.d); err != nil && !h.d.Objects() && h.d.Payment == nil {
		h.failed(err)
		h.d.Observed = h.d.Objects() && (s.g.opts.Observe || h.d.Observed)
	}
	h.record(ctx)
	return h.d
}

func (h *hearing) decide(ctx context.Context) (err error) {
	defer recovered(&err)
	call := h.toolCall()
	h.policy = h.g.currentPolicy()
	h.ruling = h.policy.Rule(call.ServerName, call.ToolName, h.Args)
	if h.g.broken != nil {
		h.act = evidence.Describe(call)
		h.grounds = h.ownGrounds()
		return h.g.broken
	}
	call.Arguments = h.g.redactor.JSON(call.Arguments)
	h.act = evidence.Describe(call)
	h.d.Effects = h.act.Effects.Names()
	defer func() {
		if h.d.Objects() || err != nil {
			h.d.Arguments = safetext.Clip(string(h.journal.redactJSON(call.Arguments)), maxArguments)
		}
	}()
	h.grounds = h.ownGrounds()
	if barred, err := h.barred(); barred || err != nil {
		return err
	}
	if err := h.weigh(ctx); err != nil {
		return err
	}
	authority, err := h.authority(ctx)
	if err != nil {
		return err
	}
	if err := h.traceAmount(ctx, authority); err != nil {
		return err
	}
	h.lift()
	if err := h.limitRate(ctx); err != nil {
		return err
	}
	if err := h.pay(ctx, authority); err != nil {
		return err
	}
	h.d.object(h.grounds)
	return nil
}

// ownGrounds need nothing but the call itself, so no failure lifts them.
func (h *hearing) ownGrounds() []ground {
	return slices.Concat(policyGrounds(h.ruling, h.Lookup), h.g.own.grounds(h.Call, &h.act, h.who.CWD))
}

// barred refuses a call to a quarantined server, or to a tool that was withheld.
func (h *hearing) barred() (bool, error) {
	bar, err := h.g.barOn(h.Server, h.Tool)
	if bar == nil || err != nil {
		return false, err
	}
	if (bar.Rule == RulePin && !h.policy.Pins()) || h.g.paused() {
		return false, nil
	}
	h.d.Action, h.d.Rule, h.d.Reason, h.d.Details, h.d.Subject = Deny, bar.Rule, bar.Reason, bar.Details, bar.Subject
	h.d.Barred = true
	return true, nil
}

// weigh adds the grounds that come from what the session has seen.
func (h *hearing) weigh(ctx context.Context) error {
	needed := h.g.rules.needsHistory(&h.act, h.ruling)
	if (needed || len(h.grounds) > 0) && !h.g.opts.Hook {
		h.voucher = h.g.takeVoucher(h.Call)
		h.grounds = slices.DeleteFunc(h.grounds, h.voucher.covers)
	}
	if !needed || (h.voucher != nil && h.voucher.Stakes == h.ruling.Stakes) {
		return nil
	}
	a, findings, err := h.check(ctx, h.toolCall())
	if err != nil {
		return err
	}
	h.act = a
	grounds, kept := h.g.rules.evidenceGrounds(h.policy, h.ruling, h.thread(), &a, findings)
	h.grounds, h.d.Findings = append(h.grounds, grounds...), kept
	return nil
}

// lift sets the grounds aside if a person permitted this call, or paused the guard.
func (h *hearing) lift() {
	if len(h.grounds) == 0 {
		return
	}
	h.d.Subject, h.heard = h.callSubject(), append(h.heard, h.grounds...)
	if by, ok := h.g.useGrant(h.d.Subject, h.who); ok {
		h.grounds, h.d.PermittedBy, h.d.Subject, h.d.Findings = nil, by, "", nil
		return
	}
	h.d.Observed = h.pausable()
}

// pausable reports whether a pause lifts the grounds. One that the agent could extend
// would have no end.
func (h *hearing) pausable() bool {
	return !slices.ContainsFunc(h.grounds, func(g ground) bool { return g.rule == RuleSelf }) && h.g.paused()
}

func (h *hearing) callSubject() string {
	return h.g.subject("call", h.Server.name(), h.Tool, h.identity())
}

// limitRate counts the call, unless it is refused anyway.
func (h *hearing) limitRate(ctx context.Context) error {
	if h.ruling.PerMinute < 0 || len(h.grounds) > 0 || h.d.PermittedBy != "" {
		return nil
	}
	admitted, err := h.admit(ctx, h.d.Name(), h.ruling.PerMinute)
	if err == nil && !admitted {
		reason := fmt.Sprintf("the policy's rate limit for this tool is %d a minute", h.ruling.PerMinute)
		h.grounds = []ground{{action: Deny, rule: RuleRate, reason: reason}}
		h.lift()
	}
	return err
}

// failed decides a call that could not be checked in full.
func (h *hearing) failed(err error) {
	h.g.warn(err)
	if highStakes(&h.act, h.ruling) {
		why := err.Error()
		if h.g.broken == nil {
			why = h.g.redactor.Text(why)
		}
		h.grounds = append(h.grounds, ground{action: Deny, rule: RuleFailure,
			reason: "the guard has failed (" + why + "), so it refuses high-stakes calls until that is repaired; 'aidr doctor' checks the set-up"})
		pays := h.ruling.Pays() || h.act.Effects.Has(act.Pay)
		h.d.Subject, h.d.Observed = "", !pays && h.pausable()
	}
	h.d.object(h.grounds)
}

// record adds the call to the session, with its refusal as its result.
func (h *hearing) record(ctx context.Context) {
	call := h.toolCall()
	line := LineCall{ID: call.CallID, Name: call.Name(), Server: call.ServerName, Args: call.Arguments}
	mayRun := !h.d.Stops() || h.d.AskedInAgent
	if !mayRun {
		line.Status = schema.CallDenied
		h.add(ctx, Line{Type: LineAssistant, ToolCalls: []LineCall{line}},
			Line{Type: LineResult, CallID: call.CallID, Status: schema.CallDenied, Output: "Refused by aidr guard, decision " + h.d.ID + "."})
		return
	}
	h.add(ctx, Line{Type: LineAssistant, ToolCalls: []LineCall{line}})
	judged := h.d.Action == Ask || h.d.PermittedBy != "" || h.g.rules.needsHistory(&h.act, h.ruling)
	if h.g.opts.Hook && h.g.broken == nil && h.Server != nil && judged && !h.g.opts.Observe {
		h.g.warn(h.vouch())
	}
}
