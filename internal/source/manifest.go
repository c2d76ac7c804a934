package source

import (
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/aidr/aidr/internal/source/ir"
	"github.com/aidr/aidr/internal/source/parse"
)

const (
	npmManifest    = "package.json"
	pythonManifest = "pyproject.toml"
)

var manifestNames = []string{npmManifest, pythonManifest, "go.mod"}

// installHooks are the scripts that npm runs by itself.
var installHooks = []string{"preinstall", "install", "postinstall"}

// manifest is what a package says of itself. One that is missing or broken says nothing.
type manifest struct {
	npm struct {
		Name    string            `json:"name"`
		Main    string            `json:"main"`
		Bin     json.RawMessage   `json:"bin"`
		Scripts map[string]string `json:"scripts"`
	}
	python struct {
		Project struct {
			Name    string            `toml:"name"`
			Scripts map[string]string `toml:"scripts"`
		} `toml:"project"`
	}
}

func readManifest(tree parse.Tree) (m manifest) {
	_ = json.Unmarshal([]byte(strings.TrimPrefix(tree.Text(npmManifest), "\uFEFF")), &m.npm)
	_ = toml.Unmarshal([]byte(strings.TrimPrefix(tree.Text(pythonManifest), "\uFEFF")), &m.python)
	return m
}

func (m manifest) names() []string { return []string{m.npm.Name, m.python.Project.Name} }

// entries are the files that the package says it starts from.
func (m manifest) entries(tree parse.Tree) (found []string) {
	var programs map[string]string
	if json.Unmarshal(m.npm.Bin, &programs) != nil {
		var only string
		_ = json.Unmarshal(m.npm.Bin, &only)
		programs = map[string]string{"": only}
	}
	var specs []string
	for _, name := range slices.SortedFunc(maps.Keys(programs), func(a, b string) int {
		return strings.Compare(strings.TrimPrefix(a, path.Base(m.npm.Name)), strings.TrimPrefix(b, path.Base(m.npm.Name)))
	}) {
		specs = append(specs, programs[name])
	}
	for _, spec := range append(specs, m.npm.Main) {
		if spec != "" {
			found = append(found, parse.Resolve(tree, &ir.File{Path: npmManifest, Language: ir.JavaScript}, "./"+spec)...)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(m.python.Project.Scripts)) {
		module, _, _ := strings.Cut(m.python.Project.Scripts[name], ":")
		found = append(found, parse.Resolve(tree, &ir.File{Path: pythonManifest, Language: ir.Python}, module)...)
	}
	return found
}

// hookFiles are the files that the install hooks name.
func (m manifest) hookFiles(tree parse.Tree) (found []string) {
	for _, hook := range installHooks {
		for word := range strings.FieldsSeq(m.npm.Scripts[hook]) {
			if name := path.Clean(word); tree.Has(name) {
				found = append(found, name)
			}
		}
	}
	return found
}

// installScript gives the install hooks as code, to be judged with the rest. It takes
// the place of the manifest's data.
func (m manifest) installScript(tree parse.Tree) *ir.File {
	script := &ir.Node{Op: ir.Block}
	for _, hook := range installHooks {
		before, _, _ := strings.Cut(tree.Text(npmManifest), `"`+hook+`"`)
		node := func(op ir.Op, text string, kids ...*ir.Node) *ir.Node {
			return &ir.Node{Op: op, Line: int32(strings.Count(before, "\n") + 1), Text: text, Kids: kids}
		}
		if command := m.npm.Scripts[hook]; command != "" {
			script.Kids = append(script.Kids, node(ir.Call, "", node(ir.Attr, "run", node(ir.Name, "shell")), node(ir.String, command)))
		}
	}
	return &ir.File{Path: npmManifest, Language: ir.Starlark, Phases: []*ir.Node{script}}
}
