// Package ir is the small common form that every audited language is parsed into.
// It keeps what data flow needs, and drops types, most operators' meanings and
// the order of evaluation inside an expression.
package ir

// Op says what a Node is, and so what its Text and Kids mean. A kid that is
// optional may be nil.
type Op uint8

// Expressions.
const (
	Opaque  Op = iota // a value that depends on Kids in some way
	String            // Text
	Number            // Text, in decimal
	Nothing           // true, false, null and their like, in Text
	Name              // the variable Text
	Attr              // Kids[0].Text
	Index             // Kids[0][Kids[1]]
	Slice             // Kids[0][Kids[1]:Kids[2]:Kids[3]], the last three optional
	Call              // Kids[0](Kids[1:]...)
	Keyword           // the argument Text=Kids[0]
	Spread            // the items of Kids[0]; with the flag Keywords, its fields
	List              // [Kids...]
	Dict              // {Kids...}, each a Pair or a Spread
	Pair              // Kids[0]: Kids[1]
	Concat            // Kids as text, joined
	Binary            // Kids[0] Text Kids[1], with Go's spelling of operators, and "in"
	Unary             // Text Kids[0]: "!", "-", or "&" for an argument that a call fills
	Choice            // Kids[1] if Kids[0], else Kids[2]
	Collect           // the list of what the statement Kids[0] yields
	Func              // named Text: parameters Kids[0].Kids, body Kids[1], optional doc Kids[2]
	Param             // target Kids[0], optional default Kids[1], optional annotation Kids[2]
	Class             // named Text: bases Kids[0].Kids, and members declared by Kids[1]
	Wrap              // the Func or Class Kids[0], under the decorators Kids[1:], innermost first
	Import            // the module Text
)

// Statements. An expression may stand as one, and Let and Assign as expressions.
const (
	Block  Op = iota + Import + 1 // Kids in order
	Let                           // declare the target Kids[0] with the optional value Kids[1]
	Assign                        // the target Kids[0] = Kids[1]
	UseAll                        // declare every name of the module Kids[0]
	If                            // if Kids[0] then Kids[1], else the optional Kids[2]
	Each                          // for the target Kids[0] in Kids[1], do Kids[2]
	While                         // while the optional Kids[0], do Kids[1]
	Return                        // the optional Kids[0]
	Yield                         // Kids[0]
	Throw                         // the optional Kids[0]
	Break                         // "break" or "continue", in Text
	Try                           // Kids[0], with the optional handler Kids[1] and optional cleanup Kids[2]
)

// Flag refines an Op.
type Flag uint8

// The flags.
const (
	Scoped   Flag = 1 << iota // a Block with variables of its own
	Hoisted                   // a Let that declares in the whole function
	Rest                      // a Param that takes the remaining arguments
	Keywords                  // a Param or Spread of keyword arguments
	Method                    // a Func whose first parameter is its receiver
	Getter                    // a Func that is called by reading it
	Keyed                     // an Each whose target is a key and a value
)

// Node is an expression or a statement. A target is a Name, Attr or Index, or a
// List or Dict of targets; one with a default is a Param.
type Node struct {
	Op   Op
	Flag Flag
	// Line counts from 1, and Column counts bytes from 0.
	Line, Column int32
	Text         string
	Kids         []*Node
}

// Has reports whether n has the flag.
func (n *Node) Has(f Flag) bool { return n.Flag&f != 0 }

// With adds a flag to n and returns it.
func (n *Node) With(f Flag) *Node {
	n.Flag |= f
	return n
}

// Kid returns the kid at i, or nil.
func (n *Node) Kid(i int) *Node {
	if n == nil || i >= len(n.Kids) {
		return nil
	}
	return n.Kids[i]
}

// Walk visits n and, while visit returns true, the nodes below it.
func (n *Node) Walk(visit func(*Node) bool) {
	if n != nil && visit(n) {
		for _, kid := range n.Kids {
			kid.Walk(visit)
		}
	}
}

// Language is the family that a file's built-in names and imports belong to.
type Language uint8

// The languages. TypeScript is JavaScript once its types are gone.
const (
	Python Language = iota + 1
	Starlark
	JavaScript
	Go
)

// File is one parsed source file.
type File struct {
	Path     string
	Language Language
	// Phases run in order. The files of a Go package run each phase together, since
	// a declaration may use one from a later file. Other files have one phase.
	Phases []*Node
}
