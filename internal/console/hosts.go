package console

import (
	"context"
	"math"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/aidr/aidr/internal/fleet"
)

const hostRows = 100

type hostsPage struct {
	Rows   []hostRow
	Pager  pager
	Find   string
	States map[string]int
}

// hostRow is an enrolled host, or one that is only known from its sessions and has no State.
type hostRow struct {
	fleet.Host
	tally
	LastSession time.Time
}

func (c *console) enrolled(ctx context.Context) ([]fleet.Host, error) {
	return c.hosts.get(func() ([]fleet.Host, error) { return c.Fleet.Hosts(ctx, c.Config.Serve.SilentAfter) })
}

func (c *console) listHosts(r *request) (http.Handler, error) {
	params := r.params()
	p := hostsPage{Find: params.String("find"), States: map[string]int{}}
	number := params.Int("page", 1, 1, math.MaxInt32)
	if err := params.Err(); err != nil {
		return nil, err
	}
	hosts, err := c.enrolled(r.Context())
	if err != nil {
		return nil, err
	}
	cells, err := c.Index.HostCells(r.Context())
	if err != nil {
		return nil, err
	}
	sessions, last := tallies{}, map[string]time.Time{}
	for _, cell := range cells {
		if sessions.add(cell.Host, cell.Verdict, cell.Sessions); cell.Latest.After(last[cell.Host]) {
			last[cell.Host] = cell.Latest
		}
	}
	var rows []hostRow
	for _, h := range hosts {
		rows = append(rows, hostRow{h, sessions[h.Name], last[h.Name]})
		p.States[string(h.State)]++
		delete(sessions, h.Name)
	}
	for _, name := range sessions.worstFirst() {
		rows = append(rows, hostRow{fleet.Host{Name: name}, sessions[name], last[name]})
	}
	rows = slices.DeleteFunc(rows, func(h hostRow) bool { return !strings.Contains(strings.ToLower(h.Name), strings.ToLower(p.Find)) })
	p.Pager = newPager(number, hostRows, len(rows))
	p.Rows = rows[p.Pager.From():p.Pager.To()]
	return c.page(r, "hosts", "Hosts", p), nil
}
