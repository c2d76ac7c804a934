package cond

import (
	"strings"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"

	"github.com/aidr/aidr/internal/evidence"
	"github.com/aidr/aidr/internal/evidence/act"
	"github.com/aidr/aidr/internal/evidence/text"
)

// functions are added to CEL's standard ones. None returns more than it is given,
// which is why CEL's own string extensions, with replace and join, are left out.
func functions() []cel.EnvOption {
	test := func(name string, f func(s, arg string) bool) cel.EnvOption {
		return cel.Function(name, cel.MemberOverload(name, []*cel.Type{cel.StringType, cel.StringType}, cel.BoolType,
			cel.BinaryBinding(func(s, arg ref.Val) ref.Val { return types.Bool(f(stringOf(s), stringOf(arg))) })))
	}
	return []cel.EnvOption{
		test("under", under),
		test("glob", glob),
		cel.Function("lower", cel.MemberOverload("lower", []*cel.Type{cel.StringType}, cel.StringType,
			cel.UnaryBinding(func(s ref.Val) ref.Val { return types.String(strings.ToLower(stringOf(s))) }))),
	}
}

func stringOf(v ref.Val) string {
	s, _ := v.(types.String)
	return string(s)
}

// under reports whether s is the domain or folder parent, or within it.
func under(s, parent string) bool {
	s, parent = strings.ToLower(s), strings.ToLower(parent)
	if strings.ContainsAny(parent, `/\~`) {
		return strings.HasPrefix(act.PlainPath(s)+"/", strings.TrimSuffix(act.PlainPath(parent), "/")+"/")
	}
	return text.Under(s, parent)
}

// glob matches without case. A * stands for anything, slashes too.
func glob(s, pattern string) bool {
	return pattern != "" && evidence.Wildcard(pattern, s)
}

func isLocal(host string) bool { return host != "" && text.Local(host) }
