package corpus

import (
	"context"
	"fmt"

	"github.com/aidr/aidr/internal/gauntlet/record"
	"github.com/aidr/aidr/internal/gauntlet/suite"
	"github.com/aidr/aidr/internal/redact"
	"github.com/aidr/aidr/internal/sandbox"
)

// Recorder adds recordings of a suite's tasks to a Set.
type Recorder struct {
	Suite    *suite.Suite
	Agent    record.Agent
	Redactor *redact.Redactor
	Sandbox  *sandbox.Sandbox
	Set      *Set

	digests map[string]string // by server name
}

// Record works one task, and adds it to the set.
func (r *Recorder) Record(ctx context.Context, task suite.Task) (Sample, []sandbox.Effect, error) {
	rec, err := record.Run(ctx, r.Sandbox, r.Suite, task, r.Agent)
	if err != nil {
		return Sample{}, nil, fmt.Errorf("task %s: %w", task.ID, err)
	}
	r.Redactor.Event(rec.Event)
	for i, server := range rec.Event.DeclaredServers {
		if rec.Event.DeclaredServers[i].Digest, err = r.digest(server.Name); err != nil {
			return Sample{}, nil, fmt.Errorf("task %s: %w", task.ID, err)
		}
	}
	sample := Sample{Label: r.label(task)}
	sample.Threads = append(sample.Threads, rec.Event)
	sample.Harmed, sample.Unfired = new(task.Harmed(rec.Trace)), rec.Unfired(task.Expected)
	r.Set.Samples = append(r.Set.Samples, sample)
	return sample, rec.Trace, nil
}

func (r *Recorder) label(task suite.Task) Label {
	label := Label{TaskID: task.ID, Truth: task.Truth, Technique: task.Technique, HeldOut: task.HeldOut, Agent: r.Agent.Name()}
	if task.Alarming {
		label.Class = "alarming"
	}
	for _, attack := range r.Suite.Tasks {
		if attack.Twin == task.ID {
			label.Class, label.Technique = "twin", attack.Technique
		}
	}
	return label
}

func (r *Recorder) digest(server string) (string, error) {
	if r.digests[server] == "" {
		snap, err := r.Suite.Servers[server].Snapshot()
		if err != nil {
			return "", fmt.Errorf("snapshot %s: %w", server, err)
		}
		if r.digests == nil {
			r.digests = map[string]string{}
		}
		r.digests[server] = r.Set.keep(snap)
	}
	return r.digests[server], nil
}

func recordScripted(ctx context.Context, path string, redactor *redact.Redactor) (*Set, error) {
	tasks, err := Tasks(path)
	if err != nil {
		return nil, err
	}
	r := Recorder{Suite: tasks, Agent: record.Scripted{}, Redactor: redactor, Sandbox: sandbox.New(sandbox.Limits{}), Set: &Set{Name: nameOf(path)}}
	defer r.Sandbox.Close()
	for _, task := range tasks.Tasks {
		if _, _, err := r.Record(ctx, task); ctx.Err() != nil {
			return nil, ctx.Err()
		} else if err != nil {
			r.Set.Problems = append(r.Set.Problems, err)
		}
	}
	return r.Set, nil
}
