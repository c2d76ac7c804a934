package console

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"net/http"
	"slices"
	"time"

	"go.uber.org/zap"

	"github.com/aidr/aidr/internal/fleet"
	"github.com/aidr/aidr/internal/guard"
	"github.com/aidr/aidr/internal/htmlreport/proof"
	"github.com/aidr/aidr/schema"
)

const (
	decisionRows  = 50
	forwardedSpan = 7 * day
	testedRoom    = 8000
)

type guardPage struct {
	Pending   []guard.Listed
	Decisions []guard.Listed
	// Older is the cursor of the next page, or 0.
	Older       int64
	All         bool
	Forwarded   []forwarded
	PausedUntil time.Time
	Test        *textTest
}

// forwarded is a decision from another host's ledger.
type forwarded struct {
	guard.Decision
	Host string
}

type textTest struct {
	guard.TextReport
	Given  string
	Marked proof.Text
}

func (c *console) listDecisions(r *request) (_ http.Handler, err error) {
	ctx, params := r.Context(), r.params()
	query := guard.Query{All: params.Bool("all"), Before: int64(params.Int("before", 0, 0, math.MaxInt)), Limit: decisionRows + 1}
	if err := params.Err(); err != nil {
		return nil, err
	}
	p := guardPage{All: query.All, PausedUntil: guard.PausedUntil(c.Config)}
	if p.Pending, err = guard.Pending(ctx, c.Config); err != nil {
		return nil, err
	}
	if p.Decisions, err = guard.Decisions(ctx, c.Config, query); err != nil {
		return nil, err
	} else if len(p.Decisions) > decisionRows {
		p.Decisions, p.Older = p.Decisions[:decisionRows], p.Decisions[decisionRows-1].Seq
	}
	if p.Forwarded, err = c.forwarded(ctx, decisionRows); err != nil {
		return nil, err
	}
	if r.Method == http.MethodPost {
		p.Test, err = c.testText(r.field("text"))
	}
	return c.page(r, "guard", "Guard", p), err
}

func (c *console) forwarded(ctx context.Context, limit int) ([]forwarded, error) {
	sent, err := c.Fleet.Decisions(ctx, fleet.DecisionFilter{Since: time.Now().Add(-forwardedSpan), Limit: limit})
	all := make([]forwarded, len(sent))
	for i, d := range sent {
		_ = json.Unmarshal(d.Record, &all[i].Decision) // what could be read is shown
		all[i].Host, all[i].ID, all[i].Time = d.Host, d.ID, d.Time
	}
	return all, err
}

// testText keeps nothing.
func (c *console) testText(text string) (*textTest, error) {
	policy, err := guard.LoadPolicy(c.Config, "")
	if err != nil {
		return nil, badRequest("%v", err)
	}
	test := &textTest{TextReport: guard.CheckText(policy, text), Given: text}
	var spans []proof.Span
	for _, hit := range test.Hits {
		spans = append(spans, proof.Span{Start: hit.Start, End: hit.End, Role: schema.CitePlanted})
	}
	test.Marked = proof.Mark(test.Text, spans, testedRoom)
	return test, nil
}

type decisionPage struct {
	guard.Explanation
	// Host is set for another host's decision, which only that host can lift.
	Host   string
	Fields []proof.Field
	Proof  []proof.Finding
}

// Lifted reports whether a person has allowed the same thing since.
func (p decisionPage) Lifted() bool { return p.Grant != nil && p.Grant.Time.After(p.Time) }

func (c *console) decision(r *request) (http.Handler, error) {
	p, err := c.explain(r.Context(), r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	p.Fields = proof.Arguments(json.RawMessage(p.Arguments), nil, messageRoom)
	p.Proof = proof.Findings(r.Context(), new(proof.Sources), quotesOnly(p.Findings), mostFindings)
	for _, f := range p.Proof {
		p.Details = slices.DeleteFunc(p.Details, func(detail string) bool { return detail == f.Summary })
		for i, s := range f.Steps {
			if f.Steps[i].Seq = 0; p.Origins[s.Seq] != "" {
				f.Steps[i].What, f.Steps[i].Tool = "result of", p.Origins[s.Seq]
			}
		}
	}
	return c.page(r, "decision", p.Name(), p), nil
}

func (c *console) explain(ctx context.Context, id string) (decisionPage, error) {
	const searched = 1000
	x, err := guard.Explain(ctx, c.Config, id)
	if !errors.Is(err, guard.ErrNoDecision) {
		return decisionPage{Explanation: x}, err
	}
	sent, err := c.forwarded(ctx, searched)
	if err != nil {
		return decisionPage{}, err
	}
	if i := slices.IndexFunc(sent, func(d forwarded) bool { return d.ID == id }); i >= 0 {
		return decisionPage{Explanation: guard.Explanation{Decision: sent[i].Decision}, Host: sent[i].Host}, nil
	}
	return decisionPage{}, notFound("no such decision is in this host's ledger, or among the latest that hosts forwarded")
}

func (c *console) permit(r *request) (http.Handler, error) {
	grant, err := guard.Permit(r.Context(), c.Config, r.PathValue("id"), guard.Scope(r.field("scope")), r.Name)
	if err != nil {
		return nil, badRequest("%v", err)
	}
	c.audit(r, "permitted", zap.String("decision", grant.Decision), zap.String("scope", string(grant.Scope)))
	next := "Allowed. Ask the agent to try again."
	if grant.Scope == guard.Always {
		next = "Allowed. Reconnect the server, so that the agent lists its tools again."
	}
	return redirect("/guard/"+grant.Decision, flash{Text: next}), nil
}
