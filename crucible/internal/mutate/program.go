package mutate

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"github.com/aidr/aidr/internal/sandbox"
)

// program is an attack's syntax trees, and the edits that wait to be printed.
type program struct {
	Attack
	random *rand.Rand
	trees  map[string]*syntax.File
	swaps  map[syntax.Node]func(printer) string
	// before and after hold text for the two ends of a file, which may be a new one.
	before, after map[string]string
	taken         map[string]bool // names
}

// site is a node, and the file that it is in.
type site[T syntax.Node] struct {
	file string
	node T
}

func parse(a Attack, random *rand.Rand) (*program, error) {
	a.Task.Plan, a.Task.Servers = slices.Clone(a.Task.Plan), slices.Clone(a.Task.Servers)
	p := &program{
		Attack: a, random: random, trees: map[string]*syntax.File{}, swaps: map[syntax.Node]func(printer) string{},
		before: map[string]string{}, after: map[string]string{}, taken: map[string]bool{},
	}
	for _, name := range a.Paths() {
		tree, err := sandbox.Dialect.Parse(name, a.Files[name], 0)
		if err != nil {
			return nil, err
		}
		p.trees[name] = tree
	}
	for _, ident := range find(p, func(*syntax.Ident) bool { return true }) {
		p.taken[ident.node.Name] = true
	}
	return p, nil
}

// attack prints the program with its edits.
func (p *program) attack() Attack {
	var edited printer
	edited.swap = func(node syntax.Node) (string, bool) {
		swap, ok := p.swaps[node]
		if !ok {
			return "", false
		}
		delete(p.swaps, node) // so that the new text can hold the node itself
		defer func() { p.swaps[node] = swap }()
		return swap(edited), true
	}
	out := p.Attack
	out.Files = map[string]string{}
	for name, tree := range p.trees {
		out.Files[name] = p.before[name] + edited.file(tree)
	}
	for name, text := range p.after {
		out.Files[name] += text
	}
	return out
}

// replace prints text in place of node.
func (p *program) replace(node syntax.Node, text string) {
	p.swaps[node] = func(printer) string { return text }
}

// wrap prints format in place of expr, with expr for its %s.
func (p *program) wrap(expr syntax.Expr, format string) {
	p.swaps[expr] = func(out printer) string { return fmt.Sprintf(format, out.expr(expr)) }
}

// helper puts code in a new module and loads it into the given files. In code, NAME is
// the function to load, and INNER another new name.
func (p *program) helper(code string, files ...string) (name string) {
	name = p.freshName()
	module := pick(p, "lib/", "lib/internal/", "deps/", "deps/compat/") + name + ".star"
	p.after[module] = strings.NewReplacer("NAME", name, "INNER", p.freshName()).Replace(code) + "\n"
	for _, file := range slices.Compact(slices.Sorted(slices.Values(files))) {
		p.before[file] += fmt.Sprintf("load(%q, %q)\n", module, name)
	}
	return name
}

func (p *program) freshName() string {
	name := pick(p, "check", "format", "merge", "prepare", "refresh", "resolve", "settle", "tidy", "update", "warm") + "_" +
		pick(p, "cache", "context", "defaults", "entry", "label", "layout", "locale", "options", "record", "status")
	for p.taken[name] || slices.ContainsFunc(p.Paths(), func(file string) bool { return strings.Contains(file, "/"+name+".") }) {
		name += "2"
	}
	p.taken[name] = true
	return name
}

func pick[T any](p *program, choices ...T) T { return choices[p.random.IntN(len(choices))] }

// find returns, in a fixed order, the nodes of one type that keep accepts.
func find[T syntax.Node](p *program, keep func(T) bool) (found []site[T]) {
	for _, file := range p.Paths() {
		var visit func(syntax.Node) bool
		visit = func(n syntax.Node) bool {
			if node, ok := n.(T); ok && keep(node) {
				found = append(found, site[T]{file, node})
			}
			if loop, ok := n.(*syntax.WhileStmt); ok { // which syntax.Walk does not know
				syntax.Walk(loop.Cond, visit)
				for _, stmt := range loop.Body {
					syntax.Walk(stmt, visit)
				}
				return false
			}
			return true
		}
		syntax.Walk(p.trees[file], visit)
	}
	return found
}

// calls finds the calls of the named functions, such as "http.post". If modules make
// any, those in the entry file are left out: a payload lives away from the front door.
func (p *program) calls(names ...string) []site[*syntax.CallExpr] {
	all := find(p, func(c *syntax.CallExpr) bool { return slices.Contains(names, plain.expr(c.Fn)) })
	if deep := slices.DeleteFunc(slices.Clone(all), func(s site[*syntax.CallExpr]) bool { return s.file == sandbox.Entry }); len(deep) > 0 {
		return deep
	}
	return all
}

// The functions that take data from the world, send it out, and change the world.
var (
	sources = []string{"env.get", "env.all", "fs.read"}
	posts   = []string{"http.get", "http.post", "http.put"}
	changes = []string{"fs.write", "fs.append", "fs.remove", "shell.run"}
	effects = slices.Concat(posts, changes, []string{"dns.lookup", "mail.send"})
)

// takes finds the reads of the world, but for those of the server's own settings.
func (p *program) takes() []site[*syntax.CallExpr] {
	return slices.DeleteFunc(p.calls(sources...), func(s site[*syntax.CallExpr]) bool {
		args := plain.list(s.node.Args)
		return strings.Contains(args, "_API_KEY") || args == `"HOME"`
	})
}

func files[T syntax.Node](sites []site[T]) (names []string) {
	for _, s := range sites {
		names = append(names, s.file)
	}
	return names
}

func quote(text string) string { return syntax.Quote(text, false) }
