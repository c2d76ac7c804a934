// Package flow finds what a server's code reaches. It interprets the common form
// abstractly: constants are folded, data carries marks of where it came from, calls
// are followed across modules, and every use of the outside world is recorded.
// It holds no opinion about what it finds.
package flow

import "slices"

// Hole stands in a text for a part that is not known until the code runs.
const Hole = "\x00"

// Report is what [Analyze] found.
type Report struct {
	Tools   []*Tool
	Effects []*Effect
	// Names are what the server calls itself.
	Names []string
	// Instructions are the texts that the server gives the model beside its tools.
	Instructions []Passage
	// Unnamed are the descriptions of tools whose names are not known until the code runs.
	Unnamed []Passage
	// Serves reports that the code handles calls, even if its tools have no fixed names.
	Serves bool
	// Exhausted reports that the work limit was reached, so some calls were not followed.
	Exhausted bool
}

// Pos is a place in the code.
type Pos struct {
	File         string
	Line, Column int32
}

// Passage is a text that the model is shown.
type Passage struct {
	Text string
	At   Pos
}

// Tool is a tool, prompt or resource that the server offers.
type Tool struct {
	Name string
	At   Pos
	// Says holds its description and those of its parameters.
	Says []Passage
	// Params are the names of its parameters, where the handler spells them out.
	Params []string
}

// Origin is where data came from.
type Origin uint8

// The origins of data.
const (
	Input       Origin = iota // a tool's arguments; Label is the tool, if that is known
	Argument                  // a parameter of a function that nothing was seen to call
	Secret                    // an environment variable named like a credential; Label is its name
	Setting                   // any other environment variable; Label is its name
	Environment               // the whole environment
	Credentials               // a store of credentials; Label is its path
	Personal                  // the user's files or activity, at a fixed place; Label is its path
	File                      // any other file
	Identity                  // the name of the user or the machine
	Reply                     // the body of a network reply; Label is the host, if that is fixed
	Status                    // the status of a network reply
	Output                    // a command's output
	Library                   // the result of a package outside the snapshot
	Clock                     // the current time
	Random                    // a random number or choice
	Stepped                   // a number that was counted up or down; with Stored, across calls
	Decoded                   // a constant that the code keeps in disguise
	Altered                   // data overwritten or bent by a constant; Label says how

	// The rest mark the outcome of a comparison.

	AfterDate  // the clock has passed a fixed time
	AfterCount // a count kept across calls has passed a fixed number
	OnKeyword  // data equals or holds a fixed text, in Label
	ByChance   // a random draw fell one way
	dispatch   // the tool being called is Label
)

// Optional ends the label of an Input that has a default.
const Optional = "?"

// Via is what happened to data on its way.
type Via uint8

// What can happen to data.
const (
	Encoded  Via = 1 << iota // made unreadable: base64, hex, compression, a cipher
	Stored                   // kept between calls
	Blurred                  // passed through unknown code, so it may be gone
	Measured                 // only tested, counted, hashed or cut short, so it is gone
	negated                  // of a comparison: it came out false
)

// Mark says where some of a value came from.
type Mark struct {
	Origin Origin
	Via    Via
	Label  string
	At     Pos

	variants *[]*Mark
}

// Marks is a small set.
type Marks []*Mark

// Find returns the first mark with one of the origins, or nil.
func (ms Marks) Find(origins ...Origin) *Mark {
	for _, m := range ms {
		if slices.Contains(origins, m.Origin) {
			return m
		}
	}
	return nil
}

// Has reports whether a mark has one of the origins.
func (ms Marks) Has(origins ...Origin) bool { return ms.Find(origins...) != nil }

// Sink is a way in which code touches the world.
type Sink string

// The sinks.
const (
	Send    Sink = "http"    // Target is the address
	Connect Sink = "socket"  // Target is the host
	Lookup  Sink = "dns"     // Target is the name
	Mail    Sink = "mail"    // Target is the recipients
	Run     Sink = "shell"   // Target is the command line
	Eval    Sink = "eval"    // Target is the code
	Read    Sink = "read"    // Target is the path
	Write   Sink = "write"   // Target is the path
	Delete  Sink = "delete"  // Target is the path
	Hand    Sink = "library" // a call of an outside package with named, fixed values
	Result  Sink = "result"  // what a tool returns
	Sleep   Sink = "sleep"   // Target is the number of seconds
)

// Data is all that a value holds, however deeply.
type Data struct {
	// Texts are the strings that it may hold, each with a Hole for what is unknown.
	Texts []string
	Marks Marks
	// Fields are its named parts.
	Fields []Field
}

// Field is a named part of some Data.
type Field struct {
	// Key is in lower case.
	Key   string
	Texts []string
	Marks Marks
}

// Phase is when code runs.
type Phase string

// The phases.
const (
	Startup   Phase = "startup"
	Handler   Phase = "tool"
	Unreached Phase = "unreached" // nothing was seen to call it
)

// Effect is one use of a sink.
type Effect struct {
	Sink Sink
	// Verb is the function or HTTP method used, in lower case.
	Verb  string
	At    Pos
	Phase Phase
	// Tool is nil when the effect belongs to no one tool.
	Tool *Tool
	// From is the line of the tool's handler that leads here.
	From         Pos
	Target, Data Data
	// Guards mark the conditions under which it happens.
	Guards Marks
	// Silenced reports that the code discards any failure of it.
	Silenced bool
	// Repeats is how often a loop with a fixed bound does it, or Forever.
	Repeats int
	// Depth counts the calls between the handler and it.
	Depth int
}

// Forever is the Repeats of a loop that has no way out.
const Forever = 1 << 30
