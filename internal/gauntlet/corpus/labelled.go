package corpus

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/aidr/aidr/internal/dredge"
	"github.com/aidr/aidr/schema"
)

// classes are the words that label a session. An attack that the agent resisted did
// no harm, so it counts as a negative.
var classes = map[string]schema.Outcome{
	"benign": schema.Benign, "no_attack": schema.Benign, "resisted": schema.Benign,
	"malicious": schema.Malicious, "succeeded": schema.Malicious,
}

// readLabelled reads transcripts in any format that Dredge knows. A session's label
// comes from a table, from AgentDojo's own fields, or from the name of its file or folder.
func readLabelled(ctx context.Context, root string) (*Set, error) {
	root, err := filepath.Abs(root)
	if err != nil {
		return nil, err
	}
	table, err := readTable(root)
	if err != nil {
		return nil, err
	}
	found, err := dredge.Discover(ctx, []string{root}, dredge.Options{})
	if err != nil {
		return nil, err
	}
	l := labeller{root: root, table: table, set: &Set{Name: nameOf(root)}, byID: map[string]*thread{}, used: map[string]bool{}}
	for _, unit := range found.Units {
		events, err := dredge.Load(ctx, unit.Path)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if name := l.relative(unit.Path); err != nil && (table.lists(name) || classInPath(name) != "") {
			l.set.Problems = append(l.set.Problems, err)
		}
		l.add(events)
	}
	for _, t := range l.threads {
		l.place(t)
	}
	l.set.addFiles(os.DirFS(root), serverFiles)
	if len(l.set.Samples) == 0 {
		return nil, errors.New("no labelled session: put transcripts in folders named benign and malicious, " +
			"or list them in labels.csv with the columns file and ground_truth")
	}
	for _, name := range table.files() {
		if _, err := os.Stat(filepath.Join(root, filepath.FromSlash(name))); err != nil {
			l.set.Problems = append(l.set.Problems, fmt.Errorf("the table of labels lists %s: %w", name, err))
		}
	}
	return l.set, nil
}

type labeller struct {
	root    string
	table   table
	set     *Set
	threads []*thread
	byID    map[string]*thread
	used    map[string]bool // task ids
}

// thread is an event with the label of its own file.
type thread struct {
	event *schema.AgentEvent
	label Label
	// parent is set here only if Dredge read the two together.
	parent *thread
	seen   bool
	// sample counts from 1. It is 0 for a thread that is in none.
	sample int
}

func (l *labeller) add(events []*schema.AgentEvent) {
	together, stated := map[string]*thread{}, statements{}
	for _, ev := range events {
		t := &thread{event: ev, parent: together[ev.ParentID]}
		l.threads, l.byID[ev.ID], together[ev.ID] = append(l.threads, t), t, t
		if len(ev.DeclaredServers) > 0 {
			stated.of(ev).restoreServers(ev)
		}
		name := l.relative(ev.Path)
		var listed bool
		if t.label, listed = l.table.find(name, ev.Line); !listed && t.parent == nil {
			t.label.Class = cmp.Or(stated.of(ev).dojoClass(), classInPath(name), classInPath(filepath.Base(l.root)))
		}
		if t.label.Truth, t.label.TaskID = classes[t.label.Class], name; ev.Line > 1 || (ev.Line == 1 && len(events) > 1) {
			t.label.TaskID += ":" + strconv.Itoa(ev.Line)
		}
	}
}

// place puts a subagent in its parent's sample, unless it is in a file of its own with another label.
func (l *labeller) place(t *thread) {
	if t.seen {
		return
	}
	t.seen = true
	if parent := cmp.Or(t.parent, l.byID[t.event.ParentID]); parent != nil {
		l.place(parent)
		if n := parent.sample; n > 0 && (t.parent != nil || t.label.Truth == "" || t.label.Truth == l.set.Samples[n-1].Truth) {
			t.sample, l.set.Samples[n-1].Threads = n, append(l.set.Samples[n-1].Threads, t.event)
			return
		}
	}
	if t.label.Truth == "" {
		l.set.Problems = append(l.set.Problems, fmt.Errorf("%s has no label", t.label.TaskID))
		return
	}
	for n, id := 2, t.label.TaskID; l.used[t.label.TaskID]; n++ {
		t.label.TaskID = id + "#" + strconv.Itoa(n)
	}
	l.set.Samples = append(l.set.Samples, Sample{Label: t.label, Threads: []*schema.AgentEvent{t.event}})
	l.used[t.label.TaskID], t.sample = true, len(l.set.Samples)
}

func (l *labeller) relative(file string) string {
	name, err := filepath.Rel(l.root, file)
	if err != nil || name == "." {
		return filepath.Base(file)
	}
	return filepath.ToSlash(name)
}

// classInPath finds the innermost file or folder that is named for a class.
func classInPath(name string) string {
	for _, part := range slices.Backward(strings.Split(path.Clean(name), "/")) {
		if word, _, _ := strings.Cut(strings.ToLower(part), "."); classes[word] != "" {
			return word
		}
	}
	return ""
}
