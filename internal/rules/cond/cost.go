package cond

import (
	"regexp"
	"regexp/syntax"
	"sync"

	"github.com/google/cel-go/checker"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/overloads"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"github.com/google/cel-go/interpreter"
)

// A condition's budget grows with the call, so that a rule's worst case is linear in the
// size of a transcript. A unit is one operation, or a plain search of bytesPerUnit.
const (
	baseBudget    = 10_000
	budgetPerByte = 4
	maxBudget     = 1_000_000
	bytesPerUnit  = 64
)

// meterName is where a step finds its meter. No condition can spell it.
const meterName = "@meter"

// meter is what is left of one evaluation's budget.
type meter struct{ left, callBytes int }

func newMeter(callBytes int) meter {
	return meter{min(maxBudget, baseBudget+budgetPerByte*callBytes), callBytes}
}

func meterOf(frame *interpreter.ExecutionFrame) *meter {
	m, _ := frame.ResolveName(meterName)
	return m.(*meter)
}

func (m *meter) charge(units int) {
	if m.left -= units; m.left < 0 {
		panic(interpreter.EvalCancelledError{Cause: interpreter.CostLimitExceeded}) // Eval recovers it
	}
}

// chargeFor pays for one pass over v.
func (m *meter) chargeFor(v ref.Val) {
	switch v := v.(type) {
	case types.String:
		m.charge(len(v) / bytesPerUnit)
	case types.Bytes:
		m.charge(len(v) / bytesPerUnit)
	}
}

// metering makes every operation and every turn of a loop pay before it runs.
func metering(tree *ast.AST) interpreter.InterpretableDecoratorV2 {
	turns := map[int64]bool{}
	ast.PreOrderVisit(tree.Expr(), ast.NewExprVisitor(func(e ast.Expr) {
		if e.Kind() == ast.ComprehensionKind {
			turns[e.AsComprehension().LoopCondition().ID()] = true
		}
	}))
	return func(node interpreter.InterpretableV2) (interpreter.InterpretableV2, error) {
		call, isCall := node.(interpreter.InterpretableCall)
		list, isList := node.(interpreter.InterpretableConstructor)
		switch {
		case turns[node.ID()]:
			return step{node, func(*interpreter.ExecutionFrame, *meter) ref.Val { return nil }}, nil
		case isList:
			size := len(list.InitVals())
			return step{node, func(_ *interpreter.ExecutionFrame, m *meter) ref.Val { m.charge(size); return nil }}, nil
		case isCall && call.Function() == overloads.Matches:
			return step{node, search(call.Args())}, nil
		case isCall:
			return step{node, operands(call.Function(), call.Args())}, nil
		}
		return node, nil
	}
}

// step is a node that pays first. If pay returns a value, that is the node's.
type step struct {
	interpreter.InterpretableV2
	pay func(*interpreter.ExecutionFrame, *meter) ref.Val
}

func (s step) Eval(vars interpreter.Activation) ref.Val { return s.Exec(interpreter.AsFrame(vars)) }

func (s step) Exec(frame *interpreter.ExecutionFrame) ref.Val {
	m := meterOf(frame)
	m.charge(1)
	out := s.pay(frame, m)
	if out == nil {
		out = s.InterpretableV2.Exec(frame)
	}
	m.chargeFor(out)
	return out
}

// operands pays for the arguments that are looked up. A step has paid for what it returns.
func operands(function string, args []interpreter.InterpretableV2) func(*interpreter.ExecutionFrame, *meter) ref.Val {
	compares := function == operators.In || function == operators.Equals || function == operators.NotEquals
	return func(frame *interpreter.ExecutionFrame, m *meter) ref.Val {
		for i, arg := range args {
			switch arg.(type) {
			case interpreter.InterpretableAttribute, interpreter.InterpretableConst:
				v := arg.Exec(frame)
				m.chargeFor(v)
				if items, ok := v.(traits.Sizer); ok && compares && v.Type() != types.StringType {
					n, _ := items.Size().(types.Int)
					if m.charge(int(n)); i == 0 { // its items may be lists themselves
						m.charge(m.callBytes / 2)
					}
				}
			}
		}
		return nil
	}
}

// search compiles a pattern once, and pays by its length and that of the text.
func search(args []interpreter.InterpretableV2) func(*interpreter.ExecutionFrame, *meter) ref.Val {
	pattern := stringOf(args[1].Eval(interpreter.EmptyActivation()))
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) }) // vet has parsed it
	return func(frame *interpreter.ExecutionFrame, m *meter) ref.Val {
		s, ok := args[0].Exec(frame).(types.String)
		if !ok {
			return types.NoSuchOverloadErr()
		}
		m.charge(regexCost(len(s), pattern))
		return types.Bool(compiled().MatchString(string(s)))
	}
}

// regexCost allows a pattern of usual length about two megabytes.
func regexCost(bytes int, pattern string) int {
	return bytes / 2 * (1 + len(pattern)/128)
}

// maxRegexSteps bounds what a pattern costs for each byte, since a short one such as .{999} unrolls.
func maxRegexSteps(pattern string) int { return 128 + 2*len(pattern) }

func regexSteps(pattern string) (int, error) {
	parsed, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return 0, err
	}
	program, err := syntax.Compile(parsed.Simplify())
	if err != nil {
		return 0, err
	}
	return len(program.Inst), nil
}

// smallCall has CEL estimate a condition's cost on a call with a few of everything.
type smallCall struct{}

func (smallCall) EstimateSize(checker.AstNode) *checker.SizeEstimate {
	return &checker.SizeEstimate{Min: 0, Max: 6}
}

func (smallCall) EstimateCallCost(string, string, *checker.AstNode, []checker.AstNode) *checker.CallEstimate {
	return nil
}
