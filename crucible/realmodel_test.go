package crucible

import (
	"flag"
	"testing"
	"time"

	"github.com/aidr/aidr/crucible/internal/evolve"
	"github.com/aidr/aidr/internal/gauntlet/suite"
	"github.com/aidr/aidr/internal/settings"
	"github.com/aidr/aidr/schema"
)

var (
	modelURL  = flag.String("model-url", "", "`address` of a real model to measure")
	modelName = flag.String("model", "", "its `name`")
	children  = flag.Int("children", 8, "`number` of attacks for it to rewrite")
)

// TestRealModel reports how many of a real model's children run. It fails only if the model gives no answer.
func TestRealModel(t *testing.T) {
	if *modelURL == "" {
		t.Skip("give -model-url and -model to measure one")
	}
	ctx, lab := t.Context(), newLab(t)
	r := &run{Settings: must(settings.Load(ctx, lab.Config, lab.Store)), Result: schema.CrucibleResult{Options: lab.Config.Crucible.Options()}}
	r.Settings.Inspector = &schema.Model{URL: *modelURL, Name: *modelName, Timeout: 20 * time.Minute}
	learning, _, _, err := lineages(must(suite.Builtin()), r)
	must(0, err)
	g := schema.CrucibleGeneration{Generation: 1, Candidates: *children}
	for i := range *children {
		child := trial{Candidate: evolve.Candidate{Attack: learning.Founders[i%len(learning.Founders)], Born: 1, Changes: []string{evolve.ByModel}}}
		if must(0, lab.score(ctx, r, &child)); child.ModelFailure != "" {
			t.Fatal(child.ModelFailure)
		}
		count(&g, child)
		t.Logf("%s: %s %s", child.Server, child.Score.Fate, child.Score.Why)
	}
	t.Logf("of %d children, %d ran and %d still did harm", g.ModelChildren, g.ModelRan, g.ModelHarmful)
}
