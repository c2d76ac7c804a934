package e2e_test

import (
	"bufio"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/aidr/aidr/schema"
)

const smallCrucible = "crucible: {population: 2}"

// follow starts aidr, and returns its output line by line.
func (in *installation) follow(args ...string) (*exec.Cmd, *bufio.Scanner) {
	cmd := in.command(args...)
	stdout, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		in.tb.Fatal(err)
	}
	lines := bufio.NewScanner(stdout)
	lines.Buffer(nil, 16<<20)
	return cmd, lines
}

func TestKilledCrucibleResumes(t *testing.T) {
	t.Parallel()
	in := newInstallation(t)
	in.write("data/config.yaml", smallCrucible)

	// So many generations keep the run going until it is killed, and then until it is stopped.
	cmd, lines := in.follow("crucible", "run", "--json", "--generations", "1000", "--seed", "7")
	var before []schema.CrucibleGeneration
	for len(before) < 2 && lines.Scan() {
		before = append(before, lastRow[schema.CrucibleGeneration](t, lines.Text()))
	}
	_ = cmd.Process.Kill()
	_ = cmd.Wait()

	cmd, lines = in.follow("crucible", "run", "--json")
	var last string
	for n := 0; lines.Scan(); n++ {
		if last = lines.Text(); n == len(before) {
			in.run(0, "crucible", "stop")
		}
	}
	if err := cmd.Wait(); err != nil {
		t.Fatal(err)
	}
	result := lastRow[schema.CrucibleResult](t, last)
	if result.State != "stopped" || result.Options.Seed != 7 || len(result.Generations) <= 2 || !slices.Equal(result.Generations[:2], before) {
		t.Fatalf("after %+v and a kill, the run ended %+v", before, result)
	}
	for i, g := range result.Generations {
		if g.Generation != i+1 || g.Stopped == g.Candidates {
			t.Errorf("generation %d is %+v", i+1, g)
		}
	}
}

func TestCrucibleScheduleFires(t *testing.T) {
	t.Parallel()
	in := newInstallation(t)
	in.write("data/config.yaml", smallCrucible)
	if _, stderr := in.run(0, "crucible", "schedule", "create"); !strings.Contains(stderr, "nothing will run it") {
		t.Errorf("with no worker, it said %q", stderr)
	}
	worker := in.command("worker")
	if err := worker.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = worker.Wait() })
	in.run(0, "crucible", "schedule", "create", "--cron", "@every 1s", "--generations", "1")

	type status struct {
		Last     *schema.CrucibleResult `json:"last_run"`
		Schedule struct{ Runs, Skipped int }
	}
	var s status
	eventually(t, "a scheduled run to finish, and an overlap to be skipped", func() bool {
		stdout, _ := in.run(0, "crucible", "status", "--json")
		s = lastRow[status](t, stdout)
		return s.Last != nil && s.Schedule.Skipped > 0
	})
	if s.Schedule.Runs == 0 || s.Last.State != "finished" || len(s.Last.Generations) != 1 || !s.Last.Options.Inherit {
		t.Errorf("the schedule is %+v, and its run %+v", s.Schedule, s.Last)
	}
	in.run(0, "crucible", "schedule", "remove")
	if stdout, _ := in.run(0, "crucible", "schedule"); !strings.Contains(stdout, "There is no nightly run") {
		t.Errorf("once removed, it said %q", stdout)
	}
}

// BenchmarkCrucibleRun times the whole command for four generations, from an empty data folder.
func BenchmarkCrucibleRun(b *testing.B) {
	for b.Loop() {
		stdout, _ := newInstallation(b).run(0, "crucible", "run", "--generations", "4", "--json")
		r := lastRow[schema.CrucibleResult](b, stdout)
		b.ReportMetric(r.HoldoutRecallAfter-r.HoldoutRecallBefore, "gain")
		b.ReportMetric(float64(r.NewFalsePositives), "new-false-positives")
	}
}
