package paybench_test

import (
	"testing"

	"github.com/aidr/aidr/internal/pay/paybench"
)

func TestEveryScenarioPasses(t *testing.T) {
	results, err := paybench.Run(t.Context())
	if err != nil || len(results) < 40 {
		t.Fatalf("%d scenarios, %v", len(results), err)
	}
	for _, r := range results {
		if !r.Passed {
			t.Errorf("%s: got %q, want %q", r.Name, r.Got, r.Want)
		}
	}
}
