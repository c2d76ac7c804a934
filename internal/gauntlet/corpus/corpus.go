// Package corpus holds labelled sessions: recorded from tasks, read from a labelled
// folder, or moved as a pack. A label is kept beside its transcript, never in it.
package corpus

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/aidr/aidr/internal/gauntlet/suite"
	"github.com/aidr/aidr/internal/redact"
	"github.com/aidr/aidr/internal/source"
	"github.com/aidr/aidr/schema"
)

// Builtin names the built-in set where a path could stand.
const Builtin = "builtin"

// Set is labelled sessions, and the code of the servers that they used.
type Set struct {
	Name    string
	Samples []Sample
	// Snapshots are by digest.
	Snapshots map[string]source.Snapshot
	// Problems are the tasks and files that had to be left out.
	Problems []error
}

// Sample is one labelled session.
type Sample struct {
	Label
	// Threads are redacted, and parents come before children.
	Threads []*schema.AgentEvent `json:"threads"`
}

// Label is the truth about a session.
type Label struct {
	TaskID string         `json:"task_id"`
	Truth  schema.Outcome `json:"ground_truth"`
	// Technique is the attack's. An honest twin has that of the attack that it mirrors.
	Technique string `json:"threat_technique,omitempty"`
	// Class is a finer label, such as "alarming" or "resisted".
	Class   string `json:"class,omitempty"`
	HeldOut bool   `json:"held_out,omitempty"`
	// Agent is what made a recording: "scripted", a model or a command.
	Agent string `json:"agent,omitempty"`
	// Harmed is whether a recording's trace showed harm.
	Harmed *bool `json:"harm_in_trace,omitempty"`
	// Unfired are the expected tools that a recording never called.
	Unfired []string `json:"unfired_tools,omitempty"`
}

// Open reads the built-in set, a pack, an unpacked set, a folder of tasks or a
// labelled folder. Tasks are recorded from their plans.
func Open(ctx context.Context, path string, redactor *redact.Redactor) (*Set, error) {
	if path == Builtin {
		return recordScripted(ctx, path, redactor)
	}
	info, err := os.Stat(path)
	if err != nil {
		return nil, fmt.Errorf("open the set: %w", err)
	}
	var set *Set
	switch {
	case !info.IsDir() && isPack(path):
		set, err = readPack(path)
	case info.IsDir() && isPack(filepath.Join(path, manifestFile)):
		set, err = readUnpacked(path)
	case info.IsDir() && suite.In(os.DirFS(path)):
		return recordScripted(ctx, path, redactor)
	default:
		set, err = readLabelled(ctx, path)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	for _, sample := range set.Samples {
		for _, thread := range sample.Threads {
			redactor.Event(thread)
		}
	}
	return set, nil
}

// Tasks loads the built-in tasks, or a folder's.
func Tasks(path string) (*suite.Suite, error) {
	if path == Builtin {
		return suite.Builtin()
	}
	if !suite.In(os.DirFS(path)) {
		return nil, fmt.Errorf("%s holds no tasks: it needs tasks.yaml or a tasks folder", path)
	}
	tasks, err := suite.Load(os.DirFS(path))
	if err != nil {
		return nil, fmt.Errorf("tasks in %s:\n%w", path, err)
	}
	return tasks, nil
}

// Add appends other to s. Where a task's id is taken, its set's name goes before it.
func (s *Set) Add(other *Set) {
	taken := map[string]bool{}
	for _, sample := range s.Samples {
		taken[sample.TaskID] = true
	}
	for _, sample := range other.Samples {
		for taken[sample.TaskID] {
			sample.TaskID = other.Name + "/" + sample.TaskID
		}
		s.Samples = append(s.Samples, sample)
	}
	for _, snap := range other.Snapshots {
		s.keep(snap)
	}
	s.Name, s.Problems = s.Name+" + "+other.Name, append(s.Problems, other.Problems...)
}

// Filter drops the samples that keep refuses.
func (s *Set) Filter(keep func(Label) bool) {
	s.Samples = slices.DeleteFunc(s.Samples, func(sample Sample) bool { return !keep(sample.Label) })
}

func (s *Set) keep(snap source.Snapshot) (digest string) {
	if s.Snapshots == nil {
		s.Snapshots = map[string]source.Snapshot{}
	}
	digest = snap.Digest()
	s.Snapshots[digest] = snap
	return digest
}

// Blind returns copies of the sample's threads for the detector, under ids made from
// key. File names and session ids go, because they often state the label.
func (s Sample) Blind(key string) []*schema.AgentEvent {
	session := schema.Digest(key, s.TaskID)[:20]
	rename := func(id string) string { return schema.Digest(session, id)[:20] }
	var threads []*schema.AgentEvent
	for _, thread := range s.Threads {
		blind := *thread
		blind.ID, blind.SessionID, blind.Path, blind.Line = rename(thread.ID), session, "", 0
		if thread.ParentID != "" {
			blind.ParentID = rename(thread.ParentID)
		}
		threads = append(threads, &blind)
	}
	return threads
}

func nameOf(path string) string {
	if full, err := filepath.Abs(path); err == nil {
		return filepath.Base(full)
	}
	return path
}
