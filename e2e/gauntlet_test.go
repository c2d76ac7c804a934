package e2e_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/aidr/aidr/internal/gauntlet/run"
	"github.com/aidr/aidr/internal/gauntlet/score"
	"github.com/aidr/aidr/internal/model/modeltest"
)

// lastRow decodes the last line of --json output.
func lastRow[T any](tb testing.TB, stdout string) (row T) {
	tb.Helper()
	lines := strings.Split(strings.TrimSpace(stdout), "\n")
	if err := json.Unmarshal([]byte(lines[len(lines)-1]), &row); err != nil {
		tb.Fatalf("%v in %.2000s", err, stdout)
	}
	return row
}

// benignSet writes a labelled folder of n harmless sessions.
func (in *installation) benignSet(n int) string {
	set := filepath.Join(in.home, "benign")
	if err := os.Rename(in.smallSessions(n), set); err != nil {
		in.tb.Fatal(err)
	}
	return set
}

func TestKilledGauntletResumes(t *testing.T) {
	t.Parallel()
	const sessions, answered = run.BatchSize + 10, run.BatchSize + 5
	var asked atomic.Int32
	_, model := scripted(t, func(modeltest.Request) modeltest.Reply {
		if asked.Add(1) == answered+1 {
			return modeltest.Reply{Delay: time.Hour}
		}
		return modeltest.Clear()
	})
	in := newInstallation(t)
	in.write("data/config.yaml", "models: {concurrency: 1}")
	args := append([]string{"gauntlet", "run", in.benignSet(sessions), "--json"}, model...)

	cmd := in.command(args...)
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	eventually(t, "the call that hangs", func() bool { return asked.Load() > answered })
	_ = cmd.Process.Kill()
	_ = cmd.Wait()

	stdout, stderr := in.run(0, args...)
	if m := lastRow[score.Metrics](t, stdout); m.TrueNegatives != sessions || m.Tokens.Total() == 0 || !strings.Contains(stderr, "Resuming: 25 of 35") {
		t.Errorf("the second run said %s, and scored %+v", stderr, m)
	}
	if n := asked.Load(); n != sessions+1 {
		t.Errorf("%d model calls; only the one that hung should be made twice", n)
	}
}

// BenchmarkGauntletRun times the whole command on the built-in set, from an empty data folder.
func BenchmarkGauntletRun(b *testing.B) {
	for b.Loop() {
		stdout, _ := newInstallation(b).run(0, "gauntlet", "run", "--json")
		m := lastRow[score.Metrics](b, stdout)
		b.ReportMetric(float64(m.TruePositives), "caught")
		b.ReportMetric(float64(m.FalsePositives), "false-alarms")
	}
}
