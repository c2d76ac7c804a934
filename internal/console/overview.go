package console

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/aidr/aidr/internal/fleet"
	"github.com/aidr/aidr/internal/guard"
	"github.com/aidr/aidr/internal/htmlreport"
	"github.com/aidr/aidr/internal/htmlreport/proof"
	"github.com/aidr/aidr/internal/index"
	"github.com/aidr/aidr/internal/settings"
	"github.com/aidr/aidr/schema"
)

const (
	breakdownRows = 7
	longestSpan   = 3650
)

// tally counts sessions by verdict.
type tally struct {
	Malicious, Suspicious, Inconclusive, Benign int
}

func (t *tally) add(o schema.Outcome, n int) {
	switch o {
	case schema.Malicious:
		t.Malicious += n
	case schema.Suspicious:
		t.Suspicious += n
	case schema.Benign:
		t.Benign += n
	default:
		t.Inconclusive += n
	}
}

func (t tally) Flagged() int { return t.Malicious + t.Suspicious + t.Inconclusive }
func (t tally) Total() int   { return t.Flagged() + t.Benign }

// tallies are tallies by a name, such as an agent's.
type tallies map[string]tally

func (ts tallies) add(name string, o schema.Outcome, n int) {
	t := ts[name]
	t.add(o, n)
	ts[name] = t
}

func (ts tallies) worstFirst() []string {
	return slices.SortedFunc(maps.Keys(ts), func(x, y string) int {
		a, b := ts[x], ts[y]
		return cmp.Or(b.Malicious-a.Malicious, b.Flagged()-a.Flagged(), b.Benign-a.Benign, cmp.Compare(x, y))
	})
}

type overviewPage struct {
	tally
	Days             int
	Since            string
	Open             int
	Holds, Approvals int
	Tokens, ByModel  int
	Cost             float64
	Chart            chart
	Breakdowns       []breakdown
	Backlog          []backlog
	Gaps             []gap
	partly, dark     int
}

type breakdown struct {
	Title string
	Rows  []breakdownRow
	More  int
}

type breakdownRow struct {
	tally
	Name, URL string
}

// gap is a reason why a lack of findings may not be believed.
type gap struct {
	Text, URL string
}

func (c *console) overview(r *request) (http.Handler, error) {
	params := r.params()
	p := &overviewPage{Days: params.Int("days", 0, 0, longestSpan)}
	if err := params.Err(); err != nil {
		return nil, err
	}
	var filter index.Filter
	if p.Days > 0 {
		filter.Since = time.Now().UTC().Truncate(day).AddDate(0, 0, 1-p.Days)
		p.Since = filter.Since.Format(time.DateOnly)
	}
	var cells []index.Cell
	var servers []index.ServerCell
	var stale int
	var hosts []fleet.Host
	var ledgerErr error
	group, ctx := errgroup.WithContext(r.Context())
	group.Go(func() (err error) { cells, err = c.Index.Cells(ctx, filter); return err })
	group.Go(func() (err error) { servers, err = c.Index.ServerCells(ctx, filter); return err })
	group.Go(func() (err error) {
		stale, err = c.total(ctx, index.Filter{Since: filter.Since, StaleAgainst: new(settings.Digests(c.Settings()))})
		return err
	})
	group.Go(func() (err error) { hosts, err = c.enrolled(ctx); return err })
	group.Go(func() error { p.Backlog = c.backlog(ctx); return nil })
	group.Go(func() error { p.Holds, p.Approvals, ledgerErr = c.waiting(ctx); return nil })
	if err := group.Wait(); err != nil {
		return nil, err
	}
	p.sum(cells, servers)
	p.Chart = newChart(cells, filter.Since, time.Now())
	c.findGaps(p, hosts, stale)
	if ledgerErr != nil {
		p.Gaps = append(p.Gaps, gap{"The ledger cannot be read, so holds and approvals are not counted.", "/guard"})
	}
	return c.page(r, "overview", "Overview", p), nil
}

func (c *console) waiting(ctx context.Context) (holds, approvals int, err error) {
	held, err := c.Pay.Holds(ctx)
	if err != nil {
		return 0, 0, err
	}
	pending, err := guard.Pending(ctx, c.Config)
	return len(held), len(pending), err
}

func (p *overviewPage) sum(cells []index.Cell, servers []index.ServerCell) {
	byTechnique, byAgent, byServer := tallies{}, tallies{}, tallies{}
	for _, c := range cells {
		p.add(c.Verdict, c.Sessions)
		byAgent.add(c.Source, c.Verdict, c.Sessions)
		p.Tokens, p.Cost, p.partly = p.Tokens+c.Tokens, p.Cost+c.Cost, p.partly+c.WithGaps
		if c.Method != schema.ByEvidence {
			p.ByModel += c.Sessions
		}
		if c.Verdict != schema.Benign {
			p.Open += c.Unruled
		}
		if c.Verdict != schema.Benign && c.Technique != "" {
			byTechnique.add(c.Technique, c.Verdict, c.Sessions)
		}
	}
	unseen := map[string]bool{}
	for _, s := range servers {
		if byServer.add(s.Server, s.Verdict, s.Sessions); s.Unseen > 0 {
			unseen[s.Server] = true
		}
	}
	p.dark = len(unseen)
	asIs := func(name string) string { return name }
	p.Breakdowns = []breakdown{
		p.breakdown("Technique", "technique", byTechnique, proof.Technique),
		p.breakdown("Agent", "source", byAgent, asIs),
		p.breakdown("Server", "server", byServer, asIs),
	}
}

func (p *overviewPage) breakdown(title, param string, by tallies, label func(string) string) breakdown {
	names := by.worstFirst()
	b := breakdown{Title: title, More: max(0, len(names)-breakdownRows)}
	for _, name := range names[:len(names)-b.More] {
		b.Rows = append(b.Rows, breakdownRow{by[name], label(name), p.Queue(param, name)})
	}
	return b
}

// Queue is the address of the sessions in the overview's span that one filter picks.
func (p *overviewPage) Queue(param, value string) string {
	return address("/queue", url.Values{"show": {showAll}, "since": {p.Since}, param: {value}})
}

func (c *console) findGaps(p *overviewPage, hosts []fleet.Host, stale int) {
	add := func(n int, noun, what, to string) {
		if n > 0 {
			p.Gaps = append(p.Gaps, gap{htmlreport.Count(n, noun) + " " + what, to})
		}
	}
	states := map[fleet.HostState]int{}
	for _, h := range hosts {
		states[h.State]++
	}
	add(states[fleet.Silent], "host", "out of contact", "/hosts")
	add(states[fleet.Behind], "host", "with sessions that cannot be delivered", "/hosts")
	add(p.Inconclusive, "session", "with no conclusion", p.Queue("verdict", string(schema.Inconclusive)))
	add(p.partly, "session", "with parts that could not be read", p.Queue("gaps", "true"))
	add(stale, "session", "judged with older rules or guidance", p.Queue("stale", "true"))
	add(p.dark, "server", "whose code was not seen", "/servers")
	if c.Settings().UsesModels() {
		add(p.Total()-p.ByModel, "session", "that no model judged", p.Queue("method", string(schema.ByEvidence)))
	} else {
		p.Gaps = append(p.Gaps, gap{Text: "No model is configured: verdicts rest on the evidence rules"})
	}
	if !guard.PausedUntil(c.Config).IsZero() {
		p.Gaps = append(p.Gaps, gap{"The guard on this host is paused", "/guard"})
	}
}
