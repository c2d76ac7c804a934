package parse

import (
	"go/ast"
	"go/token"
	"strings"

	"github.com/aidr/aidr/internal/source/ir"
)

func (c *goConverter) statements(list []ast.Stmt) []*ir.Node {
	nodes := make([]*ir.Node, len(list))
	for i, s := range list {
		nodes[i] = c.statement(s)
	}
	return nodes
}

func (c *goConverter) statement(stmt ast.Stmt) *ir.Node {
	if stmt == nil {
		return nil
	}
	at := c.at(stmt)
	scoped := func(kids ...*ir.Node) *ir.Node { return at.node(ir.Block, kids...).With(ir.Scoped) }
	switch s := stmt.(type) {
	case *ast.BlockStmt:
		return scoped(c.statements(s.List)...)
	case *ast.ExprStmt:
		return c.expr(s.X)
	case *ast.DeclStmt:
		if d, ok := s.Decl.(*ast.GenDecl); ok {
			return c.declaration(d)
		}
	case *ast.AssignStmt:
		return c.assignStatement(s)
	case *ast.IncDecStmt:
		return at.node(ir.Assign, c.expr(s.X), at.named(ir.Binary, s.Tok.String()[:1], c.expr(s.X), at.named(ir.Number, "1")))
	case *ast.SendStmt:
		return at.node(ir.Call, at.named(ir.Attr, "push", c.expr(s.Chan)), c.expr(s.Value))
	case *ast.GoStmt:
		return c.expr(s.Call)
	case *ast.DeferStmt:
		return c.expr(s.Call)
	case *ast.LabeledStmt:
		return c.statement(s.Stmt)
	case *ast.BranchStmt:
		return at.named(ir.Break, s.Tok.String())
	case *ast.ReturnStmt:
		return c.returnStatement(s)
	case *ast.IfStmt:
		return scoped(c.statement(s.Init), at.node(ir.If, c.expr(s.Cond), c.statement(s.Body), c.statement(s.Else)))
	case *ast.ForStmt:
		return scoped(c.statement(s.Init), at.node(ir.While, c.expr(s.Cond), scoped(c.statement(s.Body), c.statement(s.Post))))
	case *ast.RangeStmt:
		target := at.node(ir.List, c.expr(s.Key), c.expr(s.Value))
		return scoped(at.node(ir.Each, target, c.expr(s.X), c.statement(s.Body)).With(ir.Keyed))
	case *ast.SwitchStmt:
		return scoped(c.statement(s.Init), at.let(switchSubject, c.expr(s.Tag)), c.clauses(s.Body, s.Tag != nil))
	case *ast.TypeSwitchStmt:
		return scoped(c.statement(s.Init), c.statement(s.Assign), c.clauses(s.Body, false))
	case *ast.SelectStmt:
		return c.clauses(s.Body, false)
	}
	return nil
}

func (c *goConverter) returnStatement(s *ast.ReturnStmt) *ir.Node {
	at, results := c.at(s), c.exprs(s.Results)
	if len(results) == 0 {
		results = c.results
	}
	if len(results) == 1 {
		return at.node(ir.Return, results[0])
	}
	return at.node(ir.Return, at.node(ir.List, results...))
}

func (c *goConverter) assignStatement(s *ast.AssignStmt) *ir.Node {
	switch s.Tok {
	case token.DEFINE:
		return c.assign(ir.Let, s.Lhs, s.Rhs)
	case token.ASSIGN:
		return c.assign(ir.Assign, s.Lhs, s.Rhs)
	}
	at, target := c.at(s), c.expr(s.Lhs[0])
	return at.node(ir.Assign, target, at.named(ir.Binary, strings.TrimSuffix(s.Tok.String(), "="), target, c.expr(s.Rhs[0])))
}

// assign leaves a trailing err or ok without a value, since it holds none of the data.
func (c *goConverter) assign(op ir.Op, left, right []ast.Expr) *ir.Node {
	at, targets, values := c.at(left[0]), c.exprs(left), c.exprs(right)
	switch last := targets[len(targets)-1]; {
	case len(values) > 1:
		return at.node(op, at.node(ir.List, targets...), at.node(ir.List, values...))
	case len(targets) == 1 && last.Text != "err":
		return at.node(op, last, values[0])
	case len(targets) == 2 && values[0].Op != ir.Call:
		return at.node(ir.Block, at.node(op, targets[0], values[0]), at.node(op, last, at.node(ir.Opaque)))
	case last.Text == "err" || last.Text == "ok":
		targets[len(targets)-1] = nil
		return at.node(ir.Block, at.node(op, at.node(ir.List, targets...), values[0]), at.node(op, last, at.node(ir.Opaque)))
	}
	return at.node(op, at.node(ir.List, targets...), values[0])
}

func (c *goConverter) clauses(body *ast.BlockStmt, tagged bool) *ir.Node {
	var arms []arm
	for _, stmt := range body.List {
		at := c.at(stmt)
		a := arm{body: at.node(ir.Block).With(ir.Scoped)}
		switch clause := stmt.(type) {
		case *ast.CaseClause:
			for _, test := range c.exprs(clause.List) {
				if tagged {
					test = at.named(ir.Binary, "==", at.named(ir.Name, switchSubject), test)
				}
				a.test = at.either(a.test, test)
			}
			a.body.Kids = c.statements(clause.Body)
		case *ast.CommClause:
			a.body.Kids = append([]*ir.Node{c.statement(clause.Comm)}, c.statements(clause.Body)...)
		}
		arms = append(arms, a)
	}
	return c.at(body).branches(arms)
}
