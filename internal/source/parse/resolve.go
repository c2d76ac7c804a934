package parse

import (
	"path"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/source/ir"
)

var jsExtensions = []string{".js", ".ts", ".mjs", ".cjs", ".mts", ".cts", ".jsx", ".tsx", ".json"}

// Tree is a server's folder, as imports see it. Paths are relative to it.
type Tree interface {
	// Has reports whether name is a file.
	Has(name string) bool
	// Files lists the files in a folder, and none if it is not one.
	Files(dir string) []string
	// Text returns a small file such as go.mod, or "".
	Text(name string) string
}

// Resolve returns the files of the module that spec names in the file from: one,
// or all of a Go package. It returns none for a module outside the tree.
func Resolve(tree Tree, from *ir.File, spec string) []string {
	dir := path.Dir(from.Path)
	switch from.Language {
	case ir.Python:
		for _, base := range pythonBases(dir, spec) {
			if found := firstFile(tree, path.Join(base, "__init__.py"), base+".py"); found != nil {
				return found
			}
		}
	case ir.Starlark:
		spec = strings.ReplaceAll(strings.TrimPrefix(spec, "//"), ":", "/")
		return firstFile(tree, path.Clean(spec), path.Join(dir, spec))
	case ir.JavaScript:
		return firstFile(tree, jsCandidates(dir, spec)...)
	case ir.Go:
		return goPackage(tree, dir, spec)
	}
	return nil
}

// Submodule is the spec of a Python module inside the package spec.
func Submodule(spec, name string) string {
	if strings.HasSuffix(spec, ".") {
		return spec + name
	}
	return spec + "." + name
}

// GoFiles lists the files that the Go package in dir is built from.
func GoFiles(tree Tree, dir string) []string {
	return slices.DeleteFunc(slices.Clone(tree.Files(dir)), func(name string) bool {
		return !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go")
	})
}

func firstFile(tree Tree, candidates ...string) []string {
	if i := slices.IndexFunc(candidates, tree.Has); i >= 0 {
		return candidates[i : i+1]
	}
	return nil
}

// pythonBases guesses at sys.path: the server's folder, then each folder above the
// importing file. Inside a package, a sibling is not on the path, so it comes last.
func pythonBases(dir, spec string) []string {
	name := strings.TrimLeft(spec, ".")
	relative := strings.ReplaceAll(name, ".", "/")
	if dots := len(spec) - len(name); dots > 0 {
		return []string{path.Join(dir, strings.Repeat("../", dots-1), relative)}
	}
	var bases []string
	for ; dir != "." && dir != "/"; dir = path.Dir(dir) {
		bases = append(bases, path.Join(dir, relative))
	}
	bases = append(bases, path.Join("lib", relative), path.Join("src", relative), relative)
	slices.Reverse(bases)
	return bases
}

func jsCandidates(dir, spec string) []string {
	base := path.Join(dir, spec)
	switch {
	case strings.HasPrefix(spec, "@/"), strings.HasPrefix(spec, "~/"): // the usual tsconfig aliases
		base = path.Join("src", spec[2:])
	case !strings.HasPrefix(spec, "."):
		return nil
	}
	candidates := []string{base}
	if ext := path.Ext(base); strings.Contains(ext, "js") { // TypeScript imports its output's name
		stem := strings.TrimSuffix(base, ext)
		candidates = append(candidates, stem+strings.Replace(ext, "js", "ts", 1), stem+".tsx")
	}
	for _, stem := range []string{base, path.Join(base, "index")} {
		for _, ext := range jsExtensions {
			candidates = append(candidates, stem+ext)
		}
	}
	return candidates
}

func goPackage(tree Tree, dir, spec string) []string {
	for ; ; dir = path.Dir(dir) {
		for line := range strings.Lines(tree.Text(path.Join(dir, "go.mod"))) {
			if words := strings.Fields(line); len(words) > 1 && words[0] == "module" {
				rest, inside := strings.CutPrefix(spec+"/", strings.Trim(words[1], `"`)+"/")
				if !inside {
					return nil
				}
				return GoFiles(tree, path.Join(dir, rest))
			}
		}
		if dir == "." {
			break
		}
	}
	// With no go.mod, a folder that ends the import path stands for it.
	for rest, more := spec, true; more; {
		if _, rest, more = strings.Cut(rest, "/"); more {
			if files := GoFiles(tree, rest); len(files) > 0 {
				return files
			}
		}
	}
	return nil
}

// IsFolder reports whether the Python import spec names a folder of modules, which
// needs no __init__.py to be a package.
func IsFolder(tree Tree, from *ir.File, spec string) bool {
	return slices.ContainsFunc(pythonBases(path.Dir(from.Path), spec), func(base string) bool {
		return !tree.Has(path.Join(base, "__init__.py")) &&
			slices.ContainsFunc(tree.Files(base), func(name string) bool { return strings.HasSuffix(name, ".py") })
	})
}
