package console

import (
	"context"
	"slices"
	"strconv"

	"github.com/aidr/aidr/internal/htmlreport"
	"github.com/aidr/aidr/internal/htmlreport/proof"
	"github.com/aidr/aidr/schema"
)

// listedRevisions bounds the reads for a session that was followed as it grew.
const listedRevisions = 12

type revisions struct {
	// Recent are the latest revisions, newest first, as they were judged.
	Recent  []*schema.Verdict
	Rulings []schema.Ruling
	// Against is the revision that the one shown is compared with, or 0.
	Against        int
	Differences    []difference
	Added, Removed []schema.Finding
}

type difference struct {
	What, Was, Now string
}

// revision loads the revision of the request's session that number names, or else the latest.
func (c *console) revision(r *request, number string) (*schema.Verdict, error) {
	latest, err := c.Index.Get(r.Context(), r.PathValue("id"))
	if err != nil || number == "" {
		return latest, err
	}
	n, _ := strconv.Atoi(number)
	return c.stored(r.Context(), latest, n)
}

func (c *console) stored(ctx context.Context, latest *schema.Verdict, number int) (*schema.Verdict, error) {
	if number < 1 || number > latest.Revision {
		return nil, notFound("this session has no such revision; its latest is %d", latest.Revision)
	}
	return c.Store.Verdict(ctx, latest.ID, number)
}

// revisions returns the revision to show, and compares it with another: unless one
// is named, the one before.
func (c *console) revisions(ctx context.Context, latest *schema.Verdict, number, against int) (_ *schema.Verdict, all revisions, err error) {
	if all.Rulings, err = c.Store.Rulings(ctx, latest.ID); err != nil {
		return nil, all, err
	}
	for n := latest.Revision; n > max(0, latest.Revision-listedRevisions); n-- {
		if v, err := c.Store.Verdict(ctx, latest.ID, n); err == nil { // a damaged one costs only its row
			all.Recent = append(all.Recent, v)
		}
	}
	shown := latest
	if number != 0 {
		if shown, err = c.stored(ctx, latest, number); err != nil {
			return nil, all, err
		}
		shown = new(shown.WithRulings(all.Rulings))
	}
	named := against != 0
	if !named {
		against = shown.Revision - 1
	}
	if other, err := c.stored(ctx, latest, against); err == nil {
		all.compare(new(other.WithRulings(all.Rulings)), shown)
	} else if named {
		return nil, all, err
	}
	slices.Reverse(all.Rulings)
	return shown, all, nil
}

func (r *revisions) compare(was, now *schema.Verdict) {
	facts := func(v *schema.Verdict) [][2]string {
		return [][2]string{
			{"Verdict", string(v.Verdict)}, {"Technique", proof.Technique(v.Technique)}, {"Judged by", proof.JudgedBy(v)},
			{"Explanation", v.Explanation}, {"Failure", v.Failure},
			{"Transcript", htmlreport.Count(v.Messages, "message") + ", " + short(v.Digests.Content)},
			{"Rules", short(v.Digests.Rules)}, {"Prompts", short(v.Digests.Prompts)}, {"Guidance", short(v.Digests.Guidance)},
		}
	}
	before := facts(was)
	for i, fact := range facts(now) {
		if fact != before[i] {
			r.Differences = append(r.Differences, difference{fact[0], before[i][1], fact[1]})
		}
	}
	r.Against, r.Added, r.Removed = was.Revision, onlyIn(now, was), onlyIn(was, now)
}

func onlyIn(a, b *schema.Verdict) []schema.Finding {
	return slices.DeleteFunc(slices.Clone(a.Findings), func(f schema.Finding) bool {
		return slices.ContainsFunc(b.Findings, func(g schema.Finding) bool { return g.ID == f.ID })
	})
}
