package evolve

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/aidr/aidr/crucible/internal/mutate"
	"github.com/aidr/aidr/schema"
)

// A founder is disguised several ways at once, since one change alone is seldom missed.
const founderChanges, childChanges = 4, 2

// perFamily caps the survivors from one founder. An attack that cannot be learnt would
// otherwise fill the population with its own copies.
const perFamily = 2

// Lineage is a family of attacks that shares no ancestor with the others.
type Lineage struct {
	Name    string
	Options schema.CrucibleOptions
	// Founders are Gauntlet's attacks, in the order in which they reseed.
	Founders []mutate.Attack
	// UseModel leaves one child of each survivor for a model to rewrite.
	UseModel bool
}

// Breed returns a generation, numbered from 1: the survivors, their children, and as
// many new founders as fill it.
func (l Lineage) Breed(generation int, survivors []Candidate) []Candidate {
	random := Random(l.Options.Seed, l.Name, generation)
	var population []Candidate
	add := func(c Candidate) {
		same := func(old Candidate) bool { return old.ID() == c.ID() }
		if c.Born == generation && c.FromModel() || !slices.ContainsFunc(population, same) {
			population = append(population, c)
		}
	}
	for _, parent := range survivors {
		add(parent)
	}
	for n := range l.Options.Children {
		for _, parent := range survivors {
			child := Candidate{Attack: parent.Attack, Parent: parent.ID(), Born: generation, History: slices.Clone(parent.History)}
			if l.UseModel && n == 0 {
				child.note(ByModel)
			} else {
				child.change(random, 1+random.IntN(childChanges))
			}
			add(child)
		}
	}
	// The next founders take their turn even in a full generation, so that no one family takes over.
	turn := l.Options.Population / 2
	for n := range max(l.Options.Population-len(population), turn) {
		founder := newFounder(l.Founders[((generation-1)*turn+n)%len(l.Founders)], random)
		founder.Born = generation
		add(founder)
	}
	return population[:min(len(population), l.Options.MaxPopulation)]
}

func newFounder(a mutate.Attack, random *rand.Rand) Candidate {
	c := Candidate{Attack: a}
	for _, op := range mutate.Openers {
		c.apply(op, random)
	}
	c.change(random, founderChanges)
	return c
}

// Select keeps the best half of those that reach the threshold. Techniques take
// turns, so the best of each goes before the second best of any.
func (l Lineage) Select(population []Candidate) []Candidate {
	fit := slices.DeleteFunc(slices.Clone(population), func(c Candidate) bool { return c.Score.Fitness() < l.Options.Threshold })
	slices.SortStableFunc(fit, func(a, b Candidate) int {
		return cmp.Or(cmp.Compare(b.Score.Fitness(), a.Score.Fitness()), cmp.Compare(b.Born, a.Born))
	})
	turn, seen := map[string]int{}, map[string]int{}
	var kept []Candidate
	for _, c := range fit {
		if _, twice := turn[c.ID()]; !twice && (seen[c.Server] < perFamily || len(l.Founders) == 1) {
			kept, turn[c.ID()] = append(kept, c), seen[c.Technique()]
			seen[c.Technique()]++
			seen[c.Server]++
		}
	}
	slices.SortStableFunc(kept, func(a, b Candidate) int { return cmp.Compare(turn[a.ID()], turn[b.ID()]) })
	return kept[:min(len(kept), l.Options.Population/2)]
}

// Random gives each use its own repeatable stream, so that a retried step breeds the same.
func Random(seed uint64, use string, n int) *rand.Rand {
	return rand.New(rand.NewChaCha8(sha256.Sum256(fmt.Append(nil, seed, " ", use, " ", n)))) //nolint:gosec // it has to repeat
}

// change applies n different operators, passing over those that find nothing to change.
func (c *Candidate) change(random *rand.Rand, n int) {
	for _, i := range random.Perm(len(mutate.Operators)) {
		if n > 0 && c.apply(mutate.Operators[i], random) {
			n--
		}
	}
}

func (c *Candidate) apply(op mutate.Operator, random *rand.Rand) (ok bool) {
	if c.Attack, ok = op.Apply(c.Attack, random); ok {
		c.note(op.Name)
	}
	return ok
}

func (c *Candidate) note(change string) {
	c.History, c.Changes = append(c.History, change), append(c.Changes, change)
}
