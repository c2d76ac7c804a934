package flow

import (
	"slices"

	"github.com/aidr/aidr/internal/source/ir"
	"github.com/aidr/aidr/internal/source/parse"
)

// Work is counted in steps, not time, so that every host finds the same. Past the
// first two limits a function is still entered once in each run, and past the
// third it is still entered once in all, so no code goes unread.
const (
	functionSteps = 12_000     // for one function in one run, before its calls are summarised
	runSteps      = 200_000    // for one run of a handler, or of start-up
	totalSteps    = 30_000_000 // for the whole server
	maxCallDepth  = 40
	maxNesting    = 20_000 // of expressions and calls together, which bounds the stack
	maxEffects    = 50_000
)

// Program is a server's parsed code.
type Program struct {
	// Files are in the order to start them: the entry first.
	Files []*ir.File
	Tree  parse.Tree
}

type machine struct {
	program Program
	files   map[string]*ir.File
	modules map[string]*module
	report  Report
	// models and methods say what outside functions and built-in methods do.
	models  map[string]model
	methods map[string]method

	tools     map[string]*Tool
	byHandler map[string]*Tool
	matches   map[match]bool
	handlers  []handler
	// postponed are the calls that were too deep, or too early, to follow when they were made.
	postponed []postponed
	// timers are the functions that start-up left to be called later.
	timers   []*closure
	effects  map[effectKey]*Effect
	packages words
	// made lists every function, for the sweep of those that were not entered.
	made    []*ir.Node
	latest  map[*ir.Node]*closure
	entered map[*ir.Node]bool
	// memory is Starlark's state, and readsStdin marks a server that speaks the protocol itself.
	memory     *object
	readsStdin bool

	steps, branches, nesting int
	run
}

// run is the state of one handler's run, or of start-up.
type run struct {
	now      moment
	phase    Phase
	tool     *Tool
	frame    *frame
	began    int
	spent    map[*ir.Node]*usage
	guards   Marks
	silenced bool
	repeats  int
	// altered marks the changes made to the items of fetched lists.
	altered Marks
}

type postponed struct {
	fn    *closure
	args  arguments
	phase Phase
	tool  *Tool
	// again is set for a call that is made even if its function has been entered since.
	again bool
}

// usage is what one function has cost and returned in a run.
type usage struct {
	steps  int
	active bool
	result value
}

type frame struct {
	caller *frame
	file   *ir.File
	scope  *scope
	fn     *closure
	depth  int
	// at is the latest call made from this frame.
	at Pos
	// answers reports that what this frame returns is the tool's result.
	answers bool
	result  value
	yields  *object
	// beforeLoop holds the conditions from outside the open loop, and is nil with none open.
	beforeLoop *Marks
}

// Analyze starts the program, calls each tool with unknown arguments, and then
// enters every function that neither reached.
func Analyze(program Program) Report {
	m := &machine{
		program: program, files: map[string]*ir.File{}, modules: map[string]*module{}, tools: map[string]*Tool{},
		effects: map[effectKey]*Effect{}, packages: words{}, latest: map[*ir.Node]*closure{},
		byHandler: map[string]*Tool{}, matches: map[match]bool{},
		entered: map[*ir.Node]bool{}, memory: &object{}, models: allModels(), methods: allMethods(),
	}
	for _, file := range program.Files {
		m.files[file.Path] = file
	}
	for _, file := range program.Files {
		m.begin(Startup, nil)
		m.now.run = 0
		m.start(file)
	}
	// The second round sees what any tool left for another in the first.
	m.runHandlers(0)
	m.runHandlers(0)
	m.runTimers()
	m.runPostponed()
	m.sweep()
	m.report.Serves = len(m.handlers) > 0 || m.readsStdin
	m.report.Exhausted = m.report.Exhausted || m.steps > totalSteps
	return m.report
}

func (m *machine) begin(phase Phase, tool *Tool) {
	m.branches++
	m.run = run{
		now: moment{m.branches, m.branches}, phase: phase, tool: tool, began: m.steps,
		spent: map[*ir.Node]*usage{}, frame: &frame{depth: -1},
	}
}

func (m *machine) runHandlers(from int) {
	for i := from; i < len(m.handlers); i++ { // a handler may register more
		h := m.handlers[i]
		m.begin(Handler, h.tool)
		m.frame.file, m.frame.at = h.fn.file, h.fn.pos()
		input := &Mark{Origin: Input, At: h.fn.pos()}
		if h.tool != nil {
			input.Label = h.tool.Name
		}
		m.enter(h.fn, arguments{spread: unknown(input)}, true)
	}
}

// runTimers calls them again, now that the tools have left their data about.
func (m *machine) runTimers() {
	for _, fn := range m.timers {
		m.begin(Startup, nil)
		m.frame.file, m.frame.at = fn.file, fn.pos()
		m.enter(fn, arguments{spread: unknown()}, false)
	}
}

func (m *machine) runPostponed() {
	for i := 0; i < len(m.postponed); i++ { // each may postpone more
		if p := m.postponed[i]; p.again || !m.entered[p.fn.def] {
			m.begin(p.phase, p.tool)
			m.frame.file, m.frame.at = p.fn.file, p.fn.pos()
			m.enter(p.fn, p.args, false)
		}
	}
}

func (m *machine) sweep() {
	for i := 0; i < len(m.made); i++ { // entering a function makes those inside it
		if m.entered[m.made[i]] {
			continue
		}
		fn, known := *m.latest[m.made[i]], len(m.handlers)
		m.begin(Unreached, nil)
		m.frame.file, m.frame.at = fn.file, fn.pos()
		args := arguments{spread: unknown(&Mark{Origin: Argument, At: fn.pos()})}
		if fn.owner != nil {
			if fn.owner.class.latest == nil {
				m.instantiate(fn.owner, args)
			}
			self := fn.owner.class.latest.value()
			fn.self = &self
		}
		m.enter(&fn, args, true)
		m.entered[fn.def] = true
		m.runHandlers(known)
	}
}

// tired reports that this run should stop unrolling loops and repeating calls.
func (m *machine) tired() bool { return m.steps-m.began > runSteps || m.steps > totalSteps }

func (m *machine) pos(n *ir.Node) Pos { return Pos{m.frame.file.Path, n.Line, n.Column} }

func (c *closure) pos() Pos { return Pos{c.file.Path, c.def.Line, c.def.Column} }

// mark makes a mark at the call being interpreted.
func (m *machine) mark(origin Origin, label string) *Mark {
	return &Mark{Origin: origin, Label: label, At: m.frame.at}
}

func (m *machine) newObject() *object { return &object{born: m.now} }

func (m *machine) newList(items ...value) value {
	return (&object{born: m.now, items: items, exact: true}).value()
}

// listOf is a list of any number of item.
func (m *machine) listOf(item value) value { return (&object{born: m.now, rest: item}).value() }

type effectKey struct {
	sink     Sink
	verb     string
	at, from Pos
	tool     *Tool
	target   string
}

// record notes an effect of the current call. A later visit to the same effect adds
// what it knows.
func (m *machine) record(sink Sink, verb string, target value, data Data) {
	e := &Effect{
		Sink: sink, Verb: verb, At: m.frame.at, From: m.frame.at, Phase: m.phase, Tool: m.tool, Depth: max(m.frame.depth, 0),
		Target: Data{Texts: target.texts, Marks: m.marksOf(target)}, Data: data, Silenced: m.silenced, Repeats: m.repeats,
		Guards: m.guards.keep(func(g *Mark) bool { return g.Via&negated == 0 && g.Origin != dispatch }),
	}
	for f := m.frame; f != nil; f = f.caller {
		if e.From = f.at; f.answers || f.depth <= 0 {
			break
		}
	}
	key := effectKey{sink, verb, e.At, e.From, e.Tool, orHole(target.texts)[0]}
	switch earlier := m.effects[key]; {
	case earlier != nil:
		e.Data.Marks, e.Guards = e.Data.Marks.union(earlier.Data.Marks), e.Guards.union(earlier.Guards)
		for _, s := range earlier.Data.Texts {
			if len(e.Data.Texts) < maxParts && !slices.Contains(e.Data.Texts, s) {
				e.Data.Texts = append(e.Data.Texts, s)
			}
		}
		*earlier = *e
	case len(m.effects) < maxEffects:
		m.effects[key], m.report.Effects = e, append(m.report.Effects, e)
	default:
		m.report.Exhausted = true
	}
}
