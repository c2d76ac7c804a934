package parse

import (
	"errors"
	"path"
	"sort"
	"strings"
	"unsafe"

	"github.com/evanw/esbuild/pkg/api"
	lexing "github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"

	"github.com/aidr/aidr/internal/source/ir"
)

// DefaultExport is the variable that holds a module's default export.
const DefaultExport = "default"

// jsConverter converts a JavaScript syntax tree. The tree has no positions, but
// its tokens are slices of the source, so each gives its own offset.
type jsConverter struct {
	src        []byte
	lineStarts []int
	// origins maps positions back to the TypeScript that src was made from.
	origins sourceMap
	// last is the position of the latest token converted.
	last place
}

// javascript parses plain JavaScript directly. esbuild first strips TypeScript,
// and lowers JSX and any syntax that is too new for the parser.
func javascript(name, src string) ([]*ir.Node, error) {
	loader := api.LoaderJSX
	switch path.Ext(name) {
	case ".ts", ".mts", ".cts":
		loader = api.LoaderTS
	case ".tsx":
		loader = api.LoaderTSX
	case ".json":
		return convertJS("module.exports = "+src, nil)
	default:
		if phases, err := convertJS(src, nil); err == nil || strings.Contains(err.Error(), "too many nested") {
			return phases, err
		}
	}
	if countTokens(src) > maxLowered {
		return nil, &Error{1, "it is too large for TypeScript or very new syntax to be read safely"}
	}
	if scopeDepth(src) > maxDepth/2 {
		return nil, &Error{1, "the code is nested too deeply"}
	}
	out := api.Transform(src, api.TransformOptions{
		Loader: loader, Target: api.ES2022, Charset: api.CharsetUTF8, LogLevel: api.LogLevelSilent,
		Sourcemap: api.SourceMapExternal, SourcesContent: api.SourcesContentExclude,
		TsconfigRaw: `{"compilerOptions":{"experimentalDecorators":true,"verbatimModuleSyntax":true}}`,
	})
	if len(out.Errors) > 0 {
		first := &Error{1, out.Errors[0].Text}
		if at := out.Errors[0].Location; at != nil {
			first.Line = at.Line
		}
		return nil, first
	}
	return convertJS(string(out.Code), readSourceMap(out.Map))
}

// maxLowered bounds the tokens that esbuild is given. It recurses without limit, a level for
// each token at worst, and a stack that overflows ends the process.
const maxLowered = 100_000

// countTokens counts the words, and the signs that can open a level of nesting. It reads
// strings and comments as code, so that no trick of quoting hides any.
func countTokens(src string) (n int) {
	inWord := false
	for _, c := range []byte(src) {
		letter := c|0x20 >= 'a' && c|0x20 <= 'z'
		if letter && !inWord || strings.IndexByte("([{<!~+-=?:*&|@", c) >= 0 {
			n++
		}
		inWord = letter
	}
	return n
}

// scopeDepth estimates how deep blocks and arrow functions nest, since esbuild's time
// grows with the cube of that.
func scopeDepth(src string) (deepest int) {
	braces, arrows := 0, 0
	for i, c := range []byte(src) {
		switch {
		case c == '{':
			braces++
		case c == '}':
			braces, arrows = max(braces-1, 0), 0
		case c == ';' || c == ',':
			arrows = 0
		case c == '>' && i > 0 && src[i-1] == '=':
			arrows++
		}
		deepest = max(deepest, braces+arrows)
	}
	return deepest
}

func convertJS(src string, origins sourceMap) ([]*ir.Node, error) {
	// The spare byte is for the lexer's terminator, so that it need not copy.
	c := &jsConverter{src: append(make([]byte, 0, len(src)+1), src...), lineStarts: []int{0}, origins: origins, last: place{1, 0}}
	if strings.HasPrefix(src, "#!") {
		copy(c.src, "//")
	}
	for i, b := range c.src {
		if b == '\n' {
			c.lineStarts = append(c.lineStarts, i+1)
		}
	}
	tree, err := js.Parse(lexing.NewInputBytes(c.src), js.Options{})
	if err != nil && strings.Contains(err.Error(), "unexpected return") { // a CommonJS module is a function's body
		tree, err = js.Parse(lexing.NewInputBytes(c.src), js.Options{Inline: true})
	}
	if err != nil {
		if syntax := (*lexing.Error)(nil); errors.As(err, &syntax) {
			return nil, &Error{syntax.Line, syntax.Message}
		}
		return nil, &Error{1, err.Error()}
	}
	return []*ir.Node{c.block(tree.List)}, nil
}

// at returns the position of a token, or of the latest one if token is not in the source.
func (c *jsConverter) at(token []byte) place {
	offset := uintptr(unsafe.Pointer(unsafe.SliceData(token))) - uintptr(unsafe.Pointer(unsafe.SliceData(c.src)))
	if offset < uintptr(len(c.src)) {
		line := sort.SearchInts(c.lineStarts, int(offset)+1)
		c.last = c.origins.origin(place{int32(line), int32(int(offset) - c.lineStarts[line-1])})
	}
	return c.last
}

// block hoists function declarations, as JavaScript does.
func (c *jsConverter) block(list []js.IStmt) *ir.Node {
	var hoisted, rest []*ir.Node
	for _, stmt := range list {
		n := c.statement(stmt)
		if export, ok := stmt.(*js.ExportStmt); ok {
			stmt, _ = export.Decl.(js.IStmt)
		}
		if _, ok := stmt.(*js.FuncDecl); ok {
			hoisted = append(hoisted, n)
		} else {
			rest = append(rest, n)
		}
	}
	return c.last.node(ir.Block, append(hoisted, rest...)...)
}

func (c *jsConverter) scoped(b *js.BlockStmt) *ir.Node {
	if b == nil {
		return nil
	}
	n := c.block(b.List)
	if len(b.Declared) > 0 {
		n.Flag |= ir.Scoped
	}
	return n
}

// node makes a node whose position is that of its first kid, since most have no token.
func (c *jsConverter) node(op ir.Op, kids ...*ir.Node) *ir.Node {
	if len(kids) > 0 && kids[0] != nil && kids[0].Op != ir.Name {
		return placeOf(kids[0]).node(op, kids...)
	}
	return c.last.node(op, kids...)
}

func (c *jsConverter) statement(stmt js.IStmt) *ir.Node {
	switch s := stmt.(type) {
	case *js.BlockStmt:
		return c.scoped(s)
	case *js.ExprStmt:
		return c.expr(s.Value)
	case *js.VarDecl:
		return c.variables(s)
	case *js.FuncDecl:
		return c.declare(c.expr(s))
	case *js.ClassDecl:
		return c.declare(c.expr(s))
	case *js.IfStmt:
		return c.node(ir.If, c.expr(s.Cond), c.statement(s.Body), c.statement(s.Else))
	case *js.WhileStmt:
		return c.node(ir.While, c.expr(s.Cond), c.statement(s.Body))
	case *js.DoWhileStmt:
		return c.node(ir.While, c.expr(s.Cond), c.statement(s.Body))
	case *js.ForStmt:
		init, test, post := c.expr(s.Init), c.expr(s.Cond), c.expr(s.Post)
		return c.node(ir.Block, init, c.node(ir.While, test, c.node(ir.Block, c.scoped(s.Body), post))).With(ir.Scoped)
	case *js.ForOfStmt:
		return c.node(ir.Block, c.node(ir.Each, c.loopTarget(s.Init), c.expr(s.Value), c.scoped(s.Body))).With(ir.Scoped)
	case *js.ForInStmt:
		target := c.node(ir.List, c.loopTarget(s.Init), nil)
		return c.node(ir.Block, c.node(ir.Each, target, c.expr(s.Value), c.scoped(s.Body)).With(ir.Keyed)).With(ir.Scoped)
	case *js.SwitchStmt:
		return c.switchStatement(s)
	case *js.BranchStmt:
		return c.last.named(ir.Break, s.Type.String())
	case *js.ReturnStmt:
		return c.node(ir.Return, c.expr(s.Value))
	case *js.ThrowStmt:
		return c.node(ir.Throw, c.expr(s.Value))
	case *js.TryStmt:
		return c.tryStatement(s)
	case *js.WithStmt:
		return c.node(ir.Block, c.node(ir.UseAll, c.expr(s.Cond)), c.statement(s.Body)).With(ir.Scoped)
	case *js.LabelledStmt:
		return c.statement(s.Value)
	case *js.ImportStmt:
		return c.importStatement(s)
	case *js.ExportStmt:
		return c.exportStatement(s)
	}
	return nil
}

func (c *jsConverter) declare(def *ir.Node) *ir.Node { return placeOf(def).let(def.Text, def) }

func (c *jsConverter) variables(d *js.VarDecl) *ir.Node {
	block := c.last.node(ir.Block)
	for _, element := range d.List {
		let := c.node(ir.Let, c.binding(element.Binding), c.expr(element.Default))
		if d.TokenType == js.VarToken {
			let.Flag = ir.Hoisted
		}
		block.Kids = append(block.Kids, let)
	}
	return block
}

func (c *jsConverter) loopTarget(init js.IExpr) *ir.Node {
	if d, ok := init.(*js.VarDecl); ok && len(d.List) > 0 {
		return c.binding(d.List[0].Binding)
	}
	return c.expr(init)
}

func (c *jsConverter) tryStatement(s *js.TryStmt) *ir.Node {
	body := c.scoped(s.Body)
	var handler *ir.Node
	if s.Catch != nil {
		handler = c.node(ir.Block, c.node(ir.Let, c.binding(s.Binding), nil), c.scoped(s.Catch)).With(ir.Scoped)
	}
	return c.node(ir.Try, body, handler, c.scoped(s.Finally))
}

func (c *jsConverter) switchStatement(s *js.SwitchStmt) *ir.Node {
	subject := c.last.named(ir.Name, switchSubject)
	head := c.node(ir.Let, subject, c.expr(s.Init))
	var arms []arm
	var test *ir.Node
	for _, clause := range s.List {
		if clause.Cond != nil {
			value := c.expr(clause.Cond)
			test = c.last.either(test, c.last.named(ir.Binary, "==", subject, value))
		}
		if len(clause.List) > 0 {
			arms, test = append(arms, arm{test, c.block(clause.List)}), nil
		}
	}
	return c.node(ir.Block, head, placeOf(head).branches(arms)).With(ir.Scoped)
}

func (c *jsConverter) module(quoted []byte) *ir.Node {
	return c.at(quoted).named(ir.Import, unquote(quoted))
}

func (c *jsConverter) importStatement(s *js.ImportStmt) *ir.Node {
	module := c.module(s.Module)
	at := placeOf(module)
	block := at.node(ir.Block, module)
	if s.Default != nil {
		block.Kids = append(block.Kids, at.let(string(s.Default), at.named(ir.Attr, DefaultExport, module)))
	}
	block.Kids = append(block.Kids, aliases(at, s.List, module)...)
	return block
}

// exportStatement needs only to rename, since every top-level name counts as exported.
func (c *jsConverter) exportStatement(s *js.ExportStmt) *ir.Node {
	if s.Decl == nil {
		var module *ir.Node
		if s.Module != nil {
			module = c.module(s.Module)
		}
		return c.last.node(ir.Block, aliases(c.last, s.List, module)...)
	}
	value := c.expr(s.Decl)
	if (value.Op == ir.Func || value.Op == ir.Class) && value.Text != "" {
		value = c.declare(value)
	}
	if s.Default {
		return c.last.let(DefaultExport, value)
	}
	return value
}

// aliases declares each name in braces, from module or, if that is nil, from this one.
func aliases(at place, list []js.Alias, module *ir.Node) (nodes []*ir.Node) {
	for _, alias := range list {
		to, from := unquote(alias.Binding), unquote(alias.Name)
		if from == "" {
			from = to
		}
		switch {
		case to == "*":
			nodes = append(nodes, at.node(ir.UseAll, module))
		case from == "*":
			nodes = append(nodes, at.let(to, module))
		case module != nil && to != "":
			nodes = append(nodes, at.let(to, at.named(ir.Attr, from, module)))
		case from != to:
			nodes = append(nodes, at.let(ExportPrefix+to, at.named(ir.Name, from)))
		}
	}
	return nodes
}

// ExportPrefix opens the variable of an export that is renamed. Bundlers reuse
// short names, so the new name must not replace the module's own variable.
const ExportPrefix = "·export "

func unquote(token []byte) string {
	if len(token) >= 2 && (token[0] == '"' || token[0] == '\'') {
		token = token[1 : len(token)-1]
	}
	return Unescape(string(token), true)
}
