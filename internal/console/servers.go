package console

import (
	"cmp"
	"context"
	"errors"
	"math"
	"net/http"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/htmlreport/proof"
	"github.com/aidr/aidr/internal/index"
	"github.com/aidr/aidr/internal/source/register"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/schema"
)

const serverRows = 100

type serversPage struct {
	Rows  []serverRow
	Pager pager
}

// serverRow has no versions if sessions called the server and its code was never seen.
type serverRow struct {
	register.Server
	tally
}

// Quarantined reports whether any of its code is condemned.
func (s serverRow) Quarantined() bool {
	return slices.ContainsFunc(s.Versions, func(v register.Version) bool { return v.Condemned })
}

func (s serverRow) weight() int {
	switch {
	case s.Quarantined():
		return schema.Malicious.Rank()
	case len(s.Versions) == 0:
		return schema.Benign.Rank()
	}
	return s.Versions[0].Audit.Verdict.Rank()
}

func (c *console) listServers(r *request) (http.Handler, error) {
	name, params := r.URL.Query().Get("name"), r.params()
	params.String("name") // taken above, with its spaces
	digest, number := params.String("version"), params.Int("page", 1, 1, math.MaxInt32)
	if err := params.Err(); err != nil {
		return nil, err
	}
	rows, err := c.servers(r.Context(), name)
	if err != nil {
		return nil, err
	} else if name == "" {
		pages := newPager(number, serverRows, len(rows))
		return c.page(r, "servers", "Servers", serversPage{rows[pages.From():pages.To()], pages}), nil
	}
	i := slices.IndexFunc(rows, func(s serverRow) bool { return s.Name == name })
	if i < 0 {
		return nil, notFound("no server of that name has been audited or called")
	}
	p, err := c.audited(r.Context(), rows[i], digest)
	return c.page(r, "server", name, p), err
}

// servers lists the worst first. With a name, only that server's sessions are counted.
func (c *console) servers(ctx context.Context, name string) (rows []serverRow, _ error) {
	registered, err := register.List(ctx, c.Store)
	if err != nil {
		return nil, err
	}
	cells, err := c.Index.ServerCells(ctx, index.Filter{Server: name})
	sessions := tallies{}
	for _, cell := range cells {
		sessions.add(cell.Server, cell.Verdict, cell.Sessions)
	}
	for _, s := range registered {
		rows = append(rows, serverRow{s, sessions[s.Name]})
		delete(sessions, s.Name)
	}
	for name, t := range sessions {
		rows = append(rows, serverRow{register.Server{Name: name}, t})
	}
	slices.SortFunc(rows, func(a, b serverRow) int {
		return cmp.Or(b.weight()-a.weight(), b.Flagged()-a.Flagged(), cmp.Compare(a.Name, b.Name))
	})
	return rows, err
}

type serverPage struct {
	serverRow
	// Shown is the version that was asked for, or else the newest. Earlier is the one before it.
	Shown, Earlier *register.Version
	Proof          []proof.Finding
	Diff           []diffLine
}

type diffLine struct {
	Class, Text string
}

func (c *console) audited(ctx context.Context, s serverRow, digest string) (serverPage, error) {
	p := serverPage{serverRow: s}
	i := slices.IndexFunc(s.Versions, func(v register.Version) bool { return digest == "" || v.Digest == digest })
	if i < 0 && digest != "" {
		return p, notFound("this server has no such version")
	} else if i < 0 {
		return p, nil
	}
	p.Shown = &s.Versions[i]
	p.Proof = linked(proof.Findings(ctx, &proof.Sources{Store: c.Store}, quotesOnly(p.Shown.Audit.Findings), mostFindings))
	if i+1 == len(s.Versions) {
		return p, nil
	}
	p.Earlier = &s.Versions[i+1]
	diff, err := register.Diff(ctx, c.Store, p.Earlier.Digest, p.Shown.Digest)
	if errors.Is(err, store.ErrNotFound) {
		return p, nil
	}
	for line := range strings.Lines(diff) {
		class := map[byte]string{'+': "added", '-': "removed", '@': "muted"}[line[0]]
		if strings.HasPrefix(line, "+++ b/") || strings.HasPrefix(line, "--- a/") {
			class = "muted"
		}
		p.Diff = append(p.Diff, diffLine{class, strings.TrimRight(line, "\r\n")})
	}
	return p, err
}
