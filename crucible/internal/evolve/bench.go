package evolve

import (
	"context"
	"slices"

	"github.com/aidr/aidr/schema"
)

// A bench is short lines of descent, the same number from each founder. One population
// would soon hold little but the one or two families that evade best.
const lineLength = 3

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
	for line := range l.Options.Population * 7 / 2 { // by default, three from each founder
		random := Random(l.Options.Seed, l.Name, line)
		next, best := newFounder(l.Founders[line%len(l.Founders)], random), Candidate{}
		for range lineLength {
			var session Session
			var err error
			if next.Score, session, err = arena.Try(ctx, next); err != nil {
				return Bench{}, err
			}
			if next.Score.Fate == Harmful {
				bench.Variants++
			}
			if next.Evades() {
				bench.Missed = append(bench.Missed, Variant{session, next.Server, next.Technique(), next.History})
			}
			if next.Score.Fitness() >= best.Score.Fitness() {
				best = next
			}
			next = Candidate{Attack: best.Attack, History: slices.Clone(best.History)}
			next.change(random, childChanges)
		}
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
