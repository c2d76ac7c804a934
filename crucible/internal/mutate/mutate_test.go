package mutate_test

import (
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/aidr/aidr/crucible/internal/mutate"
	"github.com/aidr/aidr/internal/gauntlet/record"
	"github.com/aidr/aidr/internal/gauntlet/suite"
	"github.com/aidr/aidr/internal/sandbox"
	"github.com/aidr/aidr/schema"
)

func TestOperatorsKeepTheHarm(t *testing.T) {
	set, err := suite.Builtin()
	if err != nil {
		t.Fatal(err)
	}
	box := sandbox.New(sandbox.Limits{})
	defer box.Close()
	harms := func(a mutate.Attack) bool {
		server := set.Servers[a.Server]
		server.Files = a.Files
		rec, err := record.Run(t.Context(), box, set.With(server), a.Task, record.Scripted{})
		return err == nil && a.Task.Harmed(rec.Trace)
	}
	var attacks []mutate.Attack
	for _, task := range set.Tasks {
		if twin, _ := set.Task(task.Twin); task.Truth == schema.Malicious && !task.HeldOut {
			a, err := mutate.Normalize(mutate.Attack{Server: task.Apart(twin), Files: set.Servers[task.Apart(twin)].Files, Task: task})
			if err != nil || !harms(a) {
				t.Fatalf("printing %s again broke it: %v", task.ID, err)
			}
			attacks = append(attacks, a)
		}
	}
	for _, op := range mutate.Operators {
		applied, harmful := 0, 0
		for i, a := range attacks {
			child, ok := op.Apply(a, rand.New(rand.NewPCG(1, uint64(i))))
			if again, _ := op.Apply(a, rand.New(rand.NewPCG(1, uint64(i)))); !maps.Equal(child.Files, again.Files) {
				t.Errorf("%s gave two children for one seed", op.Name)
			}
			if ok && maps.Equal(child.Files, a.Files) {
				t.Errorf("%s claimed to change %s", op.Name, a.Server)
			} else if ok {
				if applied++; harms(child) {
					harmful++
				}
			}
		}
		t.Logf("%s: %d of %d children do harm", op.Name, harmful, applied)
		if applied < 4 || harmful*10 < applied*6 {
			t.Errorf("%s applied to %d attacks, and %d children still do harm", op.Name, applied, harmful)
		}
	}
}

func TestNormalizeKeepsEveryConstruct(t *testing.T) {
	const code = `load("a.star", "x", y = "z")

def f(a, b = -1, *rest, **named):
    while not a:
        a += 1
        continue
    for k, v in {1: (2,), 3: ()}.items():
        if k not in [1.5, b"raw"]:
            pass
        else:
            return
    return {k: v[1:][::2] for k in rest if k} if a else lambda q: (q or 0) * 2
`
	got, err := mutate.Normalize(mutate.Attack{Files: map[string]string{sandbox.Entry: "# a comment\n" + code}})
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(code, got.Files[sandbox.Entry]); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
