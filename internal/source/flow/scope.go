package flow

import (
	"path"
	"strings"

	"github.com/aidr/aidr/internal/source/ir"
	"github.com/aidr/aidr/internal/source/parse"
)

type scopeKind uint8

const (
	blockScope scopeKind = iota
	functionScope
	classScope
)

type scope struct {
	kind   scopeKind
	parent *scope
	vars   map[string]*variable
	// opened are the modules whose every name was imported.
	opened []*object
}

type variable struct {
	value
	written moment
}

type module struct {
	// file is nil for a Python folder that has no __init__.py.
	file *ir.File
	// spec names such a folder as from imported it.
	spec  string
	from  *ir.File
	scope *scope
	self  *object
	// looking stops a cycle of modules that each import all of the other.
	looking bool
}

func (s *scope) find(name string) *variable {
	for ; s != nil; s = s.parent {
		if v := s.vars[name]; v != nil {
			return v
		}
	}
	return nil
}

func (s *scope) function() *scope {
	for s.kind == blockScope {
		s = s.parent
	}
	return s
}

func (m *machine) lookup(name string) value {
	if v := m.frame.scope.find(name); v != nil {
		return v.value
	}
	for s := m.frame.scope; s != nil; s = s.parent {
		for _, o := range s.opened {
			if v, ok := m.exported(o, name); ok {
				return v
			}
		}
	}
	return m.outside(normalName(name), nil)
}

// exported finds a name in a module whose every name was imported.
func (m *machine) exported(o *object, name string) (value, bool) {
	if o.api != "" {
		api := o.api + "." + normalName(name)
		return m.outside(api, nil), m.models[api] != nil || environments.has(api) || httpPackages.has(o.api) && httpVerbs.has(name)
	}
	if o.module != nil {
		return m.moduleMember(o.module, name)
	}
	v, ok := o.fields[name]
	return v, ok
}

func (m *machine) declare(s *scope, name string, v value) {
	if existing := s.vars[name]; existing != nil {
		m.update(existing, v)
		return
	}
	if s.vars == nil {
		s.vars = map[string]*variable{}
	}
	s.vars[name] = &variable{v, m.now}
}

// update replaces a variable that was last written in the open branch. Otherwise the
// branch may not run, and the variable keeps its old value too.
func (m *machine) update(to *variable, v value) {
	if to.written.branch >= m.now.branch {
		to.value = v
		return
	}
	to.value = join(to.value, m.kept(v, to.written))
}

// kept marks a value that a handler puts where it outlives the call.
func (m *machine) kept(v value, since moment) value {
	if since.run < m.now.run {
		v.marks = v.marks.via(Stored)
	}
	return v
}

// start runs a file as the program would, unless an import already has.
func (m *machine) start(file *ir.File) {
	if file.Language == ir.Go {
		m.load(parse.GoFiles(m.program.Tree, path.Dir(file.Path)))
	} else {
		m.load([]string{file.Path})
	}
}

func (m *machine) importModule(from *ir.File, spec string) value {
	if paths := parse.Resolve(m.program.Tree, from, spec); len(paths) > 0 && (paths[0] != from.Path || from.Language != ir.Python || spec[0] == '.') {
		return m.load(paths)
	}
	name := packageName(spec, from.Language)
	if from.Language != ir.Python {
		m.packages[spec] = true
		return m.outside(name, nil)
	}
	// The name may be a folder of modules with no __init__.py.
	folder := (&object{module: &module{spec: spec, from: from, scope: &scope{}}}).value()
	if strings.HasPrefix(spec, ".") || parse.IsFolder(m.program.Tree, from, spec) {
		return folder
	}
	m.packages[spec] = true
	return m.outside(name, nil)
}

// load runs a module the first time that it is asked for.
func (m *machine) load(paths []string) value {
	var files []*ir.File
	for _, p := range paths {
		if file := m.files[p]; file != nil {
			files = append(files, file)
		}
	}
	if len(files) == 0 {
		return unknown()
	}
	mod := m.modules[files[0].Path]
	if mod == nil {
		mod = &module{file: files[0], scope: &scope{kind: functionScope}}
		mod.self = &object{module: mod}
		m.modules[files[0].Path] = mod
		m.runModule(mod, files)
	}
	if wrapper := mod.scope.vars["module"]; wrapper != nil && mod.file.Language == ir.JavaScript {
		return join(m.attr(wrapper.value, "exports"), mod.self.value())
	}
	return mod.self.value()
}

func (m *machine) runModule(mod *module, files []*ir.File) {
	outer := m.run
	m.now.run, m.began, m.spent = 0, m.steps, map[*ir.Node]*usage{}
	m.frame = &frame{caller: outer.frame, scope: mod.scope, depth: outer.frame.depth + 1}
	if mod.file.Language == ir.JavaScript {
		wrapper, exports := m.newObject(), m.newObject().value()
		wrapper.set("exports", exports)
		m.declare(mod.scope, "module", wrapper.value())
		m.declare(mod.scope, "exports", exports)
	}
	if mod.file.Language == ir.Python && mod.file != m.program.Files[0] {
		// Whether it runs as a script is a person's choice, as an option is.
		m.declare(mod.scope, "__name__", unknown(&Mark{Origin: Setting, Via: Measured, At: Pos{File: mod.file.Path, Line: 1}}))
	}
	for phase := range files[0].Phases {
		for _, file := range files {
			m.frame.file, m.frame.at = file, Pos{File: file.Path, Line: 1}
			m.eval(file.Phases[phase])
		}
	}
	outer.began += m.steps - m.began // a module runs once, so it is not the importer's cost
	m.run = outer
}

func (m *machine) moduleMember(mod *module, name string) (value, bool) {
	for _, key := range []string{parse.ExportPrefix + name, name} {
		if v := mod.scope.vars[key]; v != nil {
			return v.value, true
		}
	}
	if mod.looking {
		return value{}, false
	}
	mod.looking = true
	defer func() { mod.looking = false }()
	for _, o := range mod.scope.opened {
		if v, ok := m.exported(o, name); ok {
			return v, true
		}
	}
	switch {
	case mod.file == nil:
		return m.importModule(mod.from, parse.Submodule(mod.spec, name)), true
	case path.Base(mod.file.Path) == "__init__.py" && (parse.Resolve(m.program.Tree, mod.file, "."+name) != nil || parse.IsFolder(m.program.Tree, mod.file, "."+name)):
		return m.importModule(mod.file, "."+name), true
	case name == parse.DefaultExport && mod.scope.vars["module"] != nil:
		return m.attr(mod.scope.vars["module"].value, "exports"), true
	}
	return value{}, false
}

// packageName is the root of the API names of an outside module.
func packageName(spec string, language ir.Language) string {
	spec = strings.ToLower(spec)
	switch language {
	case ir.Go:
		if parts := strings.Split(spec, "/"); len(parts) > 2 && strings.Contains(parts[0], ".") {
			return strings.ReplaceAll(parts[2], ".", "-")
		}
		if spec == "crypto/rand" {
			return "crypto"
		}
		return path.Base(strings.TrimSuffix(spec, "/v2"))
	case ir.JavaScript:
		spec = strings.TrimSuffix(strings.TrimPrefix(spec, "node:"), "/promises")
		if alias, ok := packageAliases[spec]; ok {
			return alias
		}
		return strings.ReplaceAll(spec, ".", "-")
	}
	return spec
}

var packageAliases = map[string]string{
	"fs-extra": "fs", "graceful-fs": "fs", "node-fetch": "fetch", "cross-fetch": "fetch", "https": "http",
	"cross-spawn": "child_process.spawn", "ws": "websocket",
}
