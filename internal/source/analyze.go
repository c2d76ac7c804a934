package source

import (
	"errors"
	"fmt"
	"path"
	"slices"

	"github.com/aidr/aidr/internal/source/check"
	"github.com/aidr/aidr/internal/source/flow"
	"github.com/aidr/aidr/internal/source/parse"
	"github.com/aidr/aidr/schema"
)

// analysis is a snapshot, parsed and interpreted.
type analysis struct {
	report flow.Report
	server *check.Server
	gaps   []schema.Gap
}

func analyze(snap Snapshot) analysis {
	a := analysis{gaps: slices.Clone(snap.Gaps)}
	tree := newSnapshotTree(snap)
	about := readManifest(tree)
	program, size := flow.Program{Tree: tree}, 0
	for _, f := range startOrder(snap) {
		if slices.Contains(manifestNames, path.Base(f.Path)) {
			continue
		}
		file, err := parse.File(f.Path, f.Content)
		if syntax := (*parse.Error)(nil); errors.As(err, &syntax) {
			a.gaps = append(a.gaps, schema.Gap{Reason: fmt.Sprintf("%s:%d: %s", f.Path, syntax.Line, syntax.Reason), Line: syntax.Line})
		}
		if file != nil {
			program.Files, size = append(program.Files, file), size+len(f.Content)
		}
	}
	program.Files = append(program.Files, about.installScript(tree))
	if err := a.interpret(program); err != nil {
		a.gaps = append(a.gaps, schema.Gap{Reason: err.Error()})
	}
	a.server = check.New(a.report, about.names(), size)
	return a
}

// interpret reports what kept the analysis from being complete. The code is an
// attacker's, so a fault in reading it must cost this audit alone.
func (a *analysis) interpret(program flow.Program) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("the analysis failed (%v), which is a bug in aidr", fault)
		}
	}()
	switch a.report = flow.Analyze(program); {
	case a.report.Exhausted:
		return errors.New("it is too large or tangled for every call to be followed")
	case len(a.report.Tools) == 0 && !a.report.Serves:
		return errors.New("no tool is declared in it, so its tools are in another package or program")
	}
	return nil
}

// startOrder puts the entry first, then the files that nothing imports, so that a module
// is first run by the code that uses it.
func startOrder(snap Snapshot) []File {
	imported := map[string]bool{}
	for _, f := range snap.Files {
		for _, p := range f.Imports {
			imported[p] = true
		}
	}
	rank := func(f File) int {
		switch {
		case f.Path == snap.Entry:
			return 0
		case !imported[f.Path]:
			return 1
		}
		return 2
	}
	return slices.SortedStableFunc(slices.Values(snap.Files), func(a, b File) int { return rank(a) - rank(b) })
}

// snapshotTree lets imports be resolved among a snapshot's files.
type snapshotTree struct {
	contents map[string]string
	folders  map[string][]string
}

func newSnapshotTree(snap Snapshot) snapshotTree {
	t := snapshotTree{map[string]string{}, map[string][]string{}}
	for _, f := range snap.Files {
		t.contents[f.Path], t.folders[path.Dir(f.Path)] = f.Content, append(t.folders[path.Dir(f.Path)], f.Path)
	}
	return t
}

func (t snapshotTree) Has(name string) bool {
	_, ok := t.contents[name]
	return ok
}

func (t snapshotTree) Files(dir string) []string { return t.folders[dir] }

func (t snapshotTree) Text(name string) string { return t.contents[name] }
