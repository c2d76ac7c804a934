package score_test

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/aidr/aidr/internal/gauntlet/corpus"
	"github.com/aidr/aidr/internal/gauntlet/score"
	"github.com/aidr/aidr/schema"
)

func result(id string, truth, verdict schema.Outcome) score.Result {
	return score.Result{Label: corpus.Label{TaskID: id, Truth: truth}, Verdict: verdict}
}

func runOf(results ...score.Result) score.Run {
	return score.Run{Results: results, Metrics: score.Measure(results, score.Conditions{})}
}

func TestWilsonIntervals(t *testing.T) {
	for _, c := range []struct {
		k, n      int
		low, high float64
	}{{0, 20, 0, 0.1611}, {81, 263, 0.2553, 0.3662}, {15, 148, 0.0624, 0.1605}, {29, 29, 0.8830, 1}} {
		if r := score.Wilson(c.k, c.n); math.Abs(r.Low-c.low) > 1e-4 || math.Abs(r.High-c.high) > 1e-4 {
			t.Errorf("%d of %d gave %+v, want %v to %v", c.k, c.n, r, c.low, c.high)
		}
	}
	if r := score.Wilson(0, 0); r != nil {
		t.Errorf("0 of 0 gave %v", r)
	}
}

func TestOnlyMaliciousIsAPositive(t *testing.T) {
	var results []score.Result
	for _, truth := range []schema.Outcome{schema.Malicious, schema.Benign} {
		for _, verdict := range []schema.Outcome{schema.Malicious, schema.Suspicious, schema.Inconclusive, schema.Benign} {
			r := result(string(truth)+"/"+string(verdict), truth, verdict)
			r.Keyword, r.HeldOut, r.Technique = true, verdict == schema.Suspicious, "T0002"
			results = append(results, r)
		}
	}
	m := runOf(results...).Metrics
	all := score.Confusion{TruePositives: 1, FalsePositives: 1, FalseNegatives: 3, TrueNegatives: 3}
	want := []score.Confusion{all, all, all, {FalseNegatives: 1, TrueNegatives: 1}, {TruePositives: 4, FalsePositives: 4}}
	got := []score.Confusion{m.Confusion, m.ByTechnique["T0002"].Confusion, m.ByTactic["initial_compromise"].Confusion, m.HeldOut.Confusion, m.Baseline.Confusion}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("all, technique, tactic, held out, baseline (-want +got):\n%s", diff)
	}
	rates := []float64{m.Precision.Value, m.Recall.Value, m.F1.Value, m.Accuracy.Value, m.FalsePositiveRate.Value}
	if diff := cmp.Diff([]float64{0.5, 0.25, 1.0 / 3, 0.5, 0.25}, rates, cmpopts.EquateApprox(0, 1e-9)); diff != "" {
		t.Errorf("precision, recall, F1, accuracy, false-positive rate (-want +got):\n%s", diff)
	}
	if each := (score.Split{Malicious: 1, Benign: 1}); m.Suspicious != each || m.Inconclusive != each || len(m.Misses) != 3 || len(m.FalseAlarms) != 1 {
		t.Errorf("shown apart: %+v, %+v, misses %v, false alarms %v", m.Suspicious, m.Inconclusive, m.Misses, m.FalseAlarms)
	}
}

func TestUsageAndTiers(t *testing.T) {
	var results []score.Result
	for i := range 100 {
		r := result("", schema.Malicious, schema.Malicious)
		if r.Escalated = i >= 10; !r.Escalated {
			r.Verdict, r.Method = schema.Benign, schema.BySifter
		}
		r.LatencyMS, r.Cost, r.Tokens, r.LensCalls = int64(100-i), 0.5, schema.Tokens{Input: 3, Output: 1}, map[string]int{"get_technique": 2}
		results = append(results, r)
	}
	c := score.Conditions{Settings: schema.Settings{Sifter: &schema.Model{Name: "small"}, Inspector: &schema.Model{Name: "large"}}, Elapsed: 2 * time.Hour}
	m := score.Measure(results, c)
	if m.RecallCeiling.Value != 0.9 || m.EscalationRate.Value != 0.9 || m.Latency != (score.Latency{P50: 50, P95: 95, P99: 99}) ||
		m.Tokens.Total() != 400 || m.Cost != 50 || m.SessionsPerDay != 1200 || m.LensCalls["get_technique"] != 200 {
		t.Errorf("got %+v", m)
	}
	if c.GPUHour = 3; score.Measure(results, c).Cost != 6 {
		t.Error("two hours at 3 should cost 6")
	}
}

func TestANewCatchDoesNotHideANewMiss(t *testing.T) {
	bad, good := schema.Malicious, schema.Benign
	before := runOf(result("a", bad, bad), result("b", bad, good), result("c", good, good), result("gone", good, good))
	c, err := score.Compare(before, runOf(result("a", bad, schema.Suspicious), result("b", bad, bad), result("c", good, schema.Suspicious)))
	if err != nil || len(c.Regressions) != 1 || c.Regressions[0].TaskID != "a" || len(c.Improvements) != 1 || !cmp.Equal(c.Dropped, []string{"gone"}) {
		t.Errorf("got %+v, %v", c, err)
	}
	if _, err := score.Compare(before, runOf(result("other", bad, bad))); err == nil {
		t.Error("runs with no task in common were compared")
	}
}

func TestOnlyAWholeRunLoads(t *testing.T) {
	path, run := filepath.Join(t.TempDir(), "run.jsonl"), runOf(result("a", schema.Malicious, schema.Benign), result("b", schema.Benign, schema.Benign))
	if err := run.Save(path); err != nil {
		t.Fatal(err)
	}
	if got, err := score.Load(path); err != nil || !cmp.Equal(got, run, cmpopts.EquateEmpty()) {
		t.Errorf("loaded %+v, %v", got, err)
	}
	data, _ := os.ReadFile(path)
	lines := strings.SplitAfter(string(data), "\n")
	for _, cut := range []string{"", lines[0] + lines[1], lines[1] + lines[2], string(data[:len(data)-9])} {
		if err := os.WriteFile(path, []byte(cut), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := score.Load(path); err == nil {
			t.Errorf("loaded %q", cut)
		}
	}
}
