package cond

import (
	"slices"
	"strings"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/overloads"
	"github.com/google/cel-go/common/types"

	"github.com/aidr/aidr/internal/evidence/act"
)

// vocabularies are the words that a field can hold. Any other is a slip that would never match.
var vocabularies = map[string]func() []string{
	"effects": (^act.Effect(0)).Names,
	"traits":  func() []string { return traitNames(^act.Trait(0)) },
	"origin": func() []string {
		return []string{string(act.FromUser), string(act.FromContent), string(act.FromRequest), ""}
	},
}

// vet refuses slips that the type checker cannot see, and the forms that can build a
// value, or take a step, far larger than what they are charged.
type vet struct{}

func (vet) Name() string { return "aidr.vet" }

func (vet) Validate(_ *cel.Env, _ cel.ValidatorConfig, tree *ast.AST, issues *cel.Issues) {
	ast.PreOrderVisit(tree.Expr(), ast.NewExprVisitor(func(e ast.Expr) {
		switch e.Kind() {
		case ast.CallKind:
			vetCall(tree, e, issues)
		case ast.ListKind:
			if items := e.AsList().Elements(); len(items) > 1 && slices.ContainsFunc(items, func(item ast.Expr) bool { return !scalar(tree, item) }) {
				issues.ReportErrorAtID(e.ID(), "a list in a rule can hold only text, numbers and booleans; wrap an argument in string() or double()")
			}
		case ast.MapKind:
			if slices.ContainsFunc(e.AsMap().Entries(), func(entry ast.EntryExpr) bool { return !scalar(tree, entry.AsMapEntry().Value()) }) {
				issues.ReportErrorAtID(e.ID(), "a map in a rule can hold only text, numbers and booleans")
			}
		case ast.StructKind:
			issues.ReportErrorAtID(e.ID(), "a rule cannot build an object")
		}
	}))
}

func scalar(tree *ast.AST, e ast.Expr) bool {
	return slices.Contains([]types.Kind{types.StringKind, types.IntKind, types.UintKind, types.DoubleKind, types.BoolKind}, tree.GetType(e.ID()).Kind())
}

func vetCall(tree *ast.AST, e ast.Expr, issues *cel.Issues) {
	args := e.AsCall().Args()
	switch e.AsCall().FunctionName() {
	case overloads.Matches:
		last := args[len(args)-1]
		if pattern, ok := literal(last); !ok {
			issues.ReportErrorAtID(last.ID(), "the pattern of matches must be text in quotes")
		} else if steps, err := regexSteps(pattern); err != nil {
			issues.ReportErrorAtID(last.ID(), "%v", err)
		} else if steps > maxRegexSteps(pattern) {
			issues.ReportErrorAtID(last.ID(), "the pattern is too costly: use * or + in place of a large count")
		}
	case operators.Add:
		// The macros filter and map add to a list of their own, whose name starts with @.
		if slices.Contains(tree.GetOverloadIDs(e.ID()), overloads.AddList) && !strings.HasPrefix(args[0].AsIdent(), "@") {
			issues.ReportErrorAtID(e.ID(), "+ cannot join lists: test each, with || between; to add arguments, wrap them in string() or double()")
		}
	case operators.In:
		vetWord(tree, args[1], args[0], issues)
		for _, item := range args[1].AsList().Elements() {
			vetWord(tree, args[0], item, issues)
		}
	case operators.Equals, operators.NotEquals:
		vetWord(tree, args[0], args[1], issues)
		vetWord(tree, args[1], args[0], issues)
	}
}

func vetWord(tree *ast.AST, field, word ast.Expr, issues *cel.Issues) {
	name := field.AsSelect().FieldName()
	text, ok := literal(word)
	if !ok || vocabularies[name] == nil || tree.GetType(field.ID()).Kind() == types.DynKind {
		return
	}
	if known := vocabularies[name](); !slices.Contains(known, text) {
		issues.ReportErrorAtID(word.ID(), "%s never holds %q: use one of %q", name, text, known)
	}
}

func literal(e ast.Expr) (string, bool) {
	s, ok := e.AsLiteral().(types.String)
	return string(s), ok
}
