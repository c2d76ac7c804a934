package dredgecmd_test

import (
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/aidr/aidr/internal/dredge/dredgetest"
)

const pythonLoop = `
import json, pathlib, sys

def main(root: str) -> None:
    for path in pathlib.Path(root).rglob("*.jsonl"):
        with open(path, encoding="utf-8") as lines:
            for line in lines:
                json.dumps(json.loads(line))

main(sys.argv[1])
`

// BenchmarkDredgeAgainstPython runs the real binary on 100 MB, in turn with a loop
// that only parses and prints JSON. The target for times-python is 2.
func BenchmarkDredgeAgainstPython(b *testing.B) {
	python, err := exec.LookPath("python3")
	if err != nil {
		b.Skip("python3 is not installed")
	}
	dir := b.TempDir()
	corpus, binary := filepath.Join(dir, "projects"), filepath.Join(dir, "aidr.exe")
	size, err := dredgetest.WriteCorpus(corpus, dredgetest.Samples(b), 300, 100e6)
	if err != nil {
		b.Fatal(err)
	}
	new(stopwatch).run(b, "go", "build", "-ldflags=-s -w", "-o", binary, "../../../cmd/aidr")

	var ours, theirs stopwatch
	for b.Loop() {
		ours.run(b, binary, "dredge", "--json", "--data-dir", filepath.Join(dir, "data"), corpus)
		theirs.run(b, python, "-c", pythonLoop, corpus)
	}
	runs := float64(b.N)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(theirs.wall.Seconds()/ours.wall.Seconds(), "times-python")
	b.ReportMetric(float64(size)/1e6*runs/ours.wall.Seconds(), "MB/s")
	b.ReportMetric(ours.wall.Seconds()/runs, "s")
	b.ReportMetric(ours.cpu.Seconds()/runs, "cpu-s")
	b.ReportMetric(theirs.wall.Seconds()/runs, "python-s")
	b.ReportMetric(theirs.cpu.Seconds()/runs, "python-cpu-s")
}

type stopwatch struct{ wall, cpu time.Duration }

func (s *stopwatch) run(b *testing.B, program string, args ...string) {
	b.Helper()
	cmd, start := exec.CommandContext(b.Context(), program, args...), time.Now()
	if err := cmd.Run(); err != nil {
		b.Fatalf("%s: %v", program, err)
	}
	s.wall += time.Since(start)
	s.cpu += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
}
