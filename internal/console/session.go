package console

import (
	"context"
	"errors"
	"math"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"go.uber.org/zap"
	"gopkg.in/yaml.v3"

	"github.com/aidr/aidr/internal/console/temporalui"
	"github.com/aidr/aidr/internal/htmlreport/proof"
	"github.com/aidr/aidr/internal/index"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/internal/story"
	"github.com/aidr/aidr/lenses"
	"github.com/aidr/aidr/schema"
)

const (
	mostFindings = 40
	mostThreads  = 50
)

type sessionPage struct {
	*schema.Verdict
	// Latest is the number of the newest revision, which is the one to rule on.
	Latest    int
	Proof     []proof.Finding
	Unshown   int
	Guidance  lenses.Technique
	Allowance string
	// Lost reports that the transcript is gone or damaged.
	Lost       bool
	Transcript transcript
	Steps      []stepRow
	Revisions  revisions
	Subagents  []schema.Verdict
	History    string
	// Alike counts the other sessions that wait for a ruling for the same cause.
	Alike int
	Cause string
	Queue place
}

// place is where a session stands in the queue that it was opened from.
type place struct {
	Opened              bool
	Query, URL          string
	Previous, Following string
}

// Allowable reports whether there is a finding for an allowance to cover.
func (p sessionPage) Allowable() bool {
	return slices.ContainsFunc(p.Findings, func(f schema.Finding) bool { return f.Kind != schema.Note })
}

// Explains reports whether the explanation says more than the first finding does.
func (p sessionPage) Explains() bool {
	return len(p.Proof) == 0 || !strings.HasPrefix(p.Explanation, p.Proof[0].Summary) || p.Method != schema.ByEvidence
}

func (c *console) session(r *request) (http.Handler, error) {
	ctx, params := r.Context(), r.params()
	number, against := params.Int("revision", 0, 0, math.MaxInt32), params.Int("against", 0, 0, math.MaxInt32)
	spot := spot{at: params.Int("at", 0, 0, math.MaxInt32), page: params.Int("page", 0, 0, math.MaxInt32), find: params.String("find")}
	from := params.String("from")
	if err := params.Err(); err != nil {
		return nil, err
	}
	latest, err := c.Index.Find(ctx, r.PathValue("id"))
	if err != nil { // a name that fits several sessions is no one's id
		latest, err = c.Index.Get(ctx, r.PathValue("id"))
	}
	if err != nil {
		return nil, err
	}
	p := sessionPage{Verdict: latest, Latest: latest.Revision, Cause: index.Cause(latest)}
	if p.Verdict, p.Revisions, err = c.revisions(ctx, latest, number, against); err != nil {
		return nil, err
	}
	told, err := story.Load(ctx, c.Store, p.Verdict)
	if errors.Is(err, store.ErrNotFound) || errors.Is(err, store.ErrUnreadable) {
		told, p.Lost = &story.Story{Verdict: p.Verdict, Event: &schema.AgentEvent{ID: p.ID}}, true
	} else if err != nil {
		return nil, err
	}
	c.audit(r, "transcript read", zap.String("WorkflowID", schema.SessionWorkflowID(p.ID)))
	p.Proof = linked(proof.Findings(ctx, &proof.Sources{Store: c.Store}, told, mostFindings))
	p.Unshown, p.Transcript, p.Steps = len(p.Findings)-len(p.Proof), newTranscript(told, spot), c.stepRows(ctx, p.Verdict)
	p.Guidance, _ = lenses.Builtin().Technique(p.Technique)
	p.History = temporalui.History(c.Namespace, schema.SessionWorkflowID(p.ID), p.RunID)
	if p.Ruling != nil && p.Ruling.Allowance != nil {
		p.Allowance = proposal(p.Ruling.Allowance)
	}
	if err := c.surround(ctx, &p, from); err != nil {
		return nil, err
	}
	return c.page(r, "session", proof.Headline(p.Verdict), p), nil
}

func linked(findings []proof.Finding) []proof.Finding {
	for i := range findings {
		findings[i].Linked = true
	}
	return findings
}

// quotesOnly is the story of findings that have no transcript.
func quotesOnly(findings []schema.Finding) *story.Story {
	return &story.Story{Verdict: &schema.Verdict{Findings: findings}, Event: new(schema.AgentEvent)}
}

// surround adds the sessions that bear on this one.
func (c *console) surround(ctx context.Context, p *sessionPage, from string) error {
	threads, err := c.Index.List(ctx, index.Filter{SessionID: p.SessionID, Host: p.Host, Limit: mostThreads})
	if err != nil {
		return err
	}
	p.Subagents = slices.DeleteFunc(threads, func(v schema.Verdict) bool { return v.ParentID != p.ID })
	others, err := c.othersLike(ctx, p.Verdict)
	if p.Alike = len(others); err != nil {
		return err
	}
	query, opened := strings.CutPrefix(from, "queue?")
	if !opened {
		return nil
	}
	s, err := c.readSelection(query)
	if err != nil {
		return err
	}
	heads, err := c.heads(ctx, s)
	p.Queue = place{Opened: true, Query: query, URL: queueAddress(query)}
	link := func(i int) string {
		if i < 0 || i >= len(heads) {
			return ""
		}
		return address("/sessions/"+heads[i], url.Values{"from": {from}})
	}
	i := slices.Index(heads, p.ID)
	p.Queue.Previous, p.Queue.Following = link(i-1), link(i+1)
	return err
}

// proposal is an allowance as it goes in the config.
func proposal(a *schema.Allowance) string {
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	_ = encoder.Encode(map[string]map[string][]*schema.Allowance{"rules": {"allowances": {a}}}) // plain data always encodes
	return text.String()
}
