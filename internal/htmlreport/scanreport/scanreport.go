// Package scanreport writes the outcome of a scan as one HTML file to send to a
// colleague. Of each transcript it holds only what a finding cites.
package scanreport

import (
	"context"
	_ "embed"
	"html/template"
	"time"

	"github.com/aidr/aidr/internal/htmlreport"
	"github.com/aidr/aidr/internal/htmlreport/proof"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/internal/story"
	"github.com/aidr/aidr/schema"
)

// These keep the file small enough to mail.
const (
	mostCauses   = 200
	mostFindings = 6
)

//go:embed scanreport.html
var body string

var page = htmlreport.New(body, htmlreport.Options{
	Shared: proof.Templates, CSS: proof.CSS, Funcs: template.FuncMap{"headline": proof.Headline, "judgedBy": proof.JudgedBy},
})

// Scan is what a scan came to.
type Scan struct {
	Outcomes map[schema.Outcome]int
	// Method says what judged, and Caveats what the scan did not cover.
	Method  string
	Caveats []string
	// Causes are what was found, worst first.
	Causes []Cause
}

// Cause is the sessions that repeat one problem.
type Cause struct {
	Newest   *schema.Verdict
	Sessions int
}

type view struct {
	Scan
	Tiles   []tile
	Shown   []shownCause
	Omitted int
}

type tile struct {
	Outcome  schema.Outcome
	Sessions int
}

type shownCause struct {
	Cause
	Findings []proof.Finding
	More     int
	Problem  error
}

// Write saves the report in a file that only its owner can read.
func Write(ctx context.Context, st *store.Store, path string, scan Scan, now time.Time) error {
	v, total := view{Scan: scan, Omitted: max(0, len(scan.Causes)-mostCauses)}, 0
	for _, o := range []schema.Outcome{schema.Malicious, schema.Suspicious, schema.Inconclusive, schema.Benign} {
		v.Tiles, total = append(v.Tiles, tile{o, scan.Outcomes[o]}), total+scan.Outcomes[o]
	}
	sources := &proof.Sources{Store: st}
	for _, c := range scan.Causes[:len(scan.Causes)-v.Omitted] {
		told, err := story.Load(ctx, st, c.Newest)
		if err != nil { // the findings' own quotes still make the case
			told = &story.Story{Verdict: c.Newest, Event: &schema.AgentEvent{ID: c.Newest.ID}}
		}
		findings := proof.Findings(ctx, sources, told, mostFindings)
		v.Shown = append(v.Shown, shownCause{c, findings, len(c.Newest.Findings) - len(findings), err})
	}
	return page.WriteFile(path, htmlreport.Page{
		Title: "Scan of " + htmlreport.Count(total, "agent session"), Lede: scan.Method, Generated: now, Data: v,
	})
}
