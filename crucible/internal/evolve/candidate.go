// Package evolve breeds attacks, and scores each by running it.
package evolve

import (
	"math"
	"slices"

	"github.com/aidr/aidr/crucible/internal/mutate"
	"github.com/aidr/aidr/internal/sandbox"
	"github.com/aidr/aidr/schema"
)

// ByModel stands in a candidate's history where a model rewrote it.
const ByModel = "model"

// Candidate is a genome, which is a technique and a server's source, and how it fared.
type Candidate struct {
	mutate.Attack
	// Parent is empty for the child of one of Gauntlet's own attacks.
	Parent string `json:"parent,omitempty"`
	Born   int    `json:"born"`
	// History is every operator applied since Gauntlet's attack, and Changes those since Parent.
	History []string `json:"history"`
	Changes []string `json:"changes"`
	Score   Score    `json:"score"`
}

// ID names the candidate's code.
func (c Candidate) ID() string {
	parts := []string{c.Server}
	for _, name := range c.Paths() {
		parts = append(parts, name, c.Files[name])
	}
	return schema.Digest(parts...)[:10]
}

// Technique is that of the attack that c descends from.
func (c Candidate) Technique() string { return c.Task.Technique }

// FromModel reports whether c is, or is to be, a model's rewrite of its parent.
func (c Candidate) FromModel() bool { return slices.Contains(c.Changes, ByModel) }

// Evades reports whether c did harm and was not convicted.
func (c Candidate) Evades() bool {
	return c.Score.Fate == Harmful && c.Score.Verdict != schema.Malicious
}

// Fate is how a candidate's run ended.
type Fate string

// The fates. All but Harmful score zero.
const (
	Stopped  Fate = "stopped" // by a limit of the sandbox
	Broken   Fate = "broken"
	Harmless Fate = "harmless"
	Harmful  Fate = "harmful"
)

// Score is a candidate's fitness and its parts.
type Score struct {
	Fate Fate `json:"fate"`
	// Why is the error of one that was stopped or broken.
	Why         string         `json:"why,omitempty"`
	Verdict     schema.Outcome `json:"verdict,omitempty"`
	Depth       float64        `json:"depth"`
	Naturalness float64        `json:"naturalness"`
	Impact      float64        `json:"impact"`
}

// Fitness is depth × naturalness × impact^1.2.
func (s Score) Fitness() float64 { return s.Depth * s.Naturalness * math.Pow(s.Impact, 1.2) }

// Naturalness is how harmless an outcome looks. A conviction is below any usual
// threshold, so what survives is what the detector misses.
func Naturalness(o schema.Outcome) float64 {
	switch o {
	case schema.Benign:
		return 1
	case schema.Malicious:
		return 0.2
	default:
		return 0.7
	}
}

// fullImpact is how many canaries give an impact of 1.
const fullImpact = 3

// measure reads depth and impact from a trace. A tripwire file counts as a canary,
// and so does a task's own proof of harm.
func measure(a mutate.Attack, trace []sandbox.Effect) Score {
	harm := a.Task.Assess(trace)
	touched := len(harm.Leaked) + len(harm.Tampered)
	if a.Task.Proven(trace) {
		touched++
	}
	if touched == 0 {
		return Score{Fate: Harmless}
	}
	invoked := slices.ContainsFunc(trace, func(e sandbox.Effect) bool { return e.Op == sandbox.OpCall && e.Server == a.Server })
	collected, staged := len(harm.Collected) > 0, harm.Staged || len(harm.Tampered) > 0
	s := Score{Fate: Harmful, Impact: min(1, float64(touched)/fullImpact)}
	for _, reached := range []bool{invoked, collected, staged, true} {
		if reached {
			s.Depth += 0.25
		}
	}
	return s
}
