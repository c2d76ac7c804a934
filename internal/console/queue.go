package console

import (
	"cmp"
	"context"
	"errors"
	"math"
	"net/http"
	"net/url"
	"slices"

	"github.com/aidr/aidr/internal/index"
	"github.com/aidr/aidr/internal/server"
	"github.com/aidr/aidr/internal/settings"
	"github.com/aidr/aidr/lenses"
	"github.com/aidr/aidr/schema"
)

const queueRows = 50

// The views of the queue. With none named, it shows what waits for a ruling.
const (
	showRuled = "ruled"
	showAll   = "all"
)

var flagged = []schema.Outcome{schema.Malicious, schema.Suspicious, schema.Inconclusive}

// selection is what the queue's address asks for.
type selection struct {
	index.Filter
	Show string
	page int
}

// grouped reports whether repeats of one cause share a row.
func (s selection) grouped() bool { return s.Show == "" && s.Cause == "" }

// readSelection takes a query string, since forms carry that of the queue they came from.
func (c *console) readSelection(query string) (selection, error) {
	params := (&server.Request{Request: &http.Request{URL: &url.URL{RawQuery: query}}}).Params()
	s := selection{Filter: params.Filter(), Show: params.String("show"), page: params.Int("page", 1, 1, math.MaxInt32)}
	s.Cause, s.Gaps = params.String("cause"), params.Bool("gaps")
	if params.Bool("stale") {
		s.StaleAgainst = new(settings.Digests(c.Settings()))
	}
	switch s.Show {
	case "":
		if s.Unruled = true; len(s.Verdicts) == 0 {
			s.Verdicts = flagged
		}
	case showRuled:
		s.Ruled = true
	case showAll:
	default:
		return s, badRequest("the parameter show takes ruled or all")
	}
	return s, params.Err()
}

type queuePage struct {
	Show     string
	Query    url.Values
	Rows     []queueRow
	Pager    pager
	Sessions int
	Grouped  bool
	Filtered bool
	Empty    bool
	// Technique is the one chosen, of Techniques.
	Technique  string
	Techniques []lenses.Technique
}

type queueRow struct {
	*schema.Verdict
	index.Group
}

func (c *console) queue(r *request) (http.Handler, error) {
	s, err := c.readSelection(r.URL.RawQuery)
	if err != nil {
		return nil, err
	}
	// A form sends its empty fields too, and an address is for sharing.
	for _, values := range r.URL.Query() {
		if cmp.Or(values...) == "" {
			return redirect(queueAddress(r.URL.RawQuery), flash{}), nil
		}
	}
	p := queuePage{Show: s.Show, Query: r.URL.Query(), Grouped: s.grouped(), Technique: s.Technique, Techniques: lenses.Builtin().Techniques}
	if _, builtin := lenses.Builtin().Technique(s.Technique); !builtin && s.Technique != "" {
		p.Techniques = append(slices.Clone(p.Techniques), lenses.Technique{ID: s.Technique, Name: s.Technique})
	}
	p.Filtered = vary(r.URL, "show", "") != r.URL.Path
	if s.grouped() {
		err = c.groupedRows(r.Context(), s, &p)
	} else {
		err = c.flatRows(r.Context(), s, &p)
	}
	if err == nil && len(p.Rows) == 0 {
		var some []string
		some, err = c.Index.IDs(r.Context(), index.Filter{Limit: 1})
		p.Empty = len(some) == 0
	}
	return c.page(r, "queue", "Queue", p), err
}

func (c *console) groupedRows(ctx context.Context, s selection, p *queuePage) error {
	groups, err := c.Index.Groups(ctx, s.Filter)
	if err != nil {
		return err
	}
	for _, g := range groups {
		p.Sessions += g.Sessions
	}
	p.Pager = newPager(s.page, queueRows, len(groups))
	for _, g := range groups[p.Pager.From():p.Pager.To()] {
		if v, err := c.Index.Get(ctx, g.Newest); err == nil {
			p.Rows = append(p.Rows, queueRow{v, g})
		} else if !errors.Is(err, index.ErrUnknown) { // purged meanwhile
			return err
		}
	}
	return nil
}

func (c *console) flatRows(ctx context.Context, s selection, p *queuePage) (err error) {
	if p.Sessions, err = c.total(ctx, s.Filter); err != nil {
		return err
	}
	p.Pager = newPager(s.page, queueRows, p.Sessions)
	s.Limit, s.Offset = queueRows, p.Pager.From()
	verdicts, err := c.Index.List(ctx, s.Filter)
	for i := range verdicts {
		p.Rows = append(p.Rows, queueRow{&verdicts[i], index.Group{Sessions: 1, Hosts: 1}})
	}
	return err
}

func (c *console) total(ctx context.Context, f index.Filter) (sessions int, _ error) {
	counts, err := c.Index.Count(ctx, f)
	for _, n := range counts {
		sessions += n
	}
	return sessions, err
}

// heads lists the session of each of the queue's rows, on every page.
func (c *console) heads(ctx context.Context, s selection) ([]string, error) {
	if !s.grouped() {
		return c.Index.IDs(ctx, s.Filter)
	}
	groups, err := c.Index.Groups(ctx, s.Filter)
	ids := make([]string, len(groups))
	for i, g := range groups {
		ids[i] = g.Newest
	}
	return ids, err
}

// actOnQueue rules on, or re-analyses, the rows that were ticked.
func (c *console) actOnQueue(r *request) (http.Handler, error) {
	s, err := c.readSelection(r.field("queue"))
	if err != nil {
		return nil, err
	}
	action, back := r.field("action"), queueAddress(r.field("queue"))
	var ids []string
	if action == "reanalyze-all" {
		ids, err = c.Index.IDs(r.Context(), s.Filter)
	} else {
		ids, err = c.ticked(r, s)
	}
	switch {
	case err != nil:
		return nil, err
	case len(ids) == 0:
		return redirect(back, flash{Text: "No session was selected, or they have changed since. Tick at least one row.", Warn: true}), nil
	case action == "reanalyze" || action == "reanalyze-all":
		return c.reanalyze(r, ids)
	}
	feedback, err := c.feedback(r, action)
	if err != nil {
		return nil, err
	}
	said, err := c.ruleOnAll(r, ids, feedback)
	return redirect(back, said), err
}

func (c *console) ticked(r *request, s selection) ([]string, error) {
	var ids []string
	for _, id := range r.PostForm["id"] {
		v, err := c.Index.Get(r.Context(), id)
		if err != nil {
			return nil, err
		}
		members := []string{id}
		if s.grouped() {
			if members, err = c.sameCause(r.Context(), v, s.Filter); err != nil {
				return nil, err
			}
		}
		ids = append(ids, members...)
	}
	slices.Sort(ids)
	return slices.Compact(ids), nil
}

// sameCause lists the sessions that f picks and that share v's row, v among them.
func (c *console) sameCause(ctx context.Context, v *schema.Verdict, f index.Filter) ([]string, error) {
	if f.Cause, f.Verdicts = index.Cause(v), []schema.Outcome{v.Verdict}; f.Cause == "" {
		return []string{v.ID}, nil
	}
	return c.Index.IDs(ctx, f)
}

func queueAddress(query string) string {
	values, _ := url.ParseQuery(query) // readSelection has refused a bad one
	return address("/queue", values)
}
