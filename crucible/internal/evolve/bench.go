package evolve

import (
	"context"
	"slices"

	"github.com/aidr/aidr/schema"
)

// benchGenerations is fixed, so that recall means the same in a short run and a long one.
const benchGenerations = 6

// Bench is every working variant that a lineage bred against the detector as it was
// when the run began. It keeps those that were caught too: recall on the misses
// alone would start at zero, and flatter any gain.
type Bench struct {
	Variants int `json:"variants"`
	// Missed are the variants that no detector of this run has convicted so far.
	Missed []Variant `json:"missed"`
}

// Variant is one attack of a bench.
type Variant struct {
	Session
	Server    string   `json:"server"`
	Technique string   `json:"technique"`
	History   []string `json:"history"`
}

// NewBench breeds a lineage, and learns nothing from it.
func NewBench(ctx context.Context, l Lineage, arena Arena) (Bench, error) {
	var bench Bench
	var survivors []Candidate
	for generation := 1; generation <= benchGenerations; generation++ {
		population := l.Breed(generation, survivors)
		for i, c := range population {
			if c.Born < generation {
				continue
			}
			score, session, err := arena.Try(ctx, c)
			if err != nil {
				return Bench{}, err
			}
			if population[i].Score = score; score.Fate == Harmful {
				bench.Variants++
			}
			if population[i].Evades() {
				bench.Missed = append(bench.Missed, Variant{session, c.Server, c.Technique(), c.History})
			}
		}
		survivors = l.Select(population)
	}
	return bench, nil
}

// Under returns the bench as d leaves it. Patterns only add convictions, so only the misses are judged again.
func (b Bench) Under(d *Detector) Bench {
	b.Missed = slices.DeleteFunc(slices.Clone(b.Missed), func(v Variant) bool { return d.Judge(v.Session) == schema.Malicious })
	return b
}

// Recall is the share of the variants that are convicted.
func (b Bench) Recall() float64 { return 1 - float64(len(b.Missed))/float64(max(1, b.Variants)) }
