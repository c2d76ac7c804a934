package cond

import (
	"math"
	"regexp"
	"regexp/syntax"
	"sync"

	"github.com/google/cel-go/checker"
	"github.com/google/cel-go/common/overloads"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/interpreter"
)

// budgets are what a condition may cost on a call of up to so many bytes. The limit grows
// with the call, so that a rule's worst case is linear in the size of a transcript.
var budgets = [...]struct {
	bytes int
	cost  uint64
}{{1 << 10, 10_000}, {8 << 10, 50_000}, {64 << 10, 250_000}, {math.MaxInt, 1_000_000}}

func budgetFor(bytes int) int {
	i := 0
	for bytes > budgets[i].bytes {
		i++
	}
	return i
}

// bytesPerUnit is how much text a plain search reads in the time of one step of a loop.
const bytesPerUnit = 64

// meter prices work on text by its bytes. CEL's own prices count characters, which is
// itself a pass over the text, and miss our functions and arguments of unknown type.
type meter struct{}

func (meter) CallCost(function, _ string, args []ref.Val, _ ref.Val) *uint64 {
	bytes := 0
	for _, arg := range args {
		if s, ok := arg.(types.String); ok {
			bytes += len(s)
		} else if list, ok := arg.(interface{ Size() ref.Val }); ok && function != "_+_" && function != overloads.Size {
			n, _ := list.Size().(types.Int)
			bytes += int(n) * bytesPerUnit
		}
	}
	if function == overloads.Matches && len(args) == 2 {
		return new(regexCost(len(stringOf(args[0])), stringOf(args[1])))
	}
	return new(uint64(1 + bytes/bytesPerUnit))
}

// regexCost allows a pattern of usual length about two megabytes.
func regexCost(bytes int, pattern string) uint64 {
	return uint64(1 + bytes/2*(1+len(pattern)/128))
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

// boundedRegex compiles patterns once, and skips a search that is over the limit by
// itself. The meter charges for it all the same, which stops the condition.
func boundedRegex(limit uint64) *interpreter.RegexOptimization {
	return &interpreter.RegexOptimization{Function: overloads.Matches, RegexIndex: 1,
		Factory: func(call interpreter.InterpretableCall, pattern string) (interpreter.InterpretableCall, error) {
			compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) }) // vet has parsed it
			return interpreter.NewCall(call.ID(), call.Function(), call.OverloadID(), call.Args(), func(args ...ref.Val) ref.Val {
				s, ok := args[0].(types.String)
				if !ok {
					return types.NoSuchOverloadErr()
				}
				return types.Bool(regexCost(len(s), pattern) <= limit && compiled().MatchString(string(s)))
			}), nil
		},
	}
}

// smallCall has CEL estimate a condition's cost on a call with a few of everything.
type smallCall struct{}

func (smallCall) EstimateSize(checker.AstNode) *checker.SizeEstimate {
	return &checker.SizeEstimate{Min: 0, Max: 6}
}

func (smallCall) EstimateCallCost(string, string, *checker.AstNode, []checker.AstNode) *checker.CallEstimate {
	return nil
}
