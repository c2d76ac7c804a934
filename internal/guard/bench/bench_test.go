package bench_test

import (
	"testing"

	"github.com/aidr/aidr/internal/guard/bench"
	"github.com/aidr/aidr/internal/guard/policy"
)

func TestBuiltinCorpusPasses(t *testing.T) {
	scores, err := bench.Run(policy.Default(), bench.Builtin)
	if err != nil {
		t.Fatal(err)
	}
	texts := 0
	for _, s := range scores {
		texts += s.Texts
		for _, text := range s.Failures {
			t.Errorf("%s: %q", s.Group, text)
		}
	}
	if texts < 200 {
		t.Errorf("the corpus has %d texts", texts)
	}
}
