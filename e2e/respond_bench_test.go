//go:build linux

package e2e_test

import (
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/dredge/dredgetest"
	"github.com/aidr/aidr/internal/evidence"
	"github.com/aidr/aidr/internal/index"
	"github.com/aidr/aidr/internal/indicator"
	"github.com/aidr/aidr/internal/records"
	"github.com/aidr/aidr/internal/respond"
	"github.com/aidr/aidr/schema"
)

// BenchmarkIndexing scans a corpus, then repeats the scan's work on indicators alone, and
// reports how much that adds to the CPU time of the rest.
func BenchmarkIndexing(b *testing.B) {
	for _, c := range []struct {
		name     string
		sessions int
		bytes    int64
	}{{"samples", 200, 0}, {"long", 100, 140 << 20}} {
		b.Run(c.name, func(b *testing.B) {
			corpus := b.TempDir()
			input, err := dredgetest.WriteCorpus(corpus, dredgetest.Samples(b), c.sessions, c.bytes)
			if err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				in := newInstallation(b)
				scan := in.command("scan", corpus)
				if out, err := scan.CombinedOutput(); exitCode(err) == 2 {
					b.Fatalf("%v\n%s", err, out)
				}
				whole := scan.ProcessState.UserTime() + scan.ProcessState.SystemTime()
				with, withBytes := indexAgain(b, in, indicator.Extract)
				without, withoutBytes := indexAgain(b, in, func(*schema.AgentEvent, ...*evidence.Act) *indicator.Sheet { return nil })
				b.ReportMetric(whole.Seconds(), "scan-cpu-s")
				b.ReportMetric((with - without).Seconds(), "indexing-cpu-s")
				b.ReportMetric(100*float64(with-without)/float64(whole-(with-without)), "added-%")
				b.ReportMetric(100*float64(withBytes-withoutBytes)/float64(input), "%-of-input-bytes")
			}
		})
	}
}

// indexAgain writes the scanned sessions to a new index, and returns the CPU time and the disk that it took.
func indexAgain(b *testing.B, in *installation, extract func(*schema.AgentEvent, ...*evidence.Act) *indicator.Sheet) (took time.Duration, bytes int64) {
	ctx, dir := b.Context(), b.TempDir()
	r, err := records.Open(ctx, &config.Config{DataDir: in.data})
	if err != nil {
		b.Fatal(err)
	}
	defer r.Close()
	x, err := index.OpenSQLite(ctx, filepath.Join(dir, "index.db"))
	if err != nil {
		b.Fatal(err)
	}
	now := func() time.Duration {
		var u syscall.Rusage
		_ = syscall.Getrusage(syscall.RUSAGE_SELF, &u) // it cannot fail for this process
		return time.Duration(u.Utime.Nano() + u.Stime.Nano())
	}
	_, err = respond.EachTranscript(ctx, r, index.Filter{}, func(v *schema.Verdict, ev *schema.AgentEvent) (bool, error) {
		var acts []*evidence.Act // a scan has these from the evidence engine
		evidence.Analyze(ev, nil, evidence.Options{Described: func(a *evidence.Act) { acts = append(acts, a) }})
		began := now()
		err := x.Put(ctx, index.Entry{Verdict: v, Sheet: extract(ev, acts...)})
		took += now() - began
		return true, err
	})
	if err != nil || x.Close() != nil {
		b.Fatal(err)
	}
	return took, diskUse(b, dir)
}
