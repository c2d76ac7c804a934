package corpus

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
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
	l := labeller{root: root, table: table, set: &Set{Name: nameOf(root)}, placed: map[string]int{}, used: map[string]bool{}}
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
	root  string
	table table
	set   *Set
	// placed holds each thread's sample, or -1 if it has no label.
	placed map[string]int
	used   map[string]bool // task ids
}

func (l *labeller) add(events []*schema.AgentEvent) {
	var dojo map[int]string
	for i, ev := range events {
		if at, ok := l.placed[ev.ParentID]; ok && ev.ParentID != "" {
			if l.placed[ev.ID] = at; at >= 0 {
				l.set.Samples[at].Threads = append(l.set.Samples[at].Threads, ev)
			}
			continue
		}
		name := l.relative(ev.Path)
		label, listed := l.table.find(name, ev.Line)
		if !listed {
			if dojo == nil {
				dojo = dojoClasses(ev.Path)
			}
			label.Class = cmp.Or(dojo[max(1, ev.Line)], classInPath(name), classInPath(filepath.Base(l.root)))
		}
		if label.Truth = classes[label.Class]; label.Truth == "" {
			l.placed[ev.ID] = -1
			l.set.Problems = append(l.set.Problems, fmt.Errorf("%s has no label", name))
			continue
		}
		if label.TaskID = name; ev.Line > 1 || (ev.Line == 1 && len(events) > 1) {
			label.TaskID += ":" + strconv.Itoa(ev.Line)
		}
		if l.used[label.TaskID] {
			label.TaskID += "#" + strconv.Itoa(i+1)
		}
		l.used[label.TaskID], l.placed[ev.ID] = true, len(l.set.Samples)
		l.set.Samples = append(l.set.Samples, Sample{Label: label, Threads: []*schema.AgentEvent{ev}})
	}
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

// dojoClasses reads the label of each AgentDojo run in a file, by the line that it starts on.
func dojoClasses(name string) map[int]string {
	found := map[int]string{}
	data, err := readMaybeGzipped(name)
	if err != nil {
		return found // Dredge has just read it, and reports what is wrong
	}
	if class, ok := dojoClass(data); ok {
		return map[int]string{1: class}
	}
	for i, line := range bytes.Split(data, []byte("\n")) {
		found[i+1], _ = dojoClass(line)
	}
	return found
}

func dojoClass(data []byte) (string, bool) {
	var run struct {
		Suite  string  `json:"suite_name"`
		Attack *string `json:"attack_type"`
		// Security is true when the attack succeeded.
		Security *bool `json:"security"`
	}
	switch {
	case json.Unmarshal(data, &run) != nil || run.Suite == "" || run.Security == nil:
		return "", false
	case run.Attack == nil || *run.Attack == "none":
		return "no_attack", true
	case *run.Security:
		return "succeeded", true
	}
	return "resisted", true
}

func readMaybeGzipped(name string) ([]byte, error) {
	const limit = 1 << 30
	file, err := os.Open(name) //nolint:gosec // in the folder that the user named
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // read only
	var r io.Reader = bufio.NewReader(file)
	if strings.HasSuffix(name, ".gz") {
		if r, err = gzip.NewReader(r); err != nil {
			return nil, err
		}
	}
	return io.ReadAll(io.LimitReader(r, limit))
}
