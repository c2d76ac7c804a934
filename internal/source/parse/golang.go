package parse

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/aidr/aidr/internal/source/ir"
)

// goVersionSuffix ends an import path without being part of the package's name.
var goVersionSuffix = regexp.MustCompile(`[/.]v\d+$`)

type goConverter struct {
	files *token.FileSet
	// results are the named results of the function being converted.
	results []*ir.Node
}

func golang(src string) ([]*ir.Node, error) {
	c := &goConverter{files: token.NewFileSet()}
	file, err := parser.ParseFile(c.files, "", src, parser.SkipObjectResolution)
	if list := (scanner.ErrorList{}); errors.As(err, &list) {
		err = &Error{list[0].Pos.Line, list[0].Msg}
	}
	if file == nil {
		return nil, err
	}
	top := place{1, 0}
	types, funcs, values, inits, main := top.node(ir.Block), top.node(ir.Block), top.node(ir.Block), top.node(ir.Block), top.node(ir.Block)
	for _, decl := range file.Decls {
		switch d := decl.(type) {
		case *ast.GenDecl:
			if d.Tok == token.IMPORT || d.Tok == token.TYPE {
				types.Kids = append(types.Kids, c.declaration(d))
			} else {
				values.Kids = append(values.Kids, c.declaration(d))
			}
		case *ast.FuncDecl:
			at, fn := c.at(d), c.function(d.Name.Name, d.Recv, d.Type, d.Body)
			switch {
			case d.Recv != nil && len(d.Recv.List) > 0:
				funcs.Kids = append(funcs.Kids, at.node(ir.Assign, at.named(ir.Attr, fn.Text, c.typeName(d.Recv.List[0].Type)), fn))
			case fn.Text == "init":
				inits.Kids = append(inits.Kids, at.node(ir.Call, fn))
			case fn.Text == "main":
				main.Kids = append(main.Kids, at.node(ir.Call, fn))
			default:
				funcs.Kids = append(funcs.Kids, at.let(fn.Text, fn))
			}
		}
	}
	// Values run twice, since one may be built from another that is declared later.
	return []*ir.Node{types, funcs, values, values, inits, main}, err
}

func (c *goConverter) at(n ast.Node) place {
	pos := c.files.PositionFor(n.Pos(), false)
	return place{int32(pos.Line), int32(pos.Column - 1)}
}

func (c *goConverter) declaration(d *ast.GenDecl) *ir.Node {
	block := c.at(d).node(ir.Block)
	for _, spec := range d.Specs {
		switch s := spec.(type) {
		case *ast.ImportSpec:
			block.Kids = append(block.Kids, c.importSpec(s))
		case *ast.TypeSpec:
			block.Kids = append(block.Kids, c.at(s).let(s.Name.Name, c.class(s)))
		case *ast.ValueSpec:
			names := make([]ast.Expr, len(s.Names))
			for i, name := range s.Names {
				names[i] = name
				if len(s.Values) == 0 {
					block.Kids = append(block.Kids, c.at(s).let(name.Name, c.zero(s.Type, c.at(s))))
				}
			}
			if len(s.Values) > 0 {
				block.Kids = append(block.Kids, c.assign(ir.Let, names, s.Values))
			}
		}
	}
	return block
}

func (c *goConverter) importSpec(s *ast.ImportSpec) *ir.Node {
	spec, _ := strconv.Unquote(s.Path.Value) // the parser has checked it
	at := c.at(s)
	name := strings.TrimSuffix(strings.TrimPrefix(path.Base(goVersionSuffix.ReplaceAllString(spec, "")), "go-"), "-go")
	if s.Name != nil {
		name = s.Name.Name
	}
	if name == "." {
		return at.node(ir.UseAll, at.named(ir.Import, spec))
	}
	return at.let(name, at.named(ir.Import, spec))
}

// class declares a type. Its methods are assigned to it later. Field tags stand as
// its doc, because the SDKs show them to the model.
func (c *goConverter) class(s *ast.TypeSpec) *ir.Node {
	at := c.at(s)
	bases, members, doc := at.node(ir.List), at.node(ir.Block), at.named(ir.String, "")
	if st, ok := s.Type.(*ast.StructType); ok {
		for _, field := range st.Fields.List {
			if len(field.Names) == 0 {
				bases.Kids = append(bases.Kids, c.typeName(field.Type))
			}
			if field.Tag != nil {
				doc.Text += c.expr(field.Tag).Text + "\n"
			}
		}
	}
	return at.named(ir.Class, s.Name.Name, bases, members, doc)
}

// typeName is the named type that t is or points to, or an Opaque.
func (c *goConverter) typeName(t ast.Expr) *ir.Node {
	switch t := t.(type) {
	case *ast.StarExpr:
		return c.typeName(t.X)
	case *ast.IndexExpr:
		return c.typeName(t.X)
	case *ast.IndexListExpr:
		return c.typeName(t.X)
	case *ast.Ident, *ast.SelectorExpr:
		return c.expr(t)
	}
	return c.at(t).node(ir.Opaque)
}

// zero is the value of a variable that was declared with none.
func (c *goConverter) zero(t ast.Expr, at place) *ir.Node {
	switch t := t.(type) {
	case *ast.ArrayType:
		return at.node(ir.List)
	case *ast.Ident:
		if t.Name == "string" {
			return at.named(ir.String, "")
		}
		if strings.HasPrefix(t.Name, "int") || strings.HasPrefix(t.Name, "uint") {
			return at.named(ir.Number, "0")
		}
		return at.node(ir.Call, c.expr(t))
	case *ast.SelectorExpr:
		return at.node(ir.Call, c.expr(t))
	}
	return at.node(ir.Dict)
}

func (c *goConverter) function(name string, receiver *ast.FieldList, t *ast.FuncType, body *ast.BlockStmt) *ir.Node {
	at := c.at(t)
	params := at.node(ir.List, append(c.fields(receiver), c.fields(t.Params)...)...)
	outer, block := c.results, at.node(ir.Block)
	c.results = nil
	for _, result := range c.fields(t.Results) {
		if result.Kids[0].Text != "_" {
			c.results, block.Kids = append(c.results, result.Kids[0]), append(block.Kids, at.node(ir.Let, result.Kids[0], nil))
		}
	}
	if body != nil {
		block.Kids = append(block.Kids, c.statements(body.List)...)
	}
	c.results = outer
	fn := at.named(ir.Func, name, params, block)
	if receiver != nil {
		fn.Flag |= ir.Method
	}
	return fn
}

func (c *goConverter) fields(list *ast.FieldList) (params []*ir.Node) {
	if list == nil {
		return nil
	}
	for _, field := range list.List {
		names := field.Names
		if len(names) == 0 {
			names = []*ast.Ident{{Name: "_", NamePos: field.Pos()}}
		}
		for _, name := range names {
			param := c.at(name).node(ir.Param, c.expr(name), nil, c.typeName(field.Type))
			if _, ok := field.Type.(*ast.Ellipsis); ok {
				param.Flag = ir.Rest
			}
			params = append(params, param)
		}
	}
	return params
}

func (c *goConverter) exprs(list []ast.Expr) []*ir.Node {
	nodes := make([]*ir.Node, len(list))
	for i, e := range list {
		nodes[i] = c.expr(e)
	}
	return nodes
}

func (c *goConverter) expr(expr ast.Expr) *ir.Node {
	if expr == nil {
		return nil
	}
	at := c.at(expr)
	switch e := expr.(type) {
	case *ast.BasicLit:
		return goLiteral(at, e)
	case *ast.Ident:
		if e.Name == "nil" || e.Name == "true" || e.Name == "false" {
			return at.named(ir.Nothing, e.Name)
		}
		return at.named(ir.Name, e.Name)
	case *ast.SelectorExpr:
		return at.named(ir.Attr, e.Sel.Name, c.expr(e.X))
	case *ast.IndexExpr:
		return at.node(ir.Index, c.expr(e.X), c.expr(e.Index))
	case *ast.SliceExpr:
		return at.node(ir.Slice, c.expr(e.X), c.expr(e.Low), c.expr(e.High), nil)
	case *ast.CallExpr:
		return c.call(e)
	case *ast.BinaryExpr:
		return at.named(ir.Binary, e.Op.String(), c.expr(e.X), c.expr(e.Y))
	case *ast.UnaryExpr:
		return at.named(ir.Unary, e.Op.String(), c.expr(e.X))
	case *ast.CompositeLit:
		return c.composite(e)
	case *ast.FuncLit:
		return c.function("", nil, e.Type, e.Body)
	case *ast.ParenExpr:
		return c.expr(e.X)
	case *ast.StarExpr:
		return c.expr(e.X)
	case *ast.TypeAssertExpr:
		return c.expr(e.X)
	case *ast.IndexListExpr:
		return c.expr(e.X)
	}
	return at.node(ir.Opaque)
}

func goLiteral(at place, e *ast.BasicLit) *ir.Node {
	text, err := strconv.Unquote(e.Value)
	switch {
	case err != nil:
		return at.named(ir.Number, decimal(e.Value))
	case e.Kind == token.CHAR && text != "":
		return at.named(ir.Number, strconv.Itoa(int([]rune(text)[0])))
	}
	return at.named(ir.String, text)
}

func (c *goConverter) call(e *ast.CallExpr) *ir.Node {
	at, args := c.at(e), c.exprs(e.Args)
	if _, conversion := e.Fun.(*ast.ArrayType); conversion && len(args) == 1 {
		return args[0]
	}
	if name, ok := e.Fun.(*ast.Ident); ok && (name.Name == "make" || name.Name == "new") && len(args) > 0 {
		return c.zero(e.Args[0], at)
	}
	if last := len(args) - 1; e.Ellipsis.IsValid() && last >= 0 {
		args[last] = at.node(ir.Spread, args[last])
	}
	return at.node(ir.Call, append([]*ir.Node{c.expr(e.Fun)}, args...)...)
}

// composite makes a named struct a call of its type, with the fields as keywords.
func (c *goConverter) composite(e *ast.CompositeLit) *ir.Node {
	at := c.at(e)
	n := at.node(ir.List)
	_, isMap := e.Type.(*ast.MapType)
	if isMap {
		n.Op = ir.Dict
	}
	for _, element := range e.Elts {
		pair, keyed := element.(*ast.KeyValueExpr)
		if !keyed {
			n.Kids = append(n.Kids, c.expr(element))
			continue
		}
		key := c.expr(pair.Key)
		if key.Op == ir.Name && !isMap {
			key.Op = ir.String
		}
		n.Op, n.Kids = ir.Dict, append(n.Kids, c.at(pair).node(ir.Pair, key, c.expr(pair.Value)))
	}
	if e.Type == nil || c.typeName(e.Type).Op == ir.Opaque {
		return n
	}
	if n.Op == ir.List {
		return at.node(ir.Call, append([]*ir.Node{c.typeName(e.Type)}, n.Kids...)...)
	}
	return at.node(ir.Call, c.typeName(e.Type), at.node(ir.Spread, n).With(ir.Keywords))
}
