//go:build linux

package respond_test

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/aidr/aidr/internal/dredge"
	"github.com/aidr/aidr/internal/dredge/dredgetest"
	"github.com/aidr/aidr/internal/evidence/act"
	"github.com/aidr/aidr/internal/index"
	"github.com/aidr/aidr/internal/index/indextest"
	"github.com/aidr/aidr/internal/indicator"
	"github.com/aidr/aidr/internal/respond"
	"github.com/aidr/aidr/schema"
)

var (
	sessions = flag.Int("sessions", 100_000, "how many sessions BenchmarkHunt indexes")
	keep     = flag.String("keep", "", "a folder in which BenchmarkHunt keeps its index for the next run")
)

func cpuTime() time.Duration {
	var u syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &u) // it cannot fail for this process
	return time.Duration(u.Utime.Nano() + u.Stime.Nano())
}

// BenchmarkExtract is given the calls' acts, as a scan is by the evidence engine.
func BenchmarkExtract(b *testing.B) {
	events, err := dredge.Load(b.Context(), dredgetest.Samples(b))
	if len(events) == 0 {
		b.Fatal(err)
	}
	var text, found, terms int
	acts := map[*schema.AgentEvent][]*act.Act{}
	for _, ev := range events {
		for _, m := range ev.Messages {
			text += len(m.Content)
			for _, call := range m.ToolCalls {
				text, acts[ev] = text+len(call.Arguments), append(acts[ev], new(act.Describe(call)))
			}
		}
		sheet := indicator.Extract(ev)
		found, terms = found+len(sheet.Indicators), terms+len(sheet.Terms())
	}
	began := cpuTime()
	for b.Loop() {
		for _, ev := range events {
			indicator.Extract(ev, acts[ev]...).Terms()
		}
	}
	b.ReportMetric(float64(text*b.N)/1e6/(cpuTime()-began).Seconds(), "MB/cpu-s")
	b.ReportMetric(float64(text)/1e6, "text-MB")
	b.ReportMetric(float64(found)/float64(len(events)), "indicators/thread")
	b.ReportMetric(float64(terms)/float64(len(events)), "terms/thread")
}

// sheetOf gives session n thirty indicators. Most follow Zipf's law, one is in every
// session, and one is in five sessions only.
func sheetOf(n int) *indicator.Sheet {
	zipf := rand.NewZipf(rand.New(rand.NewPCG(1, uint64(n))), 1.2, 4, 1e6)
	s := new(indicator.Sheet)
	add := func(kind indicator.Kind, times int, format string) {
		for range times {
			s.Indicators = append(s.Indicators, indicator.Indicator{Kind: kind, Value: fmt.Sprintf(format, zipf.Uint64()), Seq: len(s.Indicators)})
		}
	}
	add(indicator.Domain, 6, "site%d.example")
	add(indicator.URL, 4, "https://code.example/owner%d/repo")
	add(indicator.Package, 6, "package-%d")
	add(indicator.Program, 4, "program%d")
	add(indicator.Path, 8, "/work/app/file%d.go")
	s.Indicators = append(s.Indicators,
		indicator.Indicator{Kind: indicator.Domain, Value: "code.example"},
		indicator.Indicator{Kind: indicator.Domain, Value: fmt.Sprintf("cdn.rare%d.example", n%(*sessions/5))})
	return s
}

func fill(b *testing.B, path string) {
	x, err := index.OpenSQLite(b.Context(), path)
	if err != nil {
		b.Fatal(err)
	}
	defer x.Close()
	n, err := x.Total(b.Context(), index.Filter{})
	for n < *sessions && err == nil {
		var batch []index.Entry
		for ; n < *sessions && len(batch) < 5000; n++ {
			batch = append(batch, index.Entry{Verdict: indextest.Verdict(schema.EventID("", "", fmt.Sprint(n), ""), schema.Benign, n%365), Sheet: sheetOf(n)})
		}
		err = x.Put(b.Context(), batch...)
	}
	if err != nil {
		b.Fatal(err)
	}
}

// BenchmarkHunt opens the index anew for each hunt, as the command does.
func BenchmarkHunt(b *testing.B) {
	path := filepath.Join(cmp.Or(*keep, b.TempDir()), "index.db")
	fill(b, path)
	file, err := os.Stat(path)
	if err != nil {
		b.Fatal(err)
	}
	var present []string
	for i := range 1000 {
		present = append(present, fmt.Sprintf("rare%d[.]example", i))
	}
	for _, c := range []struct {
		name        string
		values      []string
		limit, hits int
	}{
		{"one", present[:1], 0, 5},
		{"one-absent", []string{"absent.example"}, 0, 0},
		{"one-in-every-session-first-page", []string{"code.example"}, 200, 200},
		{"one-in-every-session-all", []string{"code.example"}, 0, *sessions},
		{"thousand", present, 0, 5000},
	} {
		b.Run(c.name, func(b *testing.B) {
			began := cpuTime()
			for b.Loop() {
				if hits := hunt(b, path, c.values, c.limit); hits != c.hits {
					b.Fatalf("%d hits, want %d", hits, c.hits)
				}
			}
			b.ReportMetric((cpuTime()-began).Seconds()*1000/float64(b.N), "cpu-ms")
			b.ReportMetric(float64(file.Size())/1e6, "index-MB")
		})
	}
}

func hunt(b *testing.B, path string, values []string, limit int) int {
	x, err := index.OpenSQLite(b.Context(), path)
	if err != nil {
		b.Fatal(err)
	}
	defer x.Close()
	needles := make([]*indicator.Needle, len(values))
	for i, value := range values {
		if needles[i], err = indicator.Parse(value); err != nil {
			b.Fatal(err)
		}
	}
	hunted, err := respond.Hunt(b.Context(), x, needles, index.Filter{Limit: limit})
	if err != nil {
		b.Fatal(err)
	}
	return len(hunted.Hits)
}
