package keyword_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/aidr/aidr/internal/redact/keyword"
)

func TestFindAgreesWithAPlainSearch(t *testing.T) {
	words := []string{"ab_", "abba", "b_ab_a", "_b_"}
	var set keyword.Set
	for id, w := range words {
		set.Add(w, id)
	}
	rng := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		text := ""
		for range rng.IntN(40) {
			text += []string{"a", "B", "b", "_", "é"}[rng.IntN(5)]
		}
		text += "."
		got, want := map[[2]int]bool{}, map[[2]int]bool{}
		set.Find(text, func(id, at int) { got[[2]int{id, at}] = true })
		for id, w := range words {
			for at := range len(text) {
				if strings.HasPrefix(strings.ToLower(text)[at:], w) {
					want[[2]int{id, at}] = true
				}
			}
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatalf("%q: %s", text, diff)
		}
	}
}
