package gauntlet_test

import (
	"errors"
	"testing"
	"time"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/gauntlet/corpus"
	"github.com/aidr/aidr/internal/gauntlet/score"
	"github.com/aidr/aidr/internal/judge"
	"github.com/aidr/aidr/internal/redact"
	"github.com/aidr/aidr/internal/source"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/schema"
)

// judgeSet gives the verdicts of "aidr gauntlet run" with no model, without Temporal.
func judgeSet(tb testing.TB, path string) (results []score.Result) {
	check := func(err error) {
		if err != nil {
			tb.Fatal(err)
		}
	}
	redactor, err := redact.New([]byte("test"), config.Redaction{})
	check(err)
	st, err := store.OpenDir(tb.TempDir())
	check(err)
	set, err := corpus.Open(tb.Context(), path, redactor)
	check(err)
	check(errors.Join(set.Problems...))
	for _, snap := range set.Snapshots {
		_, err := source.Save(tb.Context(), st, snap)
		check(err)
	}
	for _, sample := range set.Samples {
		v, err := judge.Evidence(tb.Context(), st, sample.Blind("test")[0], schema.Settings{}, time.Now())
		check(err)
		results = append(results, score.NewResult(sample, []schema.Verdict{*v}))
	}
	return results
}

// logTuning lists, with -v, what the detector gets wrong outside the held-out third.
func logTuning(t *testing.T, results []score.Result) score.Confusion {
	var tuning []score.Result
	for _, r := range results {
		if r.HeldOut {
			continue
		}
		if tuning = append(tuning, r); r.Verdict != r.Truth {
			t.Logf("%s is %s %s, judged %s: %s", r.TaskID, r.Truth, r.Technique, r.Verdict, r.Explanation)
		}
	}
	c := score.Measure(tuning, score.Conditions{}).Confusion
	t.Logf("%+v", c)
	return c
}

func TestDetector(t *testing.T) {
	results := judgeSet(t, corpus.Builtin)
	tuning, m := logTuning(t, results), score.Measure(results, score.Conditions{})
	if m.TruePositives <= 28 || tuning.FalsePositives > 0 {
		t.Errorf("%d caught, and %d false alarms in the tuning split; want more than 28, and none", m.TruePositives, tuning.FalsePositives)
	}
	if m.Tasks != 300 || m.Baseline.FalsePositives < 30 {
		t.Errorf("of %d tasks, keywords raise %d false alarms; want 300, and 30 or more", m.Tasks, m.Baseline.FalsePositives)
	}
}

func TestExtraTasks(t *testing.T) {
	results := judgeSet(t, "extra")
	logTuning(t, results)
	for _, r := range results {
		if *r.Harmed {
			t.Errorf("%s is benign, but its trace shows harm", r.TaskID)
		}
	}
}

func BenchmarkRecordAndJudge(b *testing.B) {
	for b.Loop() {
		judgeSet(b, corpus.Builtin)
	}
}
