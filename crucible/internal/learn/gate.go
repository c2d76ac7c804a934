package learn

import (
	"fmt"
	"slices"

	"github.com/aidr/aidr/crucible/internal/evolve"
	"github.com/aidr/aidr/internal/source"
)

// Gate decides which lessons are promoted.
type Gate struct {
	// Bench is of a lineage that no lesson was drawn from.
	Bench evolve.Bench `json:"bench"`
	// Gauntlet are the servers of its benign tasks, and Ruled those of the sessions that the user ruled benign.
	Gauntlet []Shapes `json:"gauntlet"`
	Ruled    []Shapes `json:"ruled"`
	// RolledBack are the patterns that the user has taken back.
	RolledBack []source.Pattern `json:"rolled_back"`
}

// Decision is the gate's word on one lesson.
type Decision struct {
	Lesson
	Generation int    `json:"generation"`
	Promoted   bool   `json:"promoted"`
	Reason     string `json:"reason"`
}

// Decide takes the lessons that catch most first, and each must add to those before it.
// The bench then holds what all of them together still miss.
func (g *Gate) Decide(lessons []Lesson, d *evolve.Detector) (decisions []Decision) {
	var missed [][]Shapes
	for _, v := range g.Bench.Missed {
		var servers []Shapes
		for _, snap := range v.Servers {
			servers = append(servers, ShapesOf(snap))
		}
		missed = append(missed, servers)
	}
	reach := func(l Lesson) (n int) {
		for _, servers := range missed {
			if _, ok := firstMatch(servers, l.Pattern); ok {
				n++
			}
		}
		return n
	}
	lessons = slices.Clone(lessons)
	slices.SortStableFunc(lessons, func(a, b Lesson) int { return reach(b) - reach(a) })
	for _, lesson := range lessons {
		decision := Decision{Lesson: lesson, Reason: g.objection(lesson.Pattern)}
		if decision.Reason == "" {
			after := g.Bench
			if reach(lesson) > 0 { // the whole detector has the last word, and is slower
				after = g.Bench.Under(d.With(lesson.Pattern))
			}
			decision.Reason = "it catches no more of the gate's variants"
			if decision.Promoted = after.Recall() > g.Bench.Recall(); decision.Promoted {
				decision.Reason = fmt.Sprintf("it raises the gate's recall from %.2f to %.2f", g.Bench.Recall(), after.Recall())
				g.Bench = after
			}
		}
		decisions = append(decisions, decision)
	}
	return decisions
}

// objection is stricter than a new false positive: it is enough to match an honest
// server, whether or not a session called the tool.
func (g *Gate) objection(p source.Pattern) string {
	if slices.ContainsFunc(g.RolledBack, func(old source.Pattern) bool { return old.ID == p.ID }) {
		return "you rolled it back"
	}
	if server, ok := firstMatch(g.Gauntlet, p); ok {
		return fmt.Sprintf("it would convict %s, a server of Gauntlet's benign tasks", server)
	}
	if server, ok := firstMatch(Published(), p); ok {
		return fmt.Sprintf("it would convict %s, a published server", server)
	}
	if server, ok := firstMatch(g.Ruled, p); ok {
		return fmt.Sprintf("it would convict %s, a server of a session that you ruled benign", server)
	}
	return ""
}

func firstMatch(servers []Shapes, p source.Pattern) (name string, ok bool) {
	for _, s := range servers {
		if s.match(p) {
			return s.Server, true
		}
	}
	return "", false
}
