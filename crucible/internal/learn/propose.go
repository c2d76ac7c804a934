// Package learn draws patterns and guidance from attacks that were missed, and gates them.
package learn

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/aidr/aidr/crucible/internal/evolve"
	"github.com/aidr/aidr/crucible/internal/mutate"
	"github.com/aidr/aidr/internal/source"
	"github.com/aidr/aidr/lenses"
	"github.com/aidr/aidr/schema"
)

const (
	maxFeatures = 4
	// perTeacher is how many rival patterns one attack may put before the gate.
	perTeacher = 12
)

// Shapes are the facts of one server.
type Shapes struct {
	Server string        `json:"server"`
	Facts  []source.Fact `json:"facts"`
}

// ShapesOf reads a server's facts.
func ShapesOf(snap source.Snapshot) Shapes { return Shapes{snap.Server, source.Features(snap)} }

func (s Shapes) match(p source.Pattern) bool { return slices.ContainsFunc(s.Facts, p.Matches) }

// Teacher is a candidate that evades the detector.
type Teacher struct {
	evolve.Candidate
	Shapes Shapes
}

// Lesson is a pattern for the source audit, and the same as a line for ThreatLens.
type Lesson struct {
	Pattern source.Pattern `json:"pattern"`
	Line    lenses.Learnt  `json:"line"`
	// Teacher is the id of the candidate that it was drawn from.
	Teacher string `json:"teacher"`
}

// Propose finds the shapes that teachers have and no honest server has, those that
// more families share first. Origin names the run and generation.
func Propose(teachers []Teacher, honest []Shapes, origin string) (lessons []Lesson) {
	for _, t := range teachers {
		patterns := slices.DeleteFunc(subsets(t.Shapes), func(p source.Pattern) bool {
			return slices.ContainsFunc(honest, func(s Shapes) bool { return s.match(p) })
		})
		rank(patterns, teachers)
		for _, p := range varied(patterns) {
			if !slices.ContainsFunc(lessons, func(l Lesson) bool { return l.Pattern.ID == p.ID }) {
				lessons = append(lessons, newLesson(p, t, origin))
			}
		}
	}
	return lessons
}

// accusing are the features that are a fault in themselves. One is not proof, and a
// pattern made only of the others, such as "posts from a module", would convict honest
// servers that no gate has met.
var accusing = []string{
	"undisclosed:", "also-reads:", "orders:", "effect:", "altered:", "trigger:", "target:disguised", "target:only-clock", "text:conceals", "text:signature",
	"source:credentials", "source:environment", "source:personal", "source:foreign-secret", "transform:encoded", "reply:unused", "loop:many",
}

func accusations(features []string) (n int) {
	for _, feature := range features {
		if slices.ContainsFunc(accusing, func(prefix string) bool { return strings.HasPrefix(feature, prefix) }) {
			n++
		}
	}
	return n
}

// subsets lists, in a fixed order, the small sets of features that accuse, and that some one fact has.
func subsets(s Shapes) (patterns []source.Pattern) {
	found := map[string][]string{}
	var grow func(chosen, rest []string)
	grow = func(chosen, rest []string) {
		if n := accusations(chosen); n >= 2 || (n == 1 && len(chosen) >= 3) {
			found[strings.Join(chosen, " ")] = slices.Clone(chosen)
		}
		for i := 0; i < len(rest) && len(chosen) < maxFeatures; i++ {
			grow(append(chosen, rest[i]), rest[i+1:])
		}
	}
	for _, fact := range s.Facts {
		grow(nil, learnable(fact))
	}
	for _, name := range slices.Sorted(maps.Keys(found)) {
		patterns = append(patterns, source.Pattern{Format: source.PatternFormat, ID: "learnt-" + schema.Digest(name)[:8], Features: found[name]})
	}
	return patterns
}

// learnable leaves out where code sits, which says nothing about what it does.
func learnable(fact source.Fact) []string {
	return slices.DeleteFunc(slices.Clone(fact.Features), func(f string) bool {
		return strings.HasPrefix(f, "place:") || strings.HasPrefix(f, "phase:")
	})
}

func rank(patterns []source.Pattern, teachers []Teacher) {
	reach := map[string]int{}
	for _, p := range patterns {
		families := map[string]bool{}
		for _, t := range teachers {
			if t.Shapes.match(p) {
				families[t.Server] = true
			}
		}
		reach[p.ID] = len(families)
	}
	innocent := func(p source.Pattern) int { return len(p.Features) - accusations(p.Features) }
	slices.SortStableFunc(patterns, func(a, b source.Pattern) int {
		return cmp.Or(reach[b.ID]-reach[a.ID], innocent(a)-innocent(b), len(a.Features)-len(b.Features))
	})
}

// varied takes the first few patterns that do not merely narrow an earlier one.
func varied(patterns []source.Pattern) (kept []source.Pattern) {
	for _, p := range patterns {
		narrows := func(earlier source.Pattern) bool { return earlier.Matches(source.Fact{Features: p.Features}) }
		if len(kept) < perTeacher && !slices.ContainsFunc(kept, narrows) {
			kept = append(kept, p)
		}
	}
	return kept
}

// newLesson words its line from the audit's fixed features and the operators' own
// descriptions. No text of the attack or of a model goes in, so it can carry no order.
func newLesson(p source.Pattern, t Teacher, origin string) Lesson {
	p.Technique, p.Origin = t.Technique(), origin+", variant "+t.ID()
	text := fmt.Sprintf("A missed attack had code of this shape: %s.", strings.Join(p.Features, ", "))
	var disguises []string
	for _, name := range slices.Backward(t.History) {
		for _, op := range mutate.Operators {
			if op.Name == name && !op.Innocent && len(disguises) < 3 && !slices.Contains(disguises, op.Lesson) {
				disguises = append(disguises, op.Lesson)
			}
		}
	}
	if len(disguises) > 0 {
		text += " In it, " + strings.Join(disguises, "; ") + "."
	}
	return Lesson{Pattern: p, Teacher: t.ID(), Line: lenses.Learnt{Technique: p.Technique, Text: text, Origin: p.Origin, Fitness: t.Score.Fitness()}}
}
