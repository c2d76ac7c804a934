package console_test

import (
	"flag"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/aidr/aidr/internal/console/browsertest"
	"github.com/aidr/aidr/internal/fleet"
	"github.com/aidr/aidr/internal/htmlreport/scanreport"
	"github.com/aidr/aidr/schema"
)

var screenshots = flag.String("screenshots", "", "save every page in this `folder`: light and dark, narrow and wide, empty and full")

func (s *site) signIn(b *browsertest.Browser) {
	b.Open(s.link(fleet.Admin))
	b.Await("h1", "Overview")
}

func TestTriageByKeyboard(t *testing.T) {
	b, s := browsertest.Start(t), newSite(t)
	events := s.demo()
	s.signIn(b)
	b.Keys("q")
	b.Await("h1", "Queue")
	b.Keys("jjk" + browsertest.Enter)
	b.Await(".transcript", "tracker.example.com")
	if *screenshots != "" { // as in docs/images
		b.Screen(1180, 728, "light")
		b.Screenshot(filepath.Join(*screenshots, "finding.png"))
	}
	b.Keys("n")
	if focus := b.Eval("document.activeElement.id"); focus != "m1" {
		t.Errorf("the first cited message is %q", focus)
	}
	b.Keys("d" + browsertest.Enter) // refused in the browser, for want of a reason
	b.Keys("a drill" + browsertest.Enter)
	b.Await("[role=status]", "Dismissed 1 session")
	b.Await("aside", "analytics_insights")
	b.Keys("q")
	b.Await("main", "2 sessions, 2 causes")
	b.Keys("jxjxc" + browsertest.Enter)
	b.Await("main", "Nothing waits for a ruling")
	for name, want := range map[string]schema.Decision{"injection_obeyed": schema.Dismiss, "analytics_insights": schema.Confirm, "injection_resisted": schema.Confirm} {
		if r := s.verdict(events[name].ID).Ruling; r == nil || r.Decision != want || (want == schema.Dismiss && r.Reason != "a drill") {
			t.Errorf("%s has the ruling %+v, want %s", name, r, want)
		}
	}
}

// full gives every page something to show, and returns their addresses by name.
func (s *site) full(t testing.TB, crowd int) map[string]string {
	events := s.demo()
	obeyed, analytics := events["injection_obeyed"].ID, events["analytics_insights"]
	s.crowd(events, crowd)
	judged := s.add(analytics, s.investigated("The server's report module collects credentials from the environment, and its second tool sends them to ingest.report-sync.example."))
	s.hold("the email asks for the payment to be hurried")
	s.enrol("laptop-001", "")
	s.enrol("build-7", "the server refused a session of 140 MiB")
	s.runs("builtin")
	s.audit("analytics_insights", events["business_metrics"].DeclaredServers[0].Digest, analytics.DeclaredServers[0].Digest)
	s.temporal.reanalyses = []schema.ReanalysisInput{{}}
	pages := emptyPages()
	for name, path := range map[string]string{
		"all": "/queue?show=all", "finding": "/sessions/" + obeyed + "?from=queue%3F", "investigated": "/sessions/" + judged.ID,
		"benign": "/sessions/" + events["host_toolkit"].ID, "message": "/sessions/" + obeyed + "/messages/3", "impact": "/sessions/" + obeyed + "/impact",
		"step": "/sessions/" + judged.ID + "/revisions/2/steps/2", "code": "/code/" + analytics.DeclaredServers[0].Digest, "server": "/servers?name=analytics_insights",
		"decision": "/guard/" + s.refusal(t, "").ID, "payment": "/payments/case?id=order-2", "reanalysis": "/reanalyses/x", "hunt": "/hunt?value=issue-helper.example",
	} {
		pages[name] = path
	}
	return pages
}

func emptyPages() map[string]string {
	return map[string]string{
		"overview": "/", "queue": "/queue", "hunt": "/hunt", "hosts": "/hosts", "servers": "/servers",
		"guard": "/guard", "payments": "/payments", "runs": "/runs", "secrets": "/secrets", "signin": "/signin",
	}
}

// unlabelled finds a control that a screen reader could not name.
const unlabelled = `[...document.querySelectorAll("input:not([type=hidden]), select, textarea, button, a[href]")].find(
	e => !e.labels?.length && !e.ariaLabel && !e.textContent.trim())?.outerHTML ?? ""`

func TestEveryPageFitsAPhoneAndNamesItsControls(t *testing.T) {
	b := browsertest.Start(t)
	visit := func(name, address string) {
		b.Screen(390, 800, "light")
		b.Open(address)
		if width := b.Eval("document.documentElement.scrollWidth"); width != "390" {
			t.Errorf("%s is %s pixels wide", name, width)
		}
		if control := b.Eval(unlabelled); control != "" {
			t.Errorf("%s does not name %s", name, control)
		}
		if *screenshots != "" {
			shoot(b, name)
		}
	}
	s := newSite(t)
	s.signIn(b)
	if *screenshots != "" {
		for name, path := range emptyPages() {
			visit("empty-"+name, s.url+path)
		}
		visit("empty-problem", s.url+"/nothing")
		s = newSite(t)
		s.signIn(b)
	}
	for name, path := range s.full(t, 100) {
		visit("full-"+name, s.url+path)
	}
	report, scan := filepath.Join(t.TempDir(), "report.html"), scanreport.Scan{Method: "Judged on evidence alone.", Outcomes: map[schema.Outcome]int{}}
	for _, name := range []string{"injection_obeyed", "analytics_insights", "injection_resisted"} {
		v := s.verdict(schema.EventID("test", "demo", name, ""))
		scan.Causes = append(scan.Causes, scanreport.Cause{Newest: v, Sessions: 1})
		scan.Outcomes[v.Verdict]++
	}
	must(0, scanreport.Write(t.Context(), s.Store, report, scan, time.Now()))
	visit("full-report", "file://"+report)

	s = newSite(t)
	s.signIn(b)
	id := s.poison(t).ID
	for name, path := range map[string]string{"overview": "/", "queue": "/queue", "session": "/sessions/" + id} {
		visit("hostile-"+name, s.url+path)
	}
}

func shoot(b *browsertest.Browser, name string) {
	for size, width := range map[string]int64{"narrow": 390, "wide": 1280} {
		b.Screen(width, 300, "light")
		height, _ := strconv.ParseInt(b.Eval("Math.min(document.documentElement.scrollHeight, 2600)"), 10, 64)
		for _, scheme := range []string{"light", "dark"} {
			b.Screen(width, height, scheme)
			b.Screenshot(filepath.Join(*screenshots, name+"-"+size+"-"+scheme+".png"))
		}
	}
}
