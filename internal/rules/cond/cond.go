// Package cond compiles and runs the CEL conditions of users' rules.
//
// cel-go's own cost limit does not bound time: it charges for a step after taking it, and
// its tracker is quadratic in the length of a loop. So cost.go meters conditions, and
// vet.go refuses the few forms in which one step can be huge.
package cond

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/interpreter"
	exprpb "google.golang.org/genproto/googleapis/api/expr/v1alpha1"
	"google.golang.org/protobuf/proto"
)

const (
	maxLength  = 16 << 10
	maxNesting = 3
)

// ErrCostly means that a condition was stopped before it had an answer.
var ErrCostly = errors.New("the condition ran past its cost limit")

// environment is built on first use, so that a user with no rules never waits for it.
var environment = sync.OnceValues(func() (*cel.Env, error) {
	registry, err := types.NewRegistry(types.ParseStructTags(true), reflect.TypeFor[Call](), reflect.TypeFor[Before](), reflect.TypeFor[Session]())
	if err != nil {
		return nil, err
	}
	return cel.NewEnv(append([]cel.EnvOption{
		cel.CustomTypeAdapter(registry), cel.CustomTypeProvider(registry),
		cel.Variable("call", cel.ObjectType("cond.Call")),
		cel.Variable("before", cel.ObjectType("cond.Before")),
		cel.Variable("session", cel.ObjectType("cond.Session")),
		cel.Variable("args", cel.MapType(cel.StringType, cel.DynType)),
		cel.CrossTypeNumericComparisons(true),
		cel.ParserExpressionSizeLimit(maxLength),
		cel.ASTValidators(cel.ValidateComprehensionNestingLimit(maxNesting), vet{}),
	}, functions()...)...)
})

// Condition is safe for concurrent use.
type Condition struct {
	ast     *cel.Ast
	program cel.Program
}

// Error is a mistake in a condition.
type Error struct {
	// Line counts from 1, within the condition.
	Line  int
	Cause string
}

func (e *Error) Error() string { return e.Cause }

// Compile checks source. A mistake in it is an *Error.
func Compile(source string) (*Condition, error) {
	env, err := environment()
	if err != nil {
		return nil, err
	}
	ast, issues := env.Compile(source)
	if errs := issues.Errors(); len(errs) > 0 {
		return nil, &Error{max(1, errs[0].Location.Line()), explain(errs[0].Message)}
	}
	if out := ast.OutputType(); !out.IsExactType(cel.BoolType) {
		return nil, &Error{1, fmt.Sprintf("the condition gives %s, not true or false: compare it with something", plainTypes(out.String()))}
	}
	if cost, err := env.EstimateCost(ast, smallCall{}); err != nil || cost.Max > baseBudget {
		return nil, &Error{1, "the condition is too costly even for a small call: nest fewer loops, or move a long list to indicators"}
	}
	return prepare(env, ast)
}

// Save returns what Restore needs, which is far quicker than Compile.
func (c *Condition) Save() ([]byte, error) {
	checked, err := cel.AstToCheckedExpr(c.ast)
	if err != nil {
		return nil, err
	}
	checked.SourceInfo = nil
	return proto.Marshal(checked)
}

// Restore reads what this build's Save wrote.
func Restore(saved []byte) (*Condition, error) {
	env, err := environment()
	if err != nil {
		return nil, err
	}
	checked := new(exprpb.CheckedExpr)
	if err := proto.Unmarshal(saved, checked); err != nil {
		return nil, err
	}
	ast, err := cel.CheckedExprToAstWithSource(checked, nil)
	if err != nil {
		return nil, err
	}
	return prepare(env, ast)
}

func prepare(env *cel.Env, ast *cel.Ast) (*Condition, error) {
	program, err := env.Program(ast, cel.CustomDecoratorV2(metering(ast.NativeRep())))
	return &Condition{ast, program}, err
}

// Holds reports whether the condition is true. One that reads an argument which the call
// lacks, or which has another type, is false. An error means that there is no answer.
func (c *Condition) Holds(f *Facts) (bool, error) {
	f.meter = newMeter(len(f.step.Call.Arguments))
	out, _, err := c.program.Eval(f)
	if _, stopped := errors.AsType[interpreter.EvalCancelledError](err); stopped {
		return false, ErrCostly
	}
	return err == nil && out == types.True, nil
}

func plainTypes(s string) string { return strings.ReplaceAll(s, "cond.", "") }

// explain rewords the messages that name CEL's own machinery.
func explain(message string) string {
	message = plainTypes(strings.Replace(message, " (in container '')", "", 1))
	if expecting := regexp.MustCompile(`(?s) expecting \{.*`); strings.HasPrefix(message, "Syntax error") {
		message = expecting.ReplaceAllString(strings.NewReplacer("'<EOF>'", "at the end", "Syntax", "syntax").Replace(message), "")
	}
	switch {
	case strings.HasPrefix(message, "undeclared reference"):
		return message + ": the variables are call, args, before and session, and text goes in quotes"
	case strings.HasPrefix(message, "undefined field"):
		return message + ": 'aidr rules --help' lists the fields"
	}
	return message
}
