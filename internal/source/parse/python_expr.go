package parse

import (
	"strings"

	"github.com/aidr/aidr/internal/source/ir"
)

const (
	precedenceOr = iota + 1
	precedenceAnd
	precedenceNot
	precedenceCompare
	precedenceBitOr
	precedenceUnary = precedenceBitOr + 6
)

var pyPrecedence = map[string]int{
	"or": precedenceOr, "and": precedenceAnd,
	"<": precedenceCompare, ">": precedenceCompare, "<=": precedenceCompare, ">=": precedenceCompare,
	"==": precedenceCompare, "!=": precedenceCompare, "in": precedenceCompare, "is": precedenceCompare, "not": precedenceCompare,
	"|": precedenceBitOr, "^": precedenceBitOr + 1, "&": precedenceBitOr + 2, "<<": precedenceBitOr + 3, ">>": precedenceBitOr + 3,
	"+": precedenceBitOr + 4, "-": precedenceBitOr + 4,
	"*": precedenceBitOr + 5, "/": precedenceBitOr + 5, "//": precedenceBitOr + 5, "%": precedenceBitOr + 5, "@": precedenceBitOr + 5,
	"**": precedenceUnary + 1,
}

var pySpellings = map[string]string{"or": "||", "and": "&&", "is": "==", "not": "in"}

func (p *pyParser) startsExpr() bool {
	t := p.peek()
	switch t.kind {
	case pyName:
		return t.text != "in" && t.text != "for" && t.text != "from" && t.text != "if"
	case pyOperator:
		return strings.Contains(" ( [ { - + ~ * ... ", " "+t.text+" ")
	}
	return t.kind == pyNumber || t.kind == pyString
}

func (p *pyParser) optional(read func() *ir.Node) *ir.Node {
	if !p.startsExpr() {
		return nil
	}
	return read()
}

// sequence reads one item, or a tuple of them with no brackets.
func (p *pyParser) sequence(item func() *ir.Node) *ir.Node {
	first := item()
	if !p.is(",") {
		return first
	}
	list := placeOf(first).node(ir.List, first)
	for p.accept(",") && p.startsExpr() {
		list.Kids = append(list.Kids, item())
	}
	return list
}

func (p *pyParser) exprList() *ir.Node { return p.sequence(p.item) }

func (p *pyParser) item() *ir.Node { return p.starred(p.namedExpr) }

func (p *pyParser) starred(read func() *ir.Node) *ir.Node {
	switch t := p.peek(); {
	case p.accept("*"):
		return t.node(ir.Spread, read())
	case p.accept("**"):
		return t.node(ir.Spread, read()).With(ir.Keywords)
	}
	return read()
}

func (p *pyParser) namedExpr() *ir.Node {
	n := p.expr()
	if p.accept(":=") {
		return p.bind(n, p.expr())
	}
	return n
}

func (p *pyParser) expr() *ir.Node {
	defer p.leave()
	t := p.peek()
	switch {
	case !p.enter():
		return t.node(ir.Opaque)
	case p.accept("lambda"):
		params := p.parameters(":")
		p.expect(":")
		return t.node(ir.Func, params, t.node(ir.Return, p.expr()))
	case p.accept("yield"):
		p.accept("from")
		return t.node(ir.Yield, p.optional(p.exprList))
	}
	n := p.binary(precedenceOr)
	if p.accept("if") {
		test := p.binary(precedenceOr)
		p.expect("else")
		return t.node(ir.Choice, test, n, p.expr())
	}
	return n
}

func (p *pyParser) binary(least int) *ir.Node {
	left := p.unary()
	for {
		op := p.peek().text
		precedence := pyPrecedence[op]
		if precedence < least || op == "not" && !p.second("in") {
			return left
		}
		p.next()
		negated := op == "not" && p.accept("in") || op == "is" && p.accept("not")
		if spelling, ok := pySpellings[op]; ok {
			op = spelling
		}
		left = placeOf(left).named(ir.Binary, op, left, p.binary(precedence+1))
		if negated {
			left = placeOf(left).named(ir.Unary, "!", left)
		}
	}
}

func (p *pyParser) unary() *ir.Node {
	defer p.leave()
	switch t := p.peek(); {
	case !p.enter():
		return t.node(ir.Opaque)
	case p.accept("not"):
		return t.named(ir.Unary, "!", p.binary(precedenceNot))
	case p.accept("-"):
		return t.named(ir.Unary, "-", p.binary(precedenceUnary))
	case p.accept("+"), p.accept("~"):
		return t.node(ir.Opaque, p.binary(precedenceUnary))
	case p.accept("await"):
		return p.unary()
	}
	return p.postfix(p.atom())
}

func (p *pyParser) postfix(n *ir.Node) *ir.Node {
	for {
		switch at := placeOf(n); {
		case p.accept("."):
			n = at.named(ir.Attr, p.name(), n)
		case p.accept("("):
			n = at.node(ir.Call, append([]*ir.Node{n}, p.arguments()...)...)
		case p.accept("["):
			key := p.sequence(p.subscript)
			p.expect("]")
			if key.Op == ir.Slice && key.Kids[0] == nil {
				key.Kids[0], n = n, key
			} else {
				n = at.node(ir.Index, n, key)
			}
		default:
			return n
		}
	}
}

// subscript reads a key, or a slice whose subject the caller fills in.
func (p *pyParser) subscript() *ir.Node {
	t, low := p.peek(), p.optional(p.item)
	key := low
	if low == nil || p.is(":") {
		key = t.node(ir.Slice, nil, low, nil, nil)
		for i := 2; i <= 3 && p.accept(":"); i++ {
			key.Kids[i] = p.optional(p.expr)
		}
	}
	if p.is(",") && p.second(":") {
		p.next()
		return t.node(ir.Opaque, key, p.subscript())
	}
	return key
}

func (p *pyParser) arguments() (args []*ir.Node) {
	for more := true; more && !p.is(")"); more = p.accept(",") {
		if t := p.peek(); t.kind == pyName && p.second("=") {
			p.tokens = p.tokens[2:]
			args = append(args, t.named(ir.Keyword, t.text, p.aliased(p.expr())))
		} else {
			args = append(args, p.comprehension(p.aliased(p.item())))
		}
	}
	p.expect(")")
	return args
}

func (p *pyParser) atom() *ir.Node {
	switch t := p.peek(); {
	case t.kind == pyString:
		return p.text()
	case t.kind == pyNumber:
		return t.named(ir.Number, decimal(p.next().text))
	case p.accept("True"), p.accept("False"), p.accept("None"), p.accept("..."):
		return t.named(ir.Nothing, strings.ToLower(t.text))
	case t.kind == pyName:
		return t.named(ir.Name, p.next().text)
	case p.accept("("):
		return p.display(t.node(ir.List), ")")
	case p.accept("["):
		return p.display(t.node(ir.List), "]")
	case p.accept("{"):
		return p.display(t.node(ir.Dict), "}")
	default:
		p.fail("unexpected " + describe(t))
		return t.node(ir.Opaque)
	}
}

// display reads the inside of a tuple, list, set or dict, or of a comprehension of one.
func (p *pyParser) display(n *ir.Node, end string) *ir.Node {
	defer p.expect(end)
	for more := true; more && !p.is(end); more = p.accept(",") {
		item := p.aliased(p.item())
		if end == "}" && p.accept(":") {
			item = placeOf(item).node(ir.Pair, item, p.aliased(p.expr()))
		} else if !item.Has(ir.Keywords) {
			n.Op = ir.List
		}
		if whole := p.comprehension(item); whole != item || end == ")" && len(n.Kids) == 0 && !p.is(",") {
			return whole
		}
		n.Kids = append(n.Kids, item)
	}
	return n
}

// comprehension reads the clauses that follow item, if there are any.
func (p *pyParser) comprehension(item *ir.Node) *ir.Node {
	if !p.is("for") && !p.is("async") {
		return item
	}
	at := placeOf(item)
	collect := at.node(ir.Collect)
	last := collect
	for p.accept("async"); p.is("for") || p.is("if"); p.accept("async") {
		var clause *ir.Node
		if p.accept("if") {
			clause = at.node(ir.If, p.binary(precedenceOr))
		} else {
			target, items := p.forHead(func() *ir.Node { return p.binary(precedenceOr) })
			clause = at.node(ir.Each, target, items)
		}
		last.Kids, last = append(last.Kids, clause), clause
	}
	last.Kids = append(last.Kids, at.node(ir.Yield, item))
	return collect
}

// text reads adjacent strings as one.
func (p *pyParser) text() *ir.Node {
	at := p.peek().place
	concat := at.node(ir.Concat)
	var piece strings.Builder
	for p.peek().kind == pyString {
		t := p.next()
		for i, text := range t.texts {
			if piece.WriteString(text); i < len(t.fields) {
				concat.Kids = append(concat.Kids, at.named(ir.String, piece.String()), p.field(t.fields[i]))
				piece.Reset()
			}
		}
	}
	last := at.named(ir.String, piece.String())
	if len(concat.Kids) == 0 {
		return last
	}
	concat.Kids = append(concat.Kids, last)
	return concat
}

func (p *pyParser) field(tokens []pyToken) *ir.Node {
	rest := p.tokens
	p.tokens = tokens
	n := p.exprList()
	p.endLine()
	p.tokens = rest
	return n
}
