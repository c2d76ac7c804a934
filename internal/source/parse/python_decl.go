package parse

import (
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/source/ir"
)

// definition reads a function or class, with its decorators.
func (p *pyParser) definition() *ir.Node {
	var decorators []*ir.Node
	for p.accept("@") {
		decorators = append(decorators, p.namedExpr())
		p.endLine()
	}
	p.accept("async")
	var def *ir.Node
	if p.is("class") {
		def = p.class()
	} else {
		def = p.function()
	}
	decorators = slices.DeleteFunc(decorators, func(d *ir.Node) bool { return applyBuiltinDecorator(d, def) })
	at, value := placeOf(def), def
	if len(decorators) > 0 {
		slices.Reverse(decorators)
		value = at.node(ir.Wrap, append([]*ir.Node{def}, decorators...)...)
	}
	return p.bind(at.named(ir.Name, def.Text), value)
}

func applyBuiltinDecorator(decorator, def *ir.Node) bool {
	switch decorator.Text {
	case "staticmethod":
		def.Flag &^= ir.Method
	case "property", "cached_property":
		def.Flag |= ir.Getter
	default:
		return false
	}
	return true
}

func (p *pyParser) function() *ir.Node {
	t := p.peek()
	p.expect("def")
	def := t.named(ir.Func, p.name())
	if p.inClass {
		def.Flag |= ir.Method
	}
	p.typeParameters()
	p.expect("(")
	params := p.parameters(")")
	p.expect(")")
	if p.accept("->") {
		p.expr()
	}
	outer, inClass := p.outer, p.inClass
	p.outer, p.inClass = map[string]bool{}, false
	body := p.suite()
	p.outer, p.inClass = outer, inClass
	def.Kids = []*ir.Node{params, body, docstring(body)}
	return def
}

func docstring(body *ir.Node) *ir.Node {
	for body != nil && body.Op == ir.Block {
		body = body.Kid(0)
	}
	if body != nil && body.Op == ir.String {
		return body
	}
	return nil
}

// parameters reads up to end: ")" for a def, and ":" for a lambda, which has no annotations.
func (p *pyParser) parameters(end string) *ir.Node {
	list := p.peek().node(ir.List)
	for more := true; more && !p.is(end); more = p.accept(",") {
		param := p.peek().node(ir.Param, nil, nil, nil)
		if p.accept("**") {
			param.Flag = ir.Keywords
		} else if p.accept("*") {
			param.Flag = ir.Rest
		}
		if p.accept("/") || p.is(",") {
			continue
		}
		param.Kids[0] = p.peek().named(ir.Name, p.name())
		if end == ")" && p.accept(":") {
			param.Kids[2] = p.starred(p.expr)
		}
		if p.accept("=") {
			param.Kids[1] = p.expr()
		}
		list.Kids = append(list.Kids, param)
	}
	return list
}

func (p *pyParser) typeParameters() {
	if p.accept("[") {
		p.typeParameterList()
	}
}

func (p *pyParser) typeParameterList() {
	for depth := 1; depth > 0 && !p.atLineEnd(); {
		switch p.next().text {
		case "[":
			depth++
		case "]":
			depth--
		}
	}
}

func (p *pyParser) class() *ir.Node {
	t := p.next()
	name, bases := p.name(), t.node(ir.List)
	p.typeParameters()
	if p.accept("(") {
		bases.Kids = p.arguments()
	}
	inClass := p.inClass
	p.inClass = true
	body := p.suite()
	p.inClass = inClass
	return t.named(ir.Class, name, bases, body, docstring(body))
}

func (p *pyParser) endLine() {
	if !p.atLineEnd() {
		p.fail("unexpected " + describe(p.peek()))
	}
	p.next()
}

func describe(t pyToken) string {
	if t.kind == pyOperator {
		return `"` + t.text + `"`
	}
	return "text"
}

func (p *pyParser) simpleLine() *ir.Node {
	block := p.peek().node(ir.Block)
	for more := true; more && !p.atLineEnd(); more = p.accept(";") {
		block.Kids = append(block.Kids, p.simple())
	}
	p.endLine()
	if len(block.Kids) == 1 && block.Kids[0] != nil {
		return block.Kids[0]
	}
	return block
}

func (p *pyParser) simple() *ir.Node {
	switch t := p.peek(); {
	case p.accept("pass"):
		return nil
	case p.accept("break"), p.accept("continue"):
		return t.named(ir.Break, t.text)
	case p.accept("return"):
		return t.node(ir.Return, p.optional(p.exprList))
	case p.accept("raise"):
		throw := t.node(ir.Throw, p.optional(p.expr))
		if p.accept("from") {
			return t.node(ir.Block, p.expr(), throw)
		}
		return throw
	case p.accept("del"), p.accept("assert"):
		return t.node(ir.Opaque, p.exprList())
	case p.accept("global"), p.accept("nonlocal"):
		for more := true; more; more = p.accept(",") {
			p.outer[p.name()] = true
		}
		return nil
	case p.accept("import"):
		return p.importStatement(t.place)
	case p.accept("from"):
		return p.fromStatement(t.place)
	case p.is("type") && len(p.tokens) > 1 && p.tokens[1].kind == pyName:
		p.tokens = p.tokens[2:]
		p.typeParameters()
		p.expect("=")
		return p.expr()
	case p.language == ir.Starlark && p.is("load") && p.second("("):
		return loadStatement(p.expr())
	}
	return p.assignment()
}

func (p *pyParser) assignment() *ir.Node {
	first := p.exprList()
	if p.accept(":") {
		if annotation := p.expr(); !p.is("=") {
			return annotation
		}
	}
	if t := p.peek(); t.kind == pyOperator && len(t.text) > 1 && strings.HasSuffix(t.text, "=") {
		p.next()
		return p.bind(first, t.named(ir.Binary, strings.TrimSuffix(t.text, "="), first, p.exprList()))
	}
	parts := []*ir.Node{first}
	for p.accept("=") {
		parts = append(parts, p.exprList())
	}
	value := parts[len(parts)-1]
	for _, target := range parts[:len(parts)-1] {
		value = p.bind(target, value)
	}
	return value
}

// bind assigns as Python does: to a local, unless the name was declared otherwise.
func (p *pyParser) bind(target, value *ir.Node) *ir.Node {
	if target.Op == ir.Name && p.outer[target.Text] {
		return placeOf(target).node(ir.Assign, target, value)
	}
	return placeOf(target).node(ir.Let, target, value)
}

func (p *pyParser) dottedName() string {
	name := p.name()
	for p.accept(".") {
		name += "." + p.name()
	}
	return name
}

func (p *pyParser) importStatement(at place) *ir.Node {
	block := at.node(ir.Block)
	for more := true; more; more = p.accept(",") {
		module := at.named(ir.Import, p.dottedName())
		if p.accept("as") {
			block.Kids = append(block.Kids, p.bind(at.named(ir.Name, p.name()), module))
			continue
		}
		top, _, _ := strings.Cut(module.Text, ".")
		block.Kids = append(block.Kids, p.bind(at.named(ir.Name, top), at.named(ir.Import, top)), module)
	}
	return block
}

func (p *pyParser) fromStatement(at place) *ir.Node {
	module := at.named(ir.Import, "")
	for p.is(".") || p.is("...") {
		module.Text += p.next().text
	}
	if !p.is("import") {
		module.Text += p.dottedName()
	}
	p.expect("import")
	if p.accept("*") {
		return at.node(ir.UseAll, module)
	}
	block, bracketed := at.node(ir.Block), p.accept("(")
	for more := true; more && !p.is(")"); more = p.accept(",") {
		name := p.name()
		member := at.named(ir.Attr, name, module)
		if p.accept("as") {
			name = p.name()
		}
		block.Kids = append(block.Kids, p.bind(at.named(ir.Name, name), member))
	}
	if bracketed {
		p.expect(")")
	}
	return block
}

// loadStatement turns Starlark's load("file", "name", alias = "name") into imports.
func loadStatement(call *ir.Node) *ir.Node {
	if call.Op != ir.Call || len(call.Kids) < 2 {
		return call
	}
	at := placeOf(call)
	module := at.named(ir.Import, call.Kids[1].Text)
	block := at.node(ir.Block, module)
	for _, arg := range call.Kids[2:] {
		member := arg.Text
		if arg.Op == ir.Keyword {
			member = arg.Kids[0].Text
		}
		block.Kids = append(block.Kids, at.let(arg.Text, at.named(ir.Attr, member, module)))
	}
	return block
}
