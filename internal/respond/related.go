package respond

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/aidr/aidr/internal/index"
	"github.com/aidr/aidr/internal/indicator"
	"github.com/aidr/aidr/schema"
)

// mostRelated bounds the sessions that are listed for shared text, and for shared values.
const mostRelated = 200

// Related is another session that met the same planted text, destination, server or secret.
type Related struct {
	ID        string         `json:"id"`
	Verdict   schema.Outcome `json:"verdict"`
	Host      string         `json:"host"`
	User      string         `json:"user"`
	Timestamp time.Time      `json:"timestamp"`
	Shares    []Share        `json:"shares"`
}

// Share is one thing that two sessions have in common.
type Share struct {
	// Kind is Text for the planted text, which has no Value.
	Kind  indicator.Kind `json:"kind"`
	Value string         `json:"value,omitempty"`
	Acted bool           `json:"acted"`
}

func (im *Impact) relate(ctx context.Context, x *index.Index, threads family) error {
	im.Related = []Related{}
	add := func(r Related, share Share) {
		i := slices.IndexFunc(im.Related, func(old Related) bool { return old.ID == r.ID })
		if i < 0 && threads.find(r.ID) == nil {
			i, im.Related = len(im.Related), append(im.Related, r)
		}
		if i >= 0 && !slices.Contains(im.Related[i].Shares, share) {
			im.Related[i].Shares = append(im.Related[i].Shares, share)
		}
	}
	var findings []schema.Finding
	for _, t := range threads {
		findings = append(findings, t.findings...)
	}
	more := false
	for _, cause := range index.PlantedCauses(&schema.Verdict{Findings: findings}) {
		others, err := x.Planted(ctx, cause, mostRelated)
		if err != nil {
			return err
		}
		more = more || len(others) == mostRelated
		for _, v := range others {
			obeyed := slices.ContainsFunc(v.Findings, func(f schema.Finding) bool { return f.Cause == cause && f.Kind == schema.Chain })
			add(Related{ID: v.ID, Verdict: v.Verdict, Host: v.Host, User: v.User, Timestamp: v.Timestamp}, Share{Kind: Text, Acted: obeyed})
		}
	}
	hunted, err := Hunt(ctx, x, im.needles(findings), index.Filter{Limit: mostRelated})
	for _, h := range hunted.Hits {
		add(Related{ID: h.ID, Verdict: h.Verdict, Host: h.Host, User: h.User, Timestamp: h.Timestamp}, Share{h.Kind, h.Value, h.Acted})
	}
	if more || hunted.More {
		im.Gaps = append(im.Gaps, fmt.Sprintf("More than %d sessions are related; 'aidr hunt' lists all that met a value.", mostRelated))
	}
	slices.SortStableFunc(im.Related, func(a, b Related) int { return b.Verdict.Rank() - a.Verdict.Rank() })
	return err
}

// needles are the attacker's destinations and servers, and the secrets that were exposed.
func (im *Impact) needles(findings []schema.Finding) []*indicator.Needle {
	var needles []*indicator.Needle
	destination := func(party string) {
		// A bare name, such as a channel's, would match programs and folders.
		if n, err := indicator.Parse(party); err == nil && strings.ContainsAny(party, ".:0123456789") {
			needles = append(needles, n)
		}
	}
	for _, f := range findings {
		if destination(f.Destination); blamesServer(f) {
			needles = append(needles, indicator.OfKind(indicator.Server, f.Server))
		}
	}
	for _, e := range im.Secrets {
		needles = append(needles, indicator.OfKind(indicator.Secret, e.Fingerprint))
		for _, party := range e.Destinations {
			destination(party)
		}
	}
	return needles
}
