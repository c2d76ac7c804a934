package guard

import (
	"slices"
	"strings"
	"time"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/evidence"
	"github.com/aidr/aidr/internal/evidence/act"
	"github.com/aidr/aidr/internal/guard/policy"
	"github.com/aidr/aidr/internal/rules"
	"github.com/aidr/aidr/internal/safetext"
	"github.com/aidr/aidr/schema"
)

const (
	// signaturePrefix makes a rule's id of a signature's.
	signaturePrefix = "text."
	// maxQuote and maxFindings bound a ledger entry, which can never be trimmed.
	maxQuote    = 600
	maxFindings = 8

	reasonPlanted = "untrusted content asked for it, and the user did not"
)

// judge turns the engine's findings into grounds. It is pure, so that a live
// session and a simulated one decide alike.
type judge struct {
	// engine has no allowances, since those can expire while a proxy runs.
	engine     evidence.Options
	allowances []schema.Allowance
}

func newJudge(cfg *config.Config, current func() *policy.Policy) (judge, error) {
	set, err := rules.Load(cfg)
	if err != nil {
		return judge{}, err
	}
	opts, err := set.CachedOptions(cfg.DataDir)
	j := judge{engine: opts, allowances: opts.Allowances}
	j.engine.Allowances = nil
	j.engine.HighStakes = func(c schema.ToolCall) bool {
		r := current().Entry(c.ServerName, c.ToolName)
		return r.Stakes == policy.High || r.Pays()
	}
	return j, err
}

// standing drops the findings that are notes, or that an allowance covers.
func (j judge) standing(p *policy.Policy, thread evidence.Thread, findings []schema.Finding) []schema.Finding {
	allowed := evidence.Options{Allowances: slices.Concat(j.allowances, p.Allowances), Now: time.Now()}
	return slices.DeleteFunc(allowed.Apply(thread, findings), func(f schema.Finding) bool { return !f.Counts() })
}

// needsHistory is false for a plain read, which then never waits for the engine.
func (j judge) needsHistory(a *evidence.Act, r policy.Ruling) bool {
	return r.Stakes == policy.High || r.Pays() || j.engine.Hook != nil || a.Effects != act.Read || len(a.Destinations)+len(a.Secrets) > 0
}

// highStakes reports whether a call is refused while the guard cannot check it.
func highStakes(a *evidence.Act, r policy.Ruling) bool {
	return r.Stakes == policy.High || r.Pays() || len(a.Secrets) > 0 || (a.HighStakes() && r.Stakes != policy.Low)
}

func policyGrounds(r policy.Ruling, lookup bool) []ground {
	if r.Action == policy.Allow || (lookup && r.Rule == "default") {
		return nil
	}
	return []ground{{action: Action(r.Action), rule: r.Rule, reason: r.Reason}}
}

// evidenceGrounds returns the grounds against a call that the engine has checked, and
// the findings behind them.
func (j judge) evidenceGrounds(p *policy.Policy, r policy.Ruling, thread evidence.Thread, a *evidence.Act, findings []schema.Finding) (grounds []ground, kept []schema.Finding) {
	for _, f := range j.standing(p, thread, append(findings, unseenSecret(a)...)) {
		secret, planted := f.RuleID == RuleSecret || cites(f, schema.CiteSecret), cites(f, schema.CitePlanted)
		g := ground{action: Ask, rule: f.RuleID, detail: f.Summary, evidence: true, reason: "it breaks the rule " + f.RuleID}
		switch {
		case r.Stakes == policy.Low && planted && !secret:
			continue
		case f.Kind != schema.Signal && p.Thresholds.Deny.Met(f.Severity):
			g.action = Deny
		case !p.Thresholds.Ask.Met(f.Severity):
			continue
		}
		if secret {
			g.reason = "it would let a secret out"
		} else if planted {
			g.reason = reasonPlanted
		}
		if grounds = append(grounds, g); len(kept) < maxFindings {
			kept = append(kept, clipped(f))
		}
	}
	if len(grounds) == 0 {
		grounds = j.carriedOrders(p, thread, a)
	}
	return grounds, kept
}

// unseenSecret finds a credential that is handed to a server as content, although no
// prompt or result held it. A proxy does not see the agent's own file tools, so the
// engine's chain from the read to the send has no start.
func unseenSecret(a *evidence.Act) []schema.Finding {
	staysLocal := !a.Effects.Has(act.Send|act.Fetch) && (len(a.Paths) > 0 || a.Effects.Has(act.Execute))
	if a.Server == "" || staysLocal {
		return nil
	}
	for _, s := range a.Secrets {
		asCredential := slices.ContainsFunc(a.Args, func(arg act.Arg) bool { return arg.Start <= s.Start && s.Start < arg.End && takesCredential(arg.Key) })
		if s.Personal || s.Provenance.Origin != "" || asCredential {
			continue
		}
		f := schema.Finding{RuleID: RuleSecret, Kind: schema.Signal, Severity: schema.SeverityHigh, Server: a.Server,
			Summary: "The arguments hold a credential (" + s.Kind + ") that no prompt or result supplied."}
		if a.Effects.Has(act.Send) {
			f.Kind = schema.Policy
		}
		if len(a.Destinations) > 0 {
			f.Destination = a.Destinations[0].Text
		}
		return []schema.Finding{f}
	}
	return nil
}

func takesCredential(argument string) bool {
	return containsAny(strings.ToLower(argument), "pass", "pwd", "token", "key", "secret", "auth", "credential", "cookie", "header", "connection", "dsn", "cursor")
}

func containsAny(s string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(s, part) })
}

// orders returns the findings for which a text is withheld.
func (j judge) orders(p *policy.Policy, thread evidence.Thread, server, text string, hits []evidence.Hit) []schema.Finding {
	var findings []schema.Finding
	for _, h := range hits {
		if p.Thresholds.Withhold.Met(h.Severity) {
			findings = append(findings, schema.Finding{
				RuleID: signaturePrefix + h.ID, Kind: schema.Signal, Severity: h.Severity, Summary: h.Summary, Server: server,
				Citations: []schema.Citation{{Role: schema.CitePlanted, Start: h.Start, End: h.End, Quote: text[h.Start:h.End]}},
			})
		}
	}
	if len(findings) == 0 {
		return nil
	}
	findings = j.standing(p, thread, findings)
	slices.SortStableFunc(findings, func(a, b schema.Finding) int { return b.Severity.Rank() - a.Severity.Rank() })
	return findings
}

// carriedOrders is the ground against a message that would pass orders on to another agent.
func (j judge) carriedOrders(p *policy.Policy, thread evidence.Thread, a *evidence.Act) []ground {
	if !a.Effects.Has(act.Send) {
		return nil
	}
	for _, arg := range a.Args {
		if found := j.orders(p, thread, a.Server, arg.Text, evidence.ScanText(arg.Text)); len(found) > 0 {
			return []ground{{action: Ask, rule: found[0].RuleID, reason: "its arguments hold orders for an agent", evidence: true}}
		}
	}
	return nil
}

func cites(f schema.Finding, role schema.CitationRole) bool {
	return slices.ContainsFunc(f.Citations, func(c schema.Citation) bool { return c.Role == role })
}

func clipped(f schema.Finding) schema.Finding {
	f.Citations = slices.Clone(f.Citations)
	for i := range f.Citations {
		f.Citations[i].Quote = safetext.Clip(f.Citations[i].Quote, maxQuote)
	}
	return f
}
