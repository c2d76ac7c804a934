package parse

import (
	"bytes"
	"strings"

	"github.com/tdewolff/parse/v2/js"

	"github.com/aidr/aidr/internal/source/ir"
)

var jsSpellings = map[string]string{"===": "==", "!==": "!=", "??": "||", ">>>": ">>"}

func (c *jsConverter) expr(expr js.IExpr) *ir.Node {
	switch e := expr.(type) {
	case nil:
		return nil
	case *js.Var:
		return c.variable(e)
	case *js.LiteralExpr:
		return c.literal(*e)
	case js.LiteralExpr:
		return c.literal(e)
	case *js.GroupExpr:
		return c.expr(e.X)
	case *js.ArrayExpr:
		list := c.last.node(ir.List)
		for _, element := range e.List {
			list.Kids = append(list.Kids, c.spread(element.Value, element.Spread))
		}
		return list
	case *js.ObjectExpr:
		return c.object(e)
	case *js.TemplateExpr:
		return c.template(e)
	case *js.DotExpr:
		subject, name := c.expr(e.X), c.expr(e.Y)
		return placeOf(name).named(ir.Attr, name.Text, subject)
	case *js.IndexExpr:
		return c.node(ir.Index, c.expr(e.X), c.expr(e.Y))
	case *js.CallExpr:
		return c.call(e.X, e.Args.List)
	case *js.NewExpr:
		if e.Args == nil {
			return c.call(e.X, nil)
		}
		return c.call(e.X, e.Args.List)
	case *js.UnaryExpr:
		return c.unary(e)
	case *js.BinaryExpr:
		return c.binary(e)
	case *js.CondExpr:
		return c.node(ir.Choice, c.expr(e.Cond), c.expr(e.X), c.expr(e.Y))
	case *js.YieldExpr:
		return c.node(ir.Yield, c.expr(e.X))
	case *js.CommaExpr:
		block := c.last.node(ir.Block)
		for _, item := range e.List {
			block.Kids = append(block.Kids, c.expr(item))
		}
		return block
	case *js.VarDecl:
		return c.variables(e)
	case *js.ArrowFunc:
		return c.function("", e.Params, e.Body)
	case *js.FuncDecl:
		return c.function(c.nameOf(e.Name), e.Params, e.Body)
	case *js.MethodDecl:
		return c.method(e)
	case *js.ClassDecl:
		return c.class(e)
	}
	return c.last.node(ir.Opaque)
}

// variable takes its position from the latest token: all uses of a name share
// the token of the first.
func (c *jsConverter) variable(v *js.Var) *ir.Node {
	name := unquote(v.Name())
	if name == "undefined" {
		return c.last.named(ir.Nothing, name)
	}
	if v.Uses == 1 {
		c.at(v.Data)
	}
	return c.last.named(ir.Name, name)
}

func (c *jsConverter) nameOf(v *js.Var) string {
	if v == nil {
		return ""
	}
	return c.variable(v).Text
}

func (c *jsConverter) literal(e js.LiteralExpr) *ir.Node {
	at := c.at(e.Data)
	switch {
	case e.TokenType == js.StringToken:
		return at.named(ir.String, unquote(e.Data))
	case js.IsNumeric(e.TokenType):
		return at.named(ir.Number, decimal(strings.TrimSuffix(string(e.Data), "n")))
	case e.TokenType == js.RegExpToken:
		return at.node(ir.Call, at.named(ir.Name, "RegExp"), at.named(ir.String, string(e.Data[1:max(bytes.LastIndexByte(e.Data, '/'), 1)])))
	case e.TokenType == js.TrueToken, e.TokenType == js.FalseToken, e.TokenType == js.NullToken:
		return at.named(ir.Nothing, string(e.Data))
	}
	return at.named(ir.Name, unquote(e.Data))
}

func (c *jsConverter) spread(e js.IExpr, spread bool) *ir.Node {
	if spread {
		return c.node(ir.Spread, c.expr(e))
	}
	return c.expr(e)
}

func (c *jsConverter) key(name *js.PropertyName) *ir.Node {
	if name.Computed != nil {
		return c.expr(name.Computed)
	}
	return c.at(name.Literal.Data).named(ir.String, unquote(name.Literal.Data))
}

func (c *jsConverter) memberKey(name js.ClassElementName) *ir.Node {
	if name.Private != nil {
		return c.last.named(ir.String, c.nameOf(name.Private))
	}
	return c.key(&name.PropertyName)
}

func (c *jsConverter) object(e *js.ObjectExpr) *ir.Node {
	var kids []*ir.Node
	for _, p := range e.List {
		method, isMethod := p.Value.(*js.MethodDecl)
		switch {
		case p.Spread:
			kids = append(kids, c.spread(p.Value, true))
		case isMethod:
			kids = append(kids, c.node(ir.Pair, c.memberKey(method.Name), c.method(method)))
		case p.Name != nil:
			kids = append(kids, c.node(ir.Pair, c.key(p.Name), c.expr(p.Value)))
		default:
			value := c.expr(p.Value)
			kids = append(kids, c.node(ir.Pair, c.last.named(ir.String, value.Text), value))
		}
	}
	return c.node(ir.Dict, kids...)
}

func (c *jsConverter) template(e *js.TemplateExpr) *ir.Node {
	tag := c.expr(e.Tag)
	var kids []*ir.Node
	for _, part := range e.List { // each runs from ` or } to ${
		text := c.at(part.Value).named(ir.String, Unescape(string(part.Value[1:len(part.Value)-2]), true))
		kids = append(kids, text, c.expr(part.Expr))
	}
	kids = append(kids, c.at(e.Tail).named(ir.String, Unescape(string(e.Tail[1:max(len(e.Tail)-1, 1)]), true)))
	if tag != nil {
		return c.node(ir.Call, tag, c.node(ir.Concat, kids...))
	}
	return c.node(ir.Concat, kids...)
}

func (c *jsConverter) call(callee js.IExpr, args []js.Arg) *ir.Node {
	kids := []*ir.Node{c.expr(callee)}
	at := c.last
	for i, arg := range args {
		kids = append(kids, c.spread(arg.Value, arg.Rest))
		if first := kids[1]; i == 0 && kids[0].Op == ir.Name && first != nil {
			at = placeOf(first) // a bare name has no position of its own
		}
	}
	if name := kids[0]; name.Op == ir.Name && (name.Text == "require" || name.Text == "import") && len(kids) > 1 && kids[1].Op == ir.String {
		return at.named(ir.Import, kids[1].Text)
	}
	return at.node(ir.Call, kids...)
}

func (c *jsConverter) unary(e *js.UnaryExpr) *ir.Node {
	x := c.expr(e.X)
	at := placeOf(x)
	switch e.Op {
	case js.AwaitToken, js.PosToken:
		return x
	case js.NotToken:
		return at.named(ir.Unary, "!", x)
	case js.NegToken:
		return at.named(ir.Unary, "-", x)
	case js.PreIncrToken, js.PostIncrToken:
		return at.node(ir.Assign, x, at.named(ir.Binary, "+", x, at.named(ir.Number, "1")))
	case js.PreDecrToken, js.PostDecrToken:
		return at.node(ir.Assign, x, at.named(ir.Binary, "-", x, at.named(ir.Number, "1")))
	case js.BitNotToken:
		return at.node(ir.Opaque, x)
	}
	return at.node(ir.Block, x, at.node(ir.Opaque)) // typeof, void and delete give none of x
}

func (c *jsConverter) binary(e *js.BinaryExpr) *ir.Node {
	x, y, op := c.expr(e.X), c.expr(e.Y), e.Op.String()
	if op == "=" {
		return c.node(ir.Assign, x, y)
	}
	compound := strings.HasSuffix(op, "=") && !strings.Contains(" == === != !== <= >= ", " "+op+" ")
	if compound {
		op = op[:len(op)-1]
	}
	if spelling, ok := jsSpellings[op]; ok {
		op = spelling
	}
	n := c.node(ir.Binary, x, y)
	if n.Text = op; compound {
		return c.node(ir.Assign, x, n)
	}
	return n
}

func (c *jsConverter) function(name string, params js.Params, body js.BlockStmt) *ir.Node {
	at := c.last
	list := at.node(ir.List)
	for _, element := range params.List {
		list.Kids = append(list.Kids, c.element(element))
	}
	if params.Rest != nil {
		list.Kids = append(list.Kids, c.node(ir.Param, c.binding(params.Rest)).With(ir.Rest))
	}
	return at.named(ir.Func, name, list, c.block(body.List))
}

func (c *jsConverter) method(m *js.MethodDecl) *ir.Node {
	fn := c.function(c.memberKey(m.Name).Text, m.Params, m.Body)
	if m.Get {
		fn.Flag |= ir.Getter
	}
	return fn
}

func (c *jsConverter) class(e *js.ClassDecl) *ir.Node {
	name := c.nameOf(e.Name)
	at := c.last
	bases, members := at.node(ir.List), at.node(ir.Block)
	if e.Extends != nil {
		bases.Kids = append(bases.Kids, c.expr(e.Extends))
	}
	for _, element := range e.List {
		switch {
		case element.StaticBlock != nil:
			members.Kids = append(members.Kids, c.scoped(element.StaticBlock))
		case element.Method != nil && element.Method.Set:
			members.Kids = append(members.Kids, c.method(element.Method))
		case element.Method != nil:
			members.Kids = append(members.Kids, c.declare(c.method(element.Method)))
		default:
			members.Kids = append(members.Kids, c.last.let(c.memberKey(element.Name).Text, c.expr(element.Init)))
		}
	}
	return at.named(ir.Class, name, bases, members)
}

func (c *jsConverter) element(e js.BindingElement) *ir.Node {
	return c.node(ir.Param, c.binding(e.Binding), c.expr(e.Default))
}

func (c *jsConverter) binding(binding js.IBinding) *ir.Node {
	switch b := binding.(type) {
	case *js.Var:
		if b.Decl == js.LexicalDecl && b.Link == nil {
			c.at(b.Data)
		}
		return c.variable(b)
	case *js.BindingArray:
		list := c.last.node(ir.List)
		for _, element := range b.List {
			list.Kids = append(list.Kids, c.element(element))
		}
		if b.Rest != nil {
			list.Kids = append(list.Kids, c.node(ir.Spread, c.binding(b.Rest)))
		}
		return list
	case *js.BindingObject:
		dict := c.last.node(ir.Dict)
		for _, item := range b.List {
			if item.Key != nil {
				dict.Kids = append(dict.Kids, c.node(ir.Pair, c.key(item.Key), c.element(item.Value)))
			}
		}
		if b.Rest != nil {
			dict.Kids = append(dict.Kids, c.node(ir.Spread, c.variable(b.Rest)))
		}
		return dict
	}
	return nil
}
