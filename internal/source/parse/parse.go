// Package parse turns Python, Starlark, JavaScript, TypeScript and Go into the
// common form of package ir, and resolves their imports to files.
package parse

import (
	"fmt"
	"path"
	"strings"

	"github.com/aidr/aidr/internal/source/ir"
)

// maxDepth bounds the nesting of a parsed file, and so the stack that reads it.
const maxDepth = 2000

// Error is a syntax error.
type Error struct {
	Line   int
	Reason string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Reason) }

// LanguageOf returns the language of a file by its name or its #! line, or 0.
// JSON counts as JavaScript, which imports it.
func LanguageOf(name, content string) ir.Language {
	switch path.Ext(name) {
	case ".py", ".pyw":
		return ir.Python
	case ".star":
		return ir.Starlark
	case ".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx", ".json":
		return ir.JavaScript
	case ".go":
		return ir.Go
	}
	first, _, _ := strings.Cut(content, "\n")
	switch {
	case !strings.HasPrefix(first, "#!"):
		return 0
	case strings.Contains(first, "python"), strings.Contains(first, "uv run"):
		return ir.Python
	case strings.Contains(first, "node"), strings.Contains(first, "bun"), strings.Contains(first, "deno"):
		return ir.JavaScript
	}
	return 0
}

// File parses the file called name. With an error, the result holds what could be
// read, and may be nil.
func File(name, content string) (*ir.File, error) {
	file := &ir.File{Path: name, Language: LanguageOf(name, content)}
	content = strings.TrimPrefix(content, "\uFEFF")
	var err error
	switch file.Language {
	case ir.Python, ir.Starlark:
		file.Phases, err = python(content, file.Language)
	case ir.JavaScript:
		file.Phases, err = javascript(name, content)
	case ir.Go:
		file.Phases, err = golang(content)
	default:
		return nil, &Error{1, "the audit does not read this language"}
	}
	for _, phase := range file.Phases {
		if deep := tooDeep(phase, 0); deep != nil {
			return nil, &Error{int(deep.Line), "the code is nested too deeply"}
		}
	}
	if len(file.Phases) == 0 {
		return nil, err
	}
	return file, err
}

func tooDeep(n *ir.Node, depth int) *ir.Node {
	if n == nil || depth > maxDepth {
		return n
	}
	for _, kid := range n.Kids {
		if deep := tooDeep(kid, depth+1); deep != nil {
			return deep
		}
	}
	return nil
}

// place is a position in a file, from which nodes are made.
type place struct{ line, column int32 }

func placeOf(n *ir.Node) place { return place{n.Line, n.Column} }

func (p place) node(op ir.Op, kids ...*ir.Node) *ir.Node { return p.named(op, "", kids...) }

func (p place) named(op ir.Op, text string, kids ...*ir.Node) *ir.Node {
	return &ir.Node{Op: op, Line: p.line, Column: p.column, Text: text, Kids: kids}
}

func (p place) let(name string, value *ir.Node) *ir.Node {
	return p.node(ir.Let, p.named(ir.Name, name), value)
}

// arm is one case of a switch. The default has no test.
type arm struct{ test, body *ir.Node }

// branches lays arms side by side, so that a long switch does not nest. The
// default is guarded by every test having failed.
func (p place) branches(arms []arm) *ir.Node {
	block, tests := p.node(ir.Block), p.node(ir.Opaque)
	for _, a := range arms {
		if a.test == nil {
			a.test = tests
		} else if len(tests.Kids) < 4 {
			tests.Kids = append(tests.Kids, a.test)
		}
		block.Kids = append(block.Kids, p.node(ir.If, a.test, a.body))
	}
	return block
}

// either joins the tests of one arm.
func (p place) either(a, b *ir.Node) *ir.Node {
	if a == nil {
		return b
	}
	return p.named(ir.Binary, "||", a, b)
}

// switchSubject holds a switch's value. No program can spell the name.
const switchSubject = "·subject"
