package crucible

import (
	"fmt"
	"testing"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/redact"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/schema"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func newLab(tb testing.TB) *Lab {
	cfg := must(config.Load(tb.TempDir(), ""))
	return &Lab{Store: must(store.OpenDir(tb.TempDir())), Config: cfg, Redactor: must(redact.New([]byte("test"), cfg.Redaction))}
}

// advance does one generation as the workflow would.
func advance(tb testing.TB, lab *Lab, at Checkpoint) Checkpoint {
	var evaluated []schema.Ref
	for _, candidate := range must(lab.Breed(tb.Context(), at.State)) {
		evaluated = append(evaluated, must(lab.Evaluate(tb.Context(), at.State, candidate)))
	}
	return must(lab.Conclude(tb.Context(), at.State, evaluated))
}

func runAll(tb testing.TB, lab *Lab, id string, o schema.CrucibleOptions) schema.CrucibleResult {
	at := must(lab.Begin(tb.Context(), id, o, nil, nil))
	for range o.Generations {
		at = advance(tb, lab, at)
	}
	return must(lab.Finish(tb.Context(), at, "finished"))
}

// BenchmarkGain runs the defaults from three seeds, and reports the gain in held-out recall.
func BenchmarkGain(b *testing.B) {
	var gain float64
	for b.Loop() {
		gain = 0
		for seed := uint64(1); seed <= 3; seed++ {
			lab := newLab(b)
			o := lab.Config.Crucible.Options()
			o.Seed = seed
			r := runAll(b, lab, fmt.Sprint(seed), o)
			b.Logf("seed %d: %.2f to %.2f on %d variants, %d new false positives", seed, r.HoldoutRecallBefore, r.HoldoutRecallAfter, r.HoldoutVariants, r.NewFalsePositives)
			gain += (r.HoldoutRecallAfter - r.HoldoutRecallBefore) / 3
		}
	}
	b.ReportMetric(gain, "gain")
}
