package console_test

import (
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/aidr/aidr/internal/console/browsertest"
	"github.com/aidr/aidr/internal/fleet"
)

// measure reports the slowest answer beside the mean, and fails if the mean misses the target.
func measure(b *testing.B, target time.Duration, load func()) {
	var slowest time.Duration
	for b.Loop() {
		began := time.Now()
		load()
		slowest = max(slowest, time.Since(began))
	}
	mean := b.Elapsed() / time.Duration(b.N)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(mean.Seconds()*1000, "ms/page")
	b.ReportMetric(slowest.Seconds()*1000, "slowest-ms")
	if mean > target {
		b.Errorf("it took %s, and the target is %s", mean, target)
	}
}

// BenchmarkConsole loads every page with 10,000 sessions indexed. The sign-in page,
// which reads nothing, is the baseline.
func BenchmarkConsole(b *testing.B) {
	s := newSite(b)
	pages, v := s.full(b, 10_000), s.as(fleet.Admin)
	pages["last-page"] = "/queue?show=all&page=200"
	pages["filtered"] = "/queue?show=all&server=host_toolkit&source=codex"
	for _, name := range slices.Sorted(maps.Keys(pages)) {
		b.Run(name, func(b *testing.B) {
			measure(b, 300*time.Millisecond, func() {
				if r := v.get(pages[name]); r.status != ok {
					b.Fatal(r.status)
				}
			})
		})
	}
}

// BenchmarkConsoleLongSession opens a session of 5,000 messages, beside one of 8.
func BenchmarkConsoleLongSession(b *testing.B) {
	s := newSite(b)
	ev, v := s.demo()["injection_obeyed"], s.as(fleet.Admin)
	// The chain ends a full page, which is the most that there is to draw.
	pages := map[string]string{"8": "/sessions/" + ev.ID, "5000": "/sessions/" + s.add(long(ev, 4992), nil).ID}
	for _, size := range []string{"8", "5000"} {
		b.Run("server/"+size, func(b *testing.B) {
			measure(b, time.Second, func() { v.get(pages[size]) })
		})
		b.Run("browser/"+size, func(b *testing.B) {
			browser := browsertest.Start(b)
			s.signIn(browser)
			measure(b, time.Second, func() {
				browser.Open(s.url + pages[size])
				browser.Eval("document.body.offsetHeight") // waits for the layout
			})
		})
	}
}
