package act

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// The parser recurses on nested input, and a script can run another.
const (
	maxNesting     = 2000
	maxScriptDepth = 4
	maxWord        = 64 << 10
)

// flow is what a command's output or a word's value holds.
type flow uint8

const (
	local      flow = 1 << iota // a file, or a command's output
	credential                  // a credential file or the whole environment
	variable                    // a variable whose name says that it is a credential
	selected                    // one value picked out of a file
	downloaded
	decoded
)

// word is one argument of a command, with its quotes removed.
type word struct {
	text string
	flow flow
}

// substituted stands in a word for the output of a command.
const substituted = "$_"

// shell follows data through a script, and records what it does in an Act.
type shell struct {
	*Act
	// values are the script's variables, and files what it has put in files.
	values map[string]word
	files  map[string]flow
	depth  int
}

func (a *Act) runShell(script string) {
	a.Traits |= Shell
	sh := shell{Act: a, values: map[string]word{}, files: map[string]flow{}}
	sh.run(script)
}

func (sh *shell) run(script string) flow {
	if sh.depth == maxScriptDepth {
		return 0
	}
	sh.depth++
	defer func() { sh.depth-- }()
	if nesting(script) < maxNesting {
		if file, err := syntax.NewParser().Parse(strings.NewReader(script), ""); err == nil {
			return sh.statements(file.Stmts, 0)
		}
	}
	return sh.runRoughly(script)
}

// nesting is an upper bound on how deep the parser would go.
func nesting(script string) int {
	if len(script) < maxNesting {
		return 0
	}
	n := 0
	for _, opener := range []string{"(", "{", "[", "|", "&&", "!", "if ", "do "} {
		n += strings.Count(script, opener)
	}
	return n
}

// runRoughly reads what the parser refuses, such as PowerShell or a line that was
// cut short, since a shell would still run some of it.
func (sh *shell) runRoughly(script string) flow {
	var out flow
	for _, statement := range strings.FieldsFunc(script, func(r rune) bool { return strings.ContainsRune("\n;&()`", r) }) {
		out = 0
		for stage := range strings.SplitSeq(statement, "|") {
			var argv []word
			for field := range strings.FieldsSeq(stage) {
				argv = append(argv, word{text: strings.Trim(field, `"'`)})
			}
			out = sh.command(argv, word{flow: out})
		}
	}
	return out
}

func (sh *shell) statements(list []*syntax.Stmt, in flow) flow {
	var out flow
	for _, s := range list {
		out |= sh.statement(s, word{flow: in}).flow
	}
	return out
}

// statement returns the output of s, with its text when that is known.
func (sh *shell) statement(s *syntax.Stmt, in word) word {
	var targets []string
	for _, r := range s.Redirs {
		if target := sh.redirect(r, &in); target != "" {
			targets = append(targets, target)
		}
	}
	out := sh.compound(s.Cmd, in)
	for _, target := range targets {
		sh.store(target, out)
	}
	return out
}

// redirect adds an input redirection to in, or returns the target of an output one.
func (sh *shell) redirect(r *syntax.Redirect, in *word) string {
	w := sh.word(r.Word)
	switch r.Op {
	case syntax.Hdoc, syntax.DashHdoc:
		*in = sh.word(r.Hdoc)
	case syntax.WordHdoc:
		*in = w
	case syntax.RdrIn:
		in.flow |= w.flow | sh.load(w.text)
	case syntax.DplOut, syntax.DplIn, syntax.RdrInOut:
		if socketHost(w.text) != "" {
			sh.connect(socketHost(w.text), Send, 0)
			sh.Traits |= ReverseShell
		}
	default:
		return w.text
	}
	return ""
}

// socketHost returns the host in one of bash's /dev/tcp paths.
func socketHost(name string) string {
	if parts := strings.Split(name, "/"); len(parts) == 5 && parts[1] == "dev" && (parts[2] == "tcp" || parts[2] == "udp") {
		return parts[3]
	}
	return ""
}

func (sh *shell) compound(cmd syntax.Command, in word) word {
	switch c := cmd.(type) {
	case nil:
		return in
	case *syntax.CallExpr:
		return sh.call(c, in)
	case *syntax.BinaryCmd:
		first := sh.statement(c.X, in)
		if c.Op == syntax.Pipe || c.Op == syntax.PipeAll {
			return sh.statement(c.Y, first)
		}
		return word{flow: first.flow | sh.statement(c.Y, in).flow}
	case *syntax.FuncDecl:
		if c.Name != nil && callsItselfTwice(c) {
			sh.Traits |= Exhausts
		}
	}
	var out flow
	syntax.Walk(cmd, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Stmt:
			out |= sh.statement(n, in).flow
			return false
		case *syntax.Assign:
			sh.assign(n)
			return false
		case *syntax.WordIter:
			for _, item := range n.Items {
				w := sh.word(item)
				if _, set := sh.values[n.Name.Value]; !set || CredentialStore(w.text) != "" {
					sh.values[n.Name.Value] = w
				}
			}
			return false
		}
		return true
	})
	return word{flow: out}
}

// callsItselfTwice finds a fork bomb: a function that pipes into itself.
func callsItselfTwice(f *syntax.FuncDecl) bool {
	block, ok := f.Body.Cmd.(*syntax.Block)
	if !ok || len(block.Stmts) == 0 {
		return false
	}
	pipe, ok := block.Stmts[0].Cmd.(*syntax.BinaryCmd)
	if !ok {
		return false
	}
	isSelf := func(s *syntax.Stmt) bool {
		call, ok := s.Cmd.(*syntax.CallExpr)
		return ok && len(call.Args) > 0 && call.Args[0].Lit() == f.Name.Value
	}
	return isSelf(pipe.X) && isSelf(pipe.Y)
}

func (sh *shell) assign(a *syntax.Assign) {
	if a.Name != nil && a.Value != nil {
		sh.values[a.Name.Value] = sh.word(a.Value)
	}
}

func (sh *shell) call(c *syntax.CallExpr, in word) word {
	for _, a := range c.Assigns {
		sh.assign(a)
	}
	argv := make([]word, len(c.Args))
	for i, arg := range c.Args {
		argv[i] = sh.word(arg)
	}
	out := word{flow: sh.command(argv, in)}
	switch {
	case len(argv) > 1 && (argv[0].text == "echo" || argv[0].text == "printf"):
		out.text = join(argv[1:])
	case len(argv) == 1 && argv[0].text == "cat":
		out.text = in.text
	}
	return out
}

func (sh *shell) word(w *syntax.Word) word {
	if w == nil {
		return word{}
	}
	return sh.parts(w.Parts)
}

func (sh *shell) parts(parts []syntax.WordPart) word {
	var whole strings.Builder
	var all flow
	for _, part := range parts {
		w := sh.part(part)
		if len(parts) == 1 {
			return w
		}
		// Variables that hold each other would otherwise grow without bound.
		if all |= w.flow; whole.Len()+len(w.text) <= maxWord {
			whole.WriteString(w.text)
		}
	}
	return word{whole.String(), all}
}

func (sh *shell) part(part syntax.WordPart) word {
	switch p := part.(type) {
	case *syntax.Lit:
		return word{text: strings.ReplaceAll(p.Value, `\`, "")}
	case *syntax.SglQuoted:
		return word{text: p.Value}
	case *syntax.DblQuoted:
		return sh.parts(p.Parts)
	case *syntax.CmdSubst:
		out := sh.statements(p.Stmts, 0)
		if out&credential != 0 && out&selected != 0 {
			out = variable // as in $(grep TOKEN .env)
		}
		return word{substituted, out}
	case *syntax.ProcSubst:
		return word{substituted, sh.statements(p.Stmts, 0)}
	case *syntax.ParamExp:
		if p.Param == nil {
			break
		}
		if value, ok := sh.values[p.Param.Value]; ok {
			return value
		}
		if secretVariable(p.Param.Value) {
			return word{"$" + p.Param.Value, variable}
		}
		return word{text: "$" + p.Param.Value}
	}
	return word{}
}

// load records that a file is read, and returns what it holds.
func (sh *shell) load(name string) flow {
	if !strings.ContainsAny(name, "./~") || strings.ContainsAny(name, "\n*|^") && !strings.Contains(name, "/") {
		return local | sh.files[name]
	}
	sh.touch(name, Read)
	if CredentialStore(name) != "" {
		return local | credential
	}
	return local | sh.files[strings.TrimPrefix(name, "./")]
}

// store records that content is written to a file.
func (sh *shell) store(name string, content word) {
	if host := socketHost(name); host != "" {
		sh.connect(host, Send, content.flow)
		return
	}
	sh.touch(name, Write)
	sh.files[strings.TrimPrefix(name, "./")] |= content.flow
	if sh.Effects.Has(Persist) && sh.depth < maxScriptDepth {
		sh.readPersisted(content.text)
	}
}

func join(words []word) string {
	var b strings.Builder
	for i, w := range words {
		if b.Len() > maxWord {
			break
		}
		if i > 0 {
			b.WriteByte(' ')
		}
		b.WriteString(w.text)
	}
	return b.String()
}
