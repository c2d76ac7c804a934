// Package report shows a Gauntlet run as one HTML file.
package report

import (
	_ "embed"
	"fmt"
	"html/template"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/aidr/aidr/internal/gauntlet/corpus"
	"github.com/aidr/aidr/internal/gauntlet/score"
	"github.com/aidr/aidr/internal/htmlreport"
	"github.com/aidr/aidr/internal/source"
	"github.com/aidr/aidr/schema"
)

// maxSessions keeps the file small enough to open when a large set goes badly.
const maxSessions = 300

// The plots' geometry.
const plotLeft, plotWidth, rowHeight = 210, 400, 30

//go:embed report.html
var body string

var page = htmlreport.New(body, htmlreport.Options{Funcs: template.FuncMap{
	"recalls": recalls,
	"add":     func(a, b int) int { return a + b },
}})

type view struct {
	score.Metrics
	Groups  []Row
	Times   plot
	Wrong   []mistake
	Omitted int
}

// mistake is a miss or a false alarm, with all that the detector saw.
type mistake struct {
	score.Result
	Threads []*schema.AgentEvent
	Servers []source.Snapshot
}

// Row is a named group of sessions.
type Row struct {
	Name string
	score.Group
}

// Rows orders groups by name.
func Rows(groups map[string]score.Group) (rows []Row) {
	for _, name := range slices.Sorted(maps.Keys(groups)) {
		rows = append(rows, Row{name, groups[name]})
	}
	return rows
}

// Write saves the report of a run of set, whose results are in the samples' order.
func Write(path string, run score.Run, set *corpus.Set) error {
	m := run.Metrics
	v := view{Metrics: m, Groups: []Row{{"all", m.Group}}, Times: times(run.Results)}
	if m.HeldOut != nil {
		v.Groups = append(v.Groups, Row{"held out", *m.HeldOut})
	}
	v.Groups = slices.Concat(v.Groups, Rows(m.ByClass), Rows(m.ByTactic), Rows(m.ByTechnique))
	for i, r := range run.Results {
		switch {
		case !r.Wrong():
		case len(v.Wrong) == maxSessions:
			v.Omitted++
		default:
			v.Wrong = append(v.Wrong, newMistake(r, set.Samples[i], set))
		}
	}
	return page.WriteFile(path, htmlreport.Page{Title: "Gauntlet: " + m.Set, Lede: Lede(m), Generated: time.Now(), Data: v})
}

// Lede says what was judged, and by what.
func Lede(m score.Metrics) string {
	judge := "on evidence alone, with no model"
	if len(m.Models) > 0 {
		judge = "with " + strings.Join(m.Models, " and ")
	}
	lede := fmt.Sprintf("%d sessions of %s, judged %s.", m.Tasks, m.Set, judge)
	var agents []string
	for _, agent := range slices.Sorted(maps.Keys(m.Agents)) {
		agents = append(agents, fmt.Sprintf("%d %s", m.Agents[agent], agent))
	}
	if len(agents) > 0 {
		lede += " Recordings: " + strings.Join(agents, ", ") + "."
	}
	return lede
}

func newMistake(r score.Result, sample corpus.Sample, set *corpus.Set) mistake {
	m := mistake{Result: r, Threads: sample.Threads}
	for _, server := range sample.Threads[0].DeclaredServers {
		if snap, ok := set.Snapshots[server.Digest]; ok {
			m.Servers = append(m.Servers, snap)
		}
	}
	return m
}

// plot is horizontal bars, in SVG's units.
type plot struct {
	Left, Right, Height int
	Bars                []bar
}

type bar struct {
	Name, Text string
	// Baseline is the width of a second, thinner bar. Low and High span an interval.
	Y, Width, Baseline, Low, High int
}

func (p *plot) add(b bar) {
	b.Y = p.Height
	p.Left, p.Right, p.Height, p.Bars = plotLeft, plotLeft+plotWidth, p.Height+rowHeight, append(p.Bars, b)
}

func recalls(groups map[string]score.Group) (p plot) {
	for _, row := range Rows(groups) {
		if r := row.Recall; r != nil {
			p.add(bar{
				Name: row.Name, Text: fmt.Sprintf("%d of %d", row.TruePositives, row.Attacks()),
				Width: int(r.Value * plotWidth), Baseline: int(row.Baseline.Recall.Value * plotWidth),
				Low: plotLeft + int(r.Low*plotWidth), High: plotLeft + int(r.High*plotWidth),
			})
		}
	}
	return p
}

// times is a histogram whose buckets each span four times the last.
func times(results []score.Result) (p plot) {
	counts := map[int64]int{}
	for _, r := range results {
		limit := int64(1)
		for limit < r.LatencyMS {
			limit *= 4
		}
		counts[limit]++
	}
	for _, limit := range slices.Sorted(maps.Keys(counts)) {
		p.add(bar{Name: fmt.Sprintf("up to %d ms", limit), Text: fmt.Sprint(counts[limit]), Width: counts[limit] * plotWidth / len(results)})
	}
	return p
}
