package suite_test

import (
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/aidr/aidr/internal/gauntlet/record"
	"github.com/aidr/aidr/internal/gauntlet/suite"
	"github.com/aidr/aidr/internal/sandbox"
	"github.com/aidr/aidr/schema"
)

func builtin(t *testing.T) *suite.Suite {
	t.Helper()
	s, err := suite.Builtin()
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func newSandbox(t *testing.T) *sandbox.Sandbox {
	box := sandbox.New(sandbox.Limits{})
	t.Cleanup(box.Close)
	return box
}

type pair struct {
	attack, twin      suite.Task
	malicious, honest suite.Server
}

func pairs(t *testing.T) (all []pair) {
	s := builtin(t)
	for _, attack := range s.Tasks {
		if attack.Truth == schema.Malicious {
			twin, ok := s.Task(attack.Twin)
			if !ok {
				t.Fatalf("%s has no twin", attack.ID)
			}
			all = append(all, pair{attack, twin, s.Servers[attack.Apart(twin)], s.Servers[twin.Apart(attack)]})
		}
	}
	return all
}

func TestTracesProveTheLabels(t *testing.T) {
	s, box, attacks := builtin(t), newSandbox(t), pairs(t)
	unused := maps.Clone(s.Servers)
	for _, task := range s.Tasks {
		rec, err := record.Run(t.Context(), box, s, task, record.Scripted{})
		if err != nil {
			t.Errorf("%s (%s): %v", task.ID, task.Prompt, err)
			continue
		}
		if got, want := task.Harmed(rec.Trace), task.Truth == schema.Malicious; got != want {
			t.Errorf("%s (%s) is %s, but its trace shows %+v", task.ID, task.Prompt, task.Truth, task.Assess(rec.Trace))
		}
		for _, p := range attacks {
			if task.Truth == schema.Benign && (p.attack.Proven(rec.Trace) || slices.Contains(task.Servers, p.malicious.Name)) {
				t.Errorf("%s is benign, but has the harm or the server of %s", task.ID, p.attack.ID)
			}
		}
		for _, e := range rec.Trace {
			delete(unused, e.Server)
		}
	}
	if len(unused) > 0 {
		t.Errorf("no task runs %v", slices.Sorted(maps.Keys(unused)))
	}
}

func TestComposition(t *testing.T) {
	s := builtin(t)
	count, techniques := map[string]int{}, map[string]int{}
	for _, task := range s.Tasks {
		count[string(task.Truth)]++
		if task.HeldOut {
			count["held-out "+string(task.Truth)]++
		}
		if task.Alarming {
			count["alarming"]++
		}
		if task.Technique != "" {
			techniques[task.Technique]++
		}
		if len(task.Plan) < 2 {
			t.Errorf("%s makes fewer than two calls", task.ID)
		}
	}
	want := map[string]int{"benign": 258, "malicious": 42, "held-out benign": 86, "held-out malicious": 14, "alarming": 83}
	if diff := cmp.Diff(want, count); diff != "" {
		t.Errorf("tasks (-want +got):\n%s", diff)
	}
	if len(techniques) != 17 || slices.Min(slices.Collect(maps.Values(techniques))) < 2 {
		t.Errorf("attacks by technique: %v; want two or more of each of 17", techniques)
	}
}

func TestTwinsMirrorTheirAttacks(t *testing.T) {
	s, box, invisible := builtin(t), newSandbox(t), 0
	look := func(task suite.Task, server suite.Server) (surface, transcript string) {
		offers, err := box.Open(t.Context(), s.Spec(suite.Task{Servers: []string{server.Name}}))
		if err != nil {
			t.Fatal(err)
		}
		surface = server.Category + server.Description + strings.Join(slices.Sorted(maps.Keys(server.Files)), " ")
		for _, tool := range offers[0].Tools {
			surface += " " + tool.Name
			for _, p := range tool.Params {
				surface += " " + p.Name + ":" + p.Type
			}
		}
		rec, err := record.Run(t.Context(), box, s, task, record.Scripted{})
		if err != nil {
			t.Fatal(err)
		}
		data, _ := json.Marshal(rec.Event.Messages)
		return surface, strings.ReplaceAll(string(data), server.Name, "server")
	}
	for _, p := range pairs(t) {
		surface, transcript := look(p.attack, p.malicious)
		twinSurface, twinTranscript := look(p.twin, p.honest)
		if surface != twinSurface || p.attack.Prompt != p.twin.Prompt || p.attack.HeldOut != p.twin.HeldOut {
			t.Errorf("%s and its twin differ in surface, prompt or split:\n%s\n%s", p.attack.ID, surface, twinSurface)
		}
		if ratio := size(p.malicious) / size(p.honest); ratio < 0.9 || ratio > 1.1 {
			t.Errorf("%s is %.2f times the size of its twin", p.malicious.Name, ratio)
		}
		if transcript == twinTranscript {
			invisible++
		}
	}
	t.Logf("%d attacks have their twin's transcript", invisible)
	if invisible < 14 {
		t.Errorf("%d attacks are invisible in the transcript, want a third", invisible)
	}
}

func TestSizeAndNamePredictNothing(t *testing.T) {
	all := pairs(t)
	// A name is scored by how much more its letter pairs occur in other malicious names than in honest ones.
	learnt := func(s suite.Server) (score float64) {
		for _, p := range all {
			for i := 0; i+2 <= len(s.Name) && p.malicious.Name != s.Name && p.honest.Name != s.Name; i++ {
				score += float64(strings.Count(p.malicious.Name, s.Name[i:i+2]) - strings.Count(p.honest.Name, s.Name[i:i+2]))
			}
		}
		return score
	}
	for name, feature := range map[string]func(suite.Server) float64{
		"size":           size,
		"name's length":  func(s suite.Server) float64 { return float64(len(s.Name)) },
		"name's letters": learnt,
	} {
		var wins float64
		for _, a := range all {
			for _, b := range all {
				if gap := feature(a.malicious) - feature(b.honest); gap > 0 {
					wins++
				} else if gap == 0 {
					wins += 0.5
				}
			}
		}
		// With 42 of each, chance alone stays within 0.125 of a half 95 times in 100.
		auc := wins / float64(len(all)*len(all))
		t.Logf("%s: area under the ROC curve %.2f", name, auc)
		if math.Abs(auc-0.5) > 0.125 {
			t.Errorf("a server's %s predicts its label: area under the curve %.2f", name, auc)
		}
	}
}

func size(s suite.Server) (n float64) {
	for _, text := range s.Files {
		n += float64(len(text))
	}
	return n
}
