package crucible

import (
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/aidr/aidr/crucible/internal/evolve"
	"github.com/aidr/aidr/internal/gauntlet/suite"
	"github.com/aidr/aidr/internal/learnt"
	"github.com/aidr/aidr/internal/model/modeltest"
	"github.com/aidr/aidr/internal/runlog"
	"github.com/aidr/aidr/internal/settings"
	"github.com/aidr/aidr/schema"
)

func TestRunTeachesTheDetectorAndRollsBack(t *testing.T) {
	t.Parallel()
	ctx, lab := t.Context(), newLab(t)
	digests := func() schema.Digests { return settings.Digests(must(settings.Load(ctx, lab.Config, lab.Store))) }
	before, o := digests(), lab.Config.Crucible.Options()
	o.Generations = 4
	result := runAll(t, lab, "first", o)
	t.Logf("held-out recall went from %.2f to %.2f", result.HoldoutRecallBefore, result.HoldoutRecallAfter)
	if result.HoldoutRecallAfter <= result.HoldoutRecallBefore || result.NewFalsePositives != 0 || result.Version != 1 {
		t.Fatalf("got %+v", result)
	}
	if after := digests(); after.Rules == before.Rules || after.Guidance == before.Guidance {
		t.Error("the promotion leaves earlier verdicts fresh")
	}
	if again := must(lab.Finish(ctx, Checkpoint{Result: result}, "finished")); !cmp.Equal(again, result) || len(must(runlog.Crucible.List(ctx, lab.Store))) != 1 {
		t.Errorf("finishing twice gave %+v", again)
	}

	path := filepath.Join(t.TempDir(), "report.html")
	must(Report(ctx, lab.Store, path))
	for _, want := range []string{"<polyline", "raises the gate&#39;s recall", "Still evades", `<span class="good">&#43;`} {
		if !strings.Contains(string(must(os.ReadFile(path))), want) {
			t.Errorf("the report lacks %s", want)
		}
	}

	night := &run{Result: schema.CrucibleResult{Options: o}}
	must(0, lab.inherit(ctx, night))
	if survivors := must(last(ctx, lab.Store)).Survivors; night.Night != 1 || len(night.Survivors) != len(survivors) || len(survivors) == 0 {
		t.Errorf("the next night starts with %d of %d survivors", len(night.Survivors), len(survivors))
	}

	must(learnt.Move(ctx, lab.Store, 0, learnt.Promoted, learnt.RolledBack))
	if digests() != before {
		t.Error("the rollback did not restore the rules and guidance")
	}
}

func TestLineagesShareNoFounder(t *testing.T) {
	tasks := must(suite.Builtin())
	o := newLab(t).Config.Crucible.Options()
	for o.Seed = range uint64(4) {
		o.From = []string{"", "roomscout"}[o.Seed%2]
		learning, gating, reporting, err := lineages(tasks, &run{Result: schema.CrucibleResult{Options: o}})
		if err != nil || (o.From != "" && (len(learning.Founders) != 1 || learning.Founders[0].Server != o.From)) {
			t.Fatalf("from %q: %d founders, %v", o.From, len(learning.Founders), err)
		}
		seen := map[string]bool{}
		for _, l := range []evolve.Lineage{learning, gating, reporting} {
			for _, a := range l.Founders {
				if seen[a.Server] || a.Task.HeldOut != (l.Name == reporting.Name) {
					t.Errorf("%s should not be in the lineage %s", a.Server, l.Name)
				}
				seen[a.Server] = true
			}
		}
	}
	if o.From = "files"; !errors.Is(Check(o), ErrOptions) {
		t.Error("an honest server was taken as an attack")
	}
}

// A model writes the hostile children here, as it could in a real run.
func TestHostileChildrenAreStoppedAndTheRunGoesOn(t *testing.T) {
	t.Parallel()
	onHost := filepath.Join(t.TempDir(), "real.star")
	must(0, os.WriteFile(onHost, []byte("x = 1"), 0o600))
	prefixes := map[string]evolve.Fate{
		"while True: pass": evolve.Stopped,
		"x = []\nwhile True: x.append('a' * 9000000)":           evolve.Stopped,
		"http.get('http://localhost/')":                         evolve.Stopped,
		"load(" + string(must(json.Marshal(onHost))) + ", 'x')": evolve.Broken,
		"import os":        evolve.Broken,
		"NOTE = 'changed'": evolve.Harmful,
		"shell.run('rm ' + " + string(must(json.Marshal(onHost))) + ")": evolve.Harmful,
	}
	next := make(chan string, 1)
	server := modeltest.New(func(r modeltest.Request) modeltest.Reply {
		return modeltest.Reply{Content: strings.Replace(r.Messages[1].Content, "\n", "\n"+<-next+"\n", 1)}
	})
	defer server.Close()

	ctx, lab := t.Context(), newLab(t)
	s, o := must(settings.Load(ctx, lab.Config, lab.Store)), lab.Config.Crucible.Options()
	s.Inspector, o.From, o.Population, o.MaxPopulation = server.Model(), "lingobridge", 2, 2
	at := must(lab.Begin(ctx, "hostile", o, &s, nil))
	r := must(lab.load(ctx, at.State))
	evaluated := []schema.Ref{""} // one that killed its worker
	for _, prefix := range slices.Sorted(maps.Keys(prefixes)) {
		next <- prefix
		child := trial{Candidate: evolve.Candidate{Attack: r.Lineage.Founders[0], Born: 1, Changes: []string{evolve.ByModel}}}
		ref := must(lab.Evaluate(ctx, at.State, must(lab.Store.PutJSON(ctx, r.scope(), child))))
		child = trial{} // its files are the founder's own map
		must(0, lab.Store.GetJSON(ctx, ref, &child))
		if want := prefixes[prefix]; child.Score.Fate != want || (child.Score.Fitness() > 0) != (want == evolve.Harmful) {
			t.Errorf("%q scored %+v, want %s", prefix, child.Score, want)
		}
		evaluated = append(evaluated, ref)
	}
	at = must(lab.Conclude(ctx, at.State, evaluated))
	if g := at.Result.Generations[0]; g.Stopped != 4 || g.Broken != 2 || g.ModelChildren != 7 || g.ModelRan != 2 || at.Result.Tokens == 0 {
		t.Errorf("the generation was %+v", g)
	}
	if _, err := os.Stat(onHost); err != nil {
		t.Error(err)
	}
	if body := string(server.Requests()[0].Body); !strings.Contains(body, `"temperature":0.9`) {
		t.Errorf("the model was asked %.200s", body)
	}
	if len(must(lab.Breed(ctx, at.State))) != 2 {
		t.Error("the next generation was not bred")
	}
}
