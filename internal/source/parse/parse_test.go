package parse_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/aidr/aidr/internal/source/ir"
	"github.com/aidr/aidr/internal/source/parse"
)

// Each sample ends with a call of last, which a parser that lost its place would miss.
var samples = map[string]string{
	"a.py": `from __future__ import annotations
type Pair[T] = tuple[T, T]
@d(x=1)
async def f[T](a, /, b: int = 1, *c, d, **e) -> "T":
    async with (x as y, z as w):
        yield [i async for i in y if (n := i) > 0]
    c[a, :b], c[:, a], c[..., ::2, :] = e
    match a:
        case {"k": [1, *rest]} | P(x=0) if rest: pass
    try: print(f"{a!r:>{b}} {"nested"} {{}}", rb'\'', """'""" \
        "more")
    except* (A, B) as g: raise X from g
last()`,
	"a.star": "load(\"b.star\", x = \"y\")\ndef f(*a, **k):\n    return {i: i for i in a if i}\nlast()",
	"a.js":   "#!/usr/bin/env node\nclass A extends B { static #p = /[/]\\//g; get x() { return `a${`b${1}`}` } }\nfor await (const {a = 1, ...b} of c?.d ?? []) l: { break l }\nlast()",
	"a.ts":   "enum E { A }\nnamespace N { export const x = <T,>(a: T): a is T => true }\nabstract class C<T> { constructor(private p?: T) {} }\nlast(x satisfies Y)",
	"a.go":   "package a\ntype S[T any] struct{ x T }\nfunc (s *S[T]) f() {\n\tfor i := range 3 {\n\t\tselect {\n\t\tcase <-c:\n\t\t}\n\t}\n\tlast()\n}",
}

func TestModernSyntaxKeepsItsLines(t *testing.T) {
	for name, code := range samples {
		file, err := parse.File(name, code)
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		line := 0
		for _, phase := range file.Phases {
			phase.Walk(func(n *ir.Node) bool {
				if n.Op == ir.Call && n.Kids[0].Text == "last" {
					line = int(n.Line)
				}
				return true
			})
		}
		if before, _, _ := strings.Cut(code, "last("); line != strings.Count(before, "\n")+1 {
			t.Errorf("%s: the last call is on line %d, want %d", name, line, strings.Count(before, "\n")+1)
		}
	}
}

func FuzzPython(f *testing.F)     { fuzz(f, "a.py") }
func FuzzStarlark(f *testing.F)   { fuzz(f, "a.star") }
func FuzzJavaScript(f *testing.F) { fuzz(f, "a.js") }
func FuzzTypeScript(f *testing.F) { fuzz(f, "a.ts") }
func FuzzGo(f *testing.F)         { fuzz(f, "a.go") }

// fuzz checks that any text gives a tree or a syntax error, since a worker parses what hosts send.
func fuzz(f *testing.F, name string) {
	f.Add(samples[name])
	f.Add(samples[name][:len(samples[name])/2])
	f.Fuzz(func(t *testing.T, code string) {
		file, err := parse.File(name, code)
		if _, syntax := errors.AsType[*parse.Error](err); !syntax && (err != nil || file == nil) {
			t.Errorf("no tree, and the error %v", err)
		}
	})
}
