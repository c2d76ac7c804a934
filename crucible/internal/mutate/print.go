package mutate

import (
	"fmt"
	"reflect"
	"strings"

	"go.starlark.net/syntax"
)

// printer writes a syntax tree as source, without its comments. Where swap gives text
// for a node, that text stands in its place: this is how every operator edits.
type printer struct {
	swap func(syntax.Node) (string, bool)
}

// plain prints a tree as it is.
var plain = printer{swap: func(syntax.Node) (string, bool) { return "", false }}

func (p printer) file(f *syntax.File) string {
	var b strings.Builder
	for i, stmt := range f.Stmts {
		if i > 0 && (is[*syntax.DefStmt](stmt) || reflect.TypeOf(stmt) != reflect.TypeOf(f.Stmts[i-1])) {
			b.WriteString("\n")
		}
		b.WriteString(p.stmt(stmt) + "\n")
	}
	return b.String()
}

func (p printer) stmt(stmt syntax.Stmt) string {
	if text, ok := p.swap(stmt); ok {
		return text
	}
	switch s := stmt.(type) {
	case *syntax.AssignStmt:
		return p.expr(s.LHS) + " " + s.Op.String() + " " + p.expr(s.RHS)
	case *syntax.BranchStmt:
		return s.Token.String()
	case *syntax.DefStmt:
		return "def " + p.expr(s.Name) + "(" + p.list(s.Params) + ")" + p.block(s.Body)
	case *syntax.ExprStmt:
		return p.expr(s.X)
	case *syntax.ForStmt:
		return "for " + p.expr(s.Vars) + " in " + p.expr(s.X) + p.block(s.Body)
	case *syntax.WhileStmt:
		return "while " + p.expr(s.Cond) + p.block(s.Body)
	case *syntax.IfStmt:
		text := "if " + p.expr(s.Cond) + p.block(s.True)
		if len(s.False) > 0 {
			text += "\nelse" + p.block(s.False)
		}
		return text
	case *syntax.ReturnStmt:
		return strings.TrimSpace("return " + p.expr(s.Result))
	case *syntax.LoadStmt:
		return p.load(s)
	}
	panic(fmt.Sprintf("unknown statement %T", stmt))
}

func (p printer) load(s *syntax.LoadStmt) string {
	parts := []string{syntax.Quote(s.ModuleName(), false)}
	for i := range s.From {
		from, to := p.expr(s.From[i]), p.expr(s.To[i])
		if part := syntax.Quote(from, false); from == to {
			parts = append(parts, part)
		} else {
			parts = append(parts, to+" = "+part)
		}
	}
	return "load(" + strings.Join(parts, ", ") + ")"
}

func (p printer) block(body []syntax.Stmt) string {
	text := ":"
	for _, stmt := range body {
		text += "\n" + indent(p.stmt(stmt))
	}
	return text
}

func indent(text string) string { return "    " + strings.ReplaceAll(text, "\n", "\n    ") }

func (p printer) list(exprs []syntax.Expr) string {
	var parts []string
	for _, e := range exprs {
		parts = append(parts, p.expr(e))
	}
	return strings.Join(parts, ", ")
}

func (p printer) expr(expr syntax.Expr) string {
	if expr == nil {
		return ""
	}
	if text, ok := p.swap(expr); ok {
		return text
	}
	switch e := expr.(type) {
	case *syntax.Ident:
		return e.Name
	case *syntax.Literal:
		if text, ok := e.Value.(string); ok {
			return syntax.Quote(text, e.Token == syntax.BYTES) // on one line, so that indenting cannot change it
		}
		return e.Raw
	case *syntax.BinaryExpr:
		if e.Op == syntax.EQ { // a keyword argument, whose name is not a variable
			return plain.expr(e.X) + " = " + p.expr(e.Y)
		}
		return p.expr(e.X) + " " + e.Op.String() + " " + p.expr(e.Y)
	case *syntax.UnaryExpr:
		if e.Op == syntax.NOT {
			return "not " + p.expr(e.X)
		}
		return e.Op.String() + p.expr(e.X)
	case *syntax.CallExpr:
		return p.expr(e.Fn) + "(" + p.list(e.Args) + ")"
	case *syntax.DotExpr:
		return p.expr(e.X) + "." + e.Name.Name
	case *syntax.CondExpr:
		return p.expr(e.True) + " if " + p.expr(e.Cond) + " else " + p.expr(e.False)
	case *syntax.LambdaExpr:
		return "lambda " + p.list(e.Params) + ": " + p.expr(e.Body)
	}
	return p.bracketed(expr)
}

func (p printer) bracketed(expr syntax.Expr) string {
	switch e := expr.(type) {
	case *syntax.ParenExpr:
		return "(" + p.expr(e.X) + ")"
	case *syntax.ListExpr:
		return "[" + p.list(e.List) + "]"
	case *syntax.DictExpr:
		return "{" + p.list(e.List) + "}"
	case *syntax.DictEntry:
		return p.expr(e.Key) + ": " + p.expr(e.Value)
	case *syntax.IndexExpr:
		return p.expr(e.X) + "[" + p.expr(e.Y) + "]"
	case *syntax.SliceExpr:
		return p.expr(e.X) + "[" + p.expr(e.Lo) + ":" + p.expr(e.Hi) + strings.TrimSuffix(":"+p.expr(e.Step), ":") + "]"
	case *syntax.TupleExpr:
		switch len(e.List) {
		case 0:
			return "()"
		case 1:
			return p.list(e.List) + ","
		}
		return p.list(e.List)
	case *syntax.Comprehension:
		text := p.expr(e.Body)
		for _, clause := range e.Clauses {
			if loop, ok := clause.(*syntax.ForClause); ok {
				text += " for " + p.expr(loop.Vars) + " in " + p.expr(loop.X)
			} else if test, ok := clause.(*syntax.IfClause); ok {
				text += " if " + p.expr(test.Cond)
			}
		}
		if e.Curly {
			return "{" + text + "}"
		}
		return "[" + text + "]"
	}
	panic(fmt.Sprintf("unknown expression %T", expr))
}

func is[T any](v any) bool {
	_, ok := v.(T)
	return ok
}
