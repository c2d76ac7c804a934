package index

import (
	"context"
	"database/sql"
	"time"

	"github.com/aidr/aidr/schema"
)

// Cell sums the sessions of one day that are alike in the fields that it names.
type Cell struct {
	// Day is when they began, at midnight UTC.
	Day               time.Time
	Verdict           schema.Outcome
	Method            schema.Method
	Source, Technique string

	Sessions, Unruled, WithGaps, Tokens int
	Cost                                float64
}

// Cells sums the sessions that f picks, in one pass from which any breakdown follows.
func (x *Index) Cells(ctx context.Context, f Filter) ([]Cell, error) {
	where := f.where()
	return collect(ctx, x, func(rows *sql.Rows, c *Cell) error {
		var day int64
		err := rows.Scan(&day, &c.Verdict, &c.Method, &c.Source, &c.Technique,
			&c.Sessions, &c.Unruled, &c.WithGaps, &c.Tokens, &c.Cost)
		c.Day = time.Unix(day*24*60*60, 0).UTC()
		return err
	}, `SELECT started / 86400000, verdict, method, source, technique, COUNT(*),
		COUNT(CASE WHEN ruling = '' THEN 1 END), COUNT(NULLIF(gaps, 0)), CAST(SUM(tokens) AS BIGINT), SUM(cost)
		FROM verdicts`+where.String()+` GROUP BY 1, 2, 3, 4, 5`, where.args...)
}

// HostCell counts one host's sessions that have one verdict.
type HostCell struct {
	Host     string
	Verdict  schema.Outcome
	Sessions int
	// Latest is when the newest of them began.
	Latest time.Time
}

// HostCells counts all sessions by their host.
func (x *Index) HostCells(ctx context.Context) ([]HostCell, error) {
	return collect(ctx, x, func(rows *sql.Rows, c *HostCell) error {
		var latest int64
		err := rows.Scan(&c.Host, &c.Verdict, &c.Sessions, &latest)
		c.Latest = time.UnixMilli(latest).UTC()
		return err
	}, `SELECT host, verdict, COUNT(*), MAX(started) FROM verdicts GROUP BY 1, 2`)
}

// ServerCell counts the sessions with one verdict that called one server.
type ServerCell struct {
	Server  string
	Verdict schema.Outcome
	// Unseen counts those for which there is no snapshot of the server's code.
	Sessions, Unseen int
}

// ServerCells counts the sessions that f picks by the servers that they called.
func (x *Index) ServerCells(ctx context.Context, f Filter) ([]ServerCell, error) {
	where := f.where()
	scan := func(rows *sql.Rows, c *ServerCell) error {
		return rows.Scan(&c.Server, &c.Verdict, &c.Sessions, &c.Unseen)
	}
	return collect(ctx, x, scan, `SELECT s.name, v.verdict, COUNT(*), COUNT(CASE WHEN s.digest = '' THEN 1 END)
		FROM servers s JOIN (SELECT id, verdict FROM verdicts`+where.String()+`) v ON v.id = s.id GROUP BY 1, 2`, where.args...)
}

// Group is the sessions that have one verdict for one cause.
type Group struct {
	// Newest is the id of the session that stands for them all.
	Newest          string
	Cause           string
	Sessions, Hosts int
}

// Groups gathers the sessions that f picks by cause, in List's order. It takes no page.
func (x *Index) Groups(ctx context.Context, f Filter) ([]Group, error) {
	type key struct{ verdict, cause, host string }
	type member struct {
		key
		id string
	}
	f.Limit, f.Offset = 0, 0
	where := f.where()
	scan := func(rows *sql.Rows, m *member) error { return rows.Scan(&m.id, &m.verdict, &m.cause, &m.host) }
	members, err := collect(ctx, x, scan, `SELECT id, verdict, cause, host FROM verdicts`+where.String()+f.page(), where.args...)
	var groups []Group
	places, hosts := map[key]int{}, map[key]bool{}
	for _, m := range members {
		anyHost := key{verdict: m.verdict, cause: m.cause}
		i, known := places[anyHost]
		if !known || m.cause == "" {
			i, groups = len(groups), append(groups, Group{Newest: m.id, Cause: m.cause})
			places[anyHost] = i
		}
		if groups[i].Sessions++; !hosts[m.key] || m.cause == "" {
			hosts[m.key] = true
			groups[i].Hosts++
		}
	}
	return groups, err
}
