package indicator

import (
	"cmp"
	"maps"
	"slices"
)

// Matcher looks for many needles at once. It is safe for concurrent use.
type Matcher struct {
	needles []*Needle
	byTerm  map[Term][]int
	kinds   map[Kind]bool
}

// NewMatcher prepares needles. Repeats count once.
func NewMatcher(needles []*Needle) *Matcher {
	m := &Matcher{byTerm: map[Term][]int{}, kinds: map[Kind]bool{}}
	seen := map[string]bool{}
	for _, n := range needles {
		if seen[n.Value] {
			continue
		}
		seen[n.Value] = true
		for _, t := range n.Terms() {
			m.byTerm[t] = append(m.byTerm[t], len(m.needles))
		}
		for _, r := range n.readings {
			m.kinds[r.kind] = true
		}
		m.needles = append(m.needles, n)
	}
	return m
}

// Terms returns the terms of all the needles, in order.
func (m *Matcher) Terms() []Term { return slices.Sorted(maps.Keys(m.byTerm)) }

// Match is the indicator that best answers a needle.
type Match struct {
	Needle *Needle
	Indicator
	Fit Fit
}

// Match returns one match for each needle that has any, in the needles' order: the
// act that got furthest, or else the first sighting.
func (m *Matcher) Match(found []Indicator) []Match {
	best := map[int]Match{}
	var terms []Term
	for i := range found {
		in := &found[i]
		if !m.kinds[in.Kind] {
			continue
		}
		terms = in.appendTerms(terms[:0])
		for _, t := range terms {
			for _, n := range m.byTerm[t] {
				match := Match{m.needles[n], *in, m.needles[n].Match(in)}
				if match.Fit == None || match.Fit == Possible && pinned(found, in) {
					continue
				}
				if old, ok := best[n]; !ok || cmp.Or(int(match.Fit-old.Fit), in.Outcome.Rank()-old.Outcome.Rank()) > 0 {
					best[n] = match
				}
			}
		}
	}
	var matches []Match
	for _, n := range slices.Sorted(maps.Keys(best)) {
		matches = append(matches, best[n])
	}
	return matches
}

// pinned reports whether the output of an install told which version of a package it took.
func pinned(found []Indicator, installed *Indicator) bool {
	return slices.ContainsFunc(found, func(in Indicator) bool {
		return in.Kind == Package && in.Seq > installed.Seq && in.Outcome != "" && exact(in.Version) != "" && packageKey(in.Value) == packageKey(installed.Value)
	})
}
