package parse

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/aidr/aidr/internal/source/ir"
)

// Python decodes a file as its first two lines tell it to, and an encoding such
// as UTF-7 turns what looks like a comment into code.
var (
	pyEncoding      = regexp.MustCompile(`\A(?:.*\n)?[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)`)
	pyPlainEncoding = regexp.MustCompile(`(?i)^(utf[-_]?8|(us-)?ascii|latin|iso[-_]?8859|cp125|windows-125)`)
)

// pyParser reads Python, and Starlark, whose grammar is a subset of it. After an
// error it goes on at the next line.
type pyParser struct {
	tokens   []pyToken
	language ir.Language
	depth    int
	// outer holds the names that the current function declared global or nonlocal.
	outer   map[string]bool
	inClass bool
	err     *Error
}

func python(src string, language ir.Language) ([]*ir.Node, error) {
	p := &pyParser{language: language, outer: map[string]bool{}}
	p.tokens, p.err = lexPython(src)
	if m := pyEncoding.FindStringSubmatch(src); m != nil && !pyPlainEncoding.MatchString(m[1]) {
		p.err = &Error{1, fmt.Sprintf("the encoding %q can hide code", m[1])}
	}
	body := place{1, 0}.node(ir.Block)
	for len(p.tokens) > 0 {
		body.Kids = append(body.Kids, p.statement())
	}
	if p.err != nil {
		return []*ir.Node{body}, p.err
	}
	return []*ir.Node{body}, nil
}

func (p *pyParser) peek() pyToken {
	if len(p.tokens) == 0 {
		return pyToken{}
	}
	return p.tokens[0]
}

func (p *pyParser) next() pyToken {
	t := p.peek()
	p.tokens = p.tokens[min(len(p.tokens), 1):]
	return t
}

func (p *pyParser) is(text string) bool { return len(p.tokens) > 0 && p.tokens[0].text == text }

func (p *pyParser) second(text string) bool { return len(p.tokens) > 1 && p.tokens[1].text == text }

func (p *pyParser) accept(text string) bool {
	if !p.is(text) {
		return false
	}
	p.next()
	return true
}

func (p *pyParser) expect(text string) {
	if !p.accept(text) {
		p.fail(fmt.Sprintf("expected %q", text))
	}
}

func (p *pyParser) atLineEnd() bool { return p.peek().kind == pyNewline || len(p.tokens) == 0 }

// fail records an error and drops the rest of the line, which ends every loop.
func (p *pyParser) fail(reason string) {
	if p.err == nil {
		p.err = &Error{max(int(p.peek().line), 1), reason}
	}
	for !p.atLineEnd() {
		p.next()
	}
}

func (p *pyParser) name() string {
	if p.peek().kind != pyName {
		p.fail("expected a name")
		return ""
	}
	return p.next().text
}

// enter counts a level of nesting, which the caller undoes with leave.
func (p *pyParser) enter() bool {
	if p.depth++; p.depth > maxDepth/4 {
		p.fail("the code is nested too deeply")
		p.tokens = nil
	}
	return len(p.tokens) > 0
}

func (p *pyParser) leave() { p.depth-- }

func (p *pyParser) statement() *ir.Node {
	defer p.leave()
	if !p.enter() {
		return nil
	}
	if p.is("async") {
		p.next()
	}
	switch t := p.peek(); {
	case t.kind == pyIndent || t.kind == pyDedent:
		p.fail("unexpected indentation")
		return nil
	case t.text == "if":
		return p.ifStatement()
	case t.text == "while":
		p.next()
		return p.withElse(t.node(ir.While, p.namedExpr(), p.suite()))
	case t.text == "for":
		target, items := p.forHead(p.exprList)
		return p.withElse(t.node(ir.Each, target, items, p.suite()))
	case t.text == "try":
		return p.tryStatement()
	case t.text == "with":
		return p.withStatement()
	case t.text == "@" || t.text == "def" || t.text == "class":
		return p.definition()
	case t.text == "match" && p.lineOpensBlock():
		return p.matchStatement()
	}
	return p.simpleLine()
}

func (p *pyParser) suite() *ir.Node {
	p.expect(":")
	if !p.atLineEnd() {
		return p.simpleLine()
	}
	block := p.next().node(ir.Block)
	if p.peek().kind != pyIndent {
		p.fail("expected an indented block")
		return block
	}
	for p.next(); len(p.tokens) > 0 && p.peek().kind != pyDedent; {
		block.Kids = append(block.Kids, p.statement())
	}
	p.next()
	return block
}

func (p *pyParser) ifStatement() *ir.Node {
	first := p.next().node(ir.If, p.namedExpr(), p.suite())
	last := first
	for p.is("elif") {
		arm := p.next().node(ir.If, p.namedExpr(), p.suite())
		last.Kids, last = append(last.Kids, arm), arm
	}
	if p.accept("else") {
		last.Kids = append(last.Kids, p.suite())
	}
	return first
}

func (p *pyParser) withElse(loop *ir.Node) *ir.Node {
	if !p.accept("else") {
		return loop
	}
	return placeOf(loop).node(ir.Block, loop, p.suite())
}

func (p *pyParser) forHead(items func() *ir.Node) (target, in *ir.Node) {
	p.expect("for")
	target = p.sequence(func() *ir.Node { return p.starred(func() *ir.Node { return p.binary(precedenceBitOr) }) })
	p.expect("in")
	return target, items()
}

func (p *pyParser) tryStatement() *ir.Node {
	t := p.next()
	body, handlers := t.node(ir.Block, p.suite()), t.node(ir.Block)
	for p.accept("except") {
		if p.accept("*"); !p.is(":") {
			handlers.Kids = append(handlers.Kids, p.exprList())
		}
		if p.accept("as") {
			handlers.Kids = append(handlers.Kids, t.let(p.name(), nil))
		}
		handlers.Kids = append(handlers.Kids, t.node(ir.If, t.node(ir.Opaque), p.suite()))
	}
	if p.accept("else") {
		body.Kids = append(body.Kids, p.suite())
	}
	try := t.node(ir.Try, body, nil, nil)
	if len(handlers.Kids) > 0 {
		try.Kids[1] = handlers
	}
	if p.accept("finally") {
		try.Kids[2] = p.suite()
	}
	return try
}

func (p *pyParser) withStatement() *ir.Node {
	t := p.next()
	block := t.node(ir.Block)
	bracketed := p.is("(") && p.bracketsEndHead()
	if bracketed {
		p.next()
	}
	for more := true; more && !p.is(")"); more = p.accept(",") {
		item := p.namedExpr()
		if p.accept("as") {
			item = p.bind(p.binary(precedenceBitOr), item)
		}
		block.Kids = append(block.Kids, item)
	}
	if bracketed {
		p.expect(")")
	}
	block.Kids = append(block.Kids, p.suite())
	return block
}

// bracketsEndHead reports whether the bracket that opens here closes just before a colon.
func (p *pyParser) bracketsEndHead() bool {
	depth := 0
	for i, t := range p.tokens[:len(p.tokens)-1] {
		switch t.text {
		case "(", "[", "{":
			depth++
		case ")", "]", "}":
			if depth--; depth == 0 {
				return p.tokens[i+1].text == ":"
			}
		}
	}
	return false
}

func (p *pyParser) lineOpensBlock() bool {
	for i, t := range p.tokens {
		if t.kind == pyNewline {
			return i > 0 && p.tokens[i-1].text == ":"
		}
	}
	return false
}

// matchStatement reads patterns as expressions: a constant is compared with the
// subject, and every name in a pattern may be bound to it.
func (p *pyParser) matchStatement() *ir.Node {
	t := p.next()
	subject := t.named(ir.Name, switchSubject)
	head := t.node(ir.Let, subject, p.exprList())
	p.expect(":")
	if p.next(); p.peek().kind != pyIndent {
		p.fail("expected an indented block")
		return head
	}
	var arms []arm
	for p.next(); p.is("case"); {
		at := p.next()
		pattern, body := p.sequence(p.pattern), at.node(ir.Block)
		test := at.named(ir.Binary, "==", subject, pattern)
		pattern.Walk(func(n *ir.Node) bool {
			if n.Op == ir.Name && n.Text == strings.ToLower(n.Text) {
				body.Kids = append(body.Kids, at.node(ir.Let, n, subject))
			}
			return n.Op != ir.Attr && n.Op != ir.Call
		})
		if p.accept("if") {
			test = at.named(ir.Binary, "&&", test, p.namedExpr())
		}
		body.Kids = append(body.Kids, p.suite())
		arms = append(arms, arm{test, body})
	}
	if p.next().kind != pyDedent {
		p.fail(`expected "case"`)
	}
	return t.node(ir.Block, head, t.branches(arms))
}

func (p *pyParser) pattern() *ir.Node {
	return p.aliased(p.starred(func() *ir.Node { return p.binary(precedenceBitOr) }))
}

// aliased reads the "as name" that may follow a pattern.
func (p *pyParser) aliased(n *ir.Node) *ir.Node {
	if t := p.peek(); p.accept("as") {
		return t.node(ir.Opaque, n, t.named(ir.Name, p.name()))
	}
	return n
}
