package source

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/source/ir"
	"github.com/aidr/aidr/internal/source/parse"
)

// loaders are the functions that import a module by a name that may be computed.
var loaders = []string{"require", "import", "__import__", "import_module", "spec_from_file_location"}

// imports lists the files of the folder that file uses.
func (c *collector) imports(file *ir.File) []string {
	found := map[string]bool{}
	resolved := map[string]bool{}
	resolve := func(spec string) bool {
		ok, seen := resolved[spec]
		if !seen {
			paths := parse.Resolve(c.folder, file, spec)
			for _, p := range paths {
				found[p] = true
			}
			ok = len(paths) > 0
			resolved[spec] = ok
		}
		return ok
	}
	computed := false
	for _, phase := range file.Phases {
		phase.Walk(func(n *ir.Node) bool {
			switch {
			case n.Op == ir.Import:
				c.follow(file, n.Text, resolve)
			case n.Op == ir.Attr && n.Kids[0].Op == ir.Import && file.Language == ir.Python:
				resolve(parse.Submodule(n.Kids[0].Text, n.Text))
			case n.Op == ir.Call && slices.Contains(loaders, n.Kids[0].Text) && len(n.Kids) > 1:
				computed = computed || n.Kids[1].Op != ir.String || !resolve(n.Kids[1].Text) && n.Kids[0].Text == "spec_from_file_location"
			case n.Op == ir.String && len(n.Text) < 100 && isCode(n.Text): // a worker or a script that it starts
				if p := path.Join(path.Dir(file.Path), n.Text); !aside.MatchString(path.Base(p)) && c.folder.Has(p) {
					found[p] = true
				}
			}
			return true
		})
	}
	if file.Language == ir.Go {
		c.add(parse.GoFiles(c.folder, path.Dir(file.Path))...)
	}
	if computed {
		c.addFolder(path.Dir(file.Path))
	}
	delete(found, file.Path)
	return slices.Sorted(maps.Keys(found))
}

// follow resolves one import. Python also runs each package on the way to a module.
func (c *collector) follow(file *ir.File, spec string, resolve func(string) bool) {
	ok := resolve(spec)
	switch {
	case file.Language == ir.Python:
		for i := range spec {
			if spec[i] == '.' && i > 0 && spec[i-1] != '.' {
				resolve(spec[:i])
			}
		}
	case ok:
	case file.Language == ir.Starlark:
		c.gap("%s loads %q, which is not in the server's folder", file.Path, spec)
	case strings.HasPrefix(path.Join(path.Dir(file.Path), spec), "../") && strings.HasPrefix(spec, ".") && path.Ext(spec) != ".json":
		c.gap("%s imports %q, which is outside the server's folder", file.Path, spec)
	}
}
