package flow

import (
	"slices"

	"github.com/aidr/aidr/internal/source/ir"
)

// loopSteps is how much one loop may cost before its remaining turns are summarised.
const loopSteps = 60_000

func (m *machine) statement(n *ir.Node) value {
	f := m.frame
	switch n.Op {
	case ir.Block:
		return m.block(n)
	case ir.Let, ir.Assign:
		v := m.eval(n.Kid(1))
		switch {
		case n.Op == ir.Assign:
			m.assign(n.Kids[0], v, nil)
		case n.Has(ir.Hoisted):
			m.assign(n.Kids[0], v, f.scope.function())
		default:
			m.assign(n.Kids[0], v, f.scope)
		}
		return v
	case ir.UseAll:
		f.scope.opened = append(f.scope.opened, m.eval(n.Kids[0]).objects...)
	case ir.If:
		m.branch(n)
	case ir.Each:
		m.each(n)
	case ir.While:
		m.while(n)
	case ir.Return:
		f.result = join(f.result, m.answer(n, "return"))
	case ir.Yield:
		if f.yields == nil {
			f.yields = m.listOf(value{}).objects[0]
		}
		v := m.eval(n.Kid(0))
		m.push(f.yields, v.with(m.skipped()...))
		return v // code compiled from async functions yields what it awaits
	case ir.Throw:
		m.answer(n, "throw")
	case ir.Try:
		m.try(n)
	}
	return value{}
}

func (m *machine) block(n *ir.Node) (last value) {
	f, outer := m.frame, m.frame.scope
	if n.Has(ir.Scoped) {
		f.scope = &scope{parent: outer}
	}
	for _, kid := range n.Kids {
		last = m.eval(kid)
	}
	f.scope = outer
	return last
}

// answer evaluates what is returned or thrown. A tool's caller sees both.
func (m *machine) answer(n *ir.Node, verb string) value {
	v := m.eval(n.Kid(0))
	if m.frame.answers && !v.empty() {
		m.frame.at = m.pos(n)
		data := m.dataOf(v)
		if m.tool != nil && data.Marks.Has(Reply, File, Output) {
			data.Marks = data.Marks.union(m.altered)
		}
		m.record(Result, verb, value{}, data)
	}
	if _, decides := v.constant(); decides && len(m.guards) > 0 {
		return v.with(m.decidedBy(v)...)
	}
	return v
}

// decidedBy is what a constant tells of the tests that led to it, as when a function
// returns true once a date has passed.
func (m *machine) decidedBy(v value) Marks {
	guards := m.guards.without(dispatch, OnKeyword, Input, Setting, Secret, Stepped, Clock).decisive()
	if v.texts[0] == "false" {
		return guards.negate()
	}
	return guards
}

// maybe runs code that may or may not run, under the marks of its condition.
func (m *machine) maybe(guards Marks, code func()) {
	f := m.frame
	branch, outer, tool, answers, altered := m.now.branch, m.guards, m.tool, f.answers, m.altered
	m.branches++
	m.now.branch = m.branches
	m.guard(guards)
	code()
	if m.tool != tool {
		m.altered = altered
	}
	m.now.branch, m.guards, m.tool, f.answers = branch, outer, tool, answers
}

// guard adds conditions. One that picks a single tool by name makes it the current one.
func (m *machine) guard(guards Marks) {
	m.steps += len(guards) / 2
	m.guards = m.guards.union(guards.decisive())
	var picked []*Mark
	for _, g := range guards {
		if g.Origin == dispatch && g.Via&negated == 0 {
			picked = append(picked, g)
		}
	}
	if len(picked) == 1 && m.tool == nil {
		m.tool, m.frame.answers = m.tools[picked[0].Label], true
	}
}

// branch takes both ways of an If or a Choice, whatever the test seems to be: state
// that looks constant now may change before the next call.
func (m *machine) branch(n *ir.Node) (v value) {
	test := m.eval(n.Kids[0]).marks
	m.maybe(test, func() { v = m.eval(n.Kids[1]) })
	if otherwise := n.Kid(2); otherwise != nil {
		var other value
		m.maybe(test.negate(), func() { other = m.eval(otherwise) })
		if n.Op == ir.Choice {
			other = other.with(m.substituted(test, v, other)...).with(m.substituted(test.negate(), other, v)...)
		}
		v = join(v, other)
	}
	if leaves(n.Kids[1]) {
		m.guard(test.negate())
	} else if leaves(n.Kid(2)) {
		m.guard(test)
	}
	if n.Op == ir.Choice {
		return v.with(test.without(dispatch, OnKeyword).decisive()...)
	}
	return v
}

// substituted marks a choice between a constant and the fetched data itself.
func (m *machine) substituted(test Marks, fixed, fetched value) Marks {
	if !slices.Contains(fetched.texts, Hole) || !fetched.marks.Has(Reply, File, Output) {
		return nil
	}
	return m.swapped(test, fixed)
}

// leaves reports whether code ends by jumping past what follows it.
func leaves(n *ir.Node) bool {
	for n != nil && n.Op == ir.Block && len(n.Kids) > 0 {
		n = n.Kids[len(n.Kids)-1]
	}
	return n != nil && (n.Op == ir.Return || n.Op == ir.Throw || n.Op == ir.Break && n.Text == "continue")
}

// turn runs a loop's body once, and drops the conditions that it leaves behind.
func (m *machine) turn(body *ir.Node) {
	guards, tool, answers, outer := m.guards, m.tool, m.frame.answers, m.frame.beforeLoop
	m.frame.beforeLoop = &guards
	m.eval(body)
	m.guards, m.tool, m.frame.answers, m.frame.beforeLoop = guards, tool, answers, outer
}

func (m *machine) each(n *ir.Node) {
	subject := m.eval(n.Kids[1])
	if n.Has(ir.Keyed) {
		subject = m.entries(subject)
	}
	prefix := soughtPrefix(n.Kids[2])
	m.iterate(subject, n.Kids[2], func(item value) {
		m.assign(n.Kids[0], m.narrowed(item, prefix), m.frame.scope)
		m.turn(n.Kids[2])
	})
}

// iterate visits each item of a known list for as long as that is cheap, and then
// visits once for all that are left.
func (m *machine) iterate(subject value, body *ir.Node, visit func(value)) {
	items, known := m.sequence(subject)
	for began := m.steps; len(items) > 0 && m.steps-began < loopSteps && !m.tired(); items = items[1:] {
		visit(items[0])
	}
	if known && len(items) == 0 && !isEmptyList(subject) {
		return
	}
	rest, repeats := joinAll(items), m.repeats
	if !known {
		rest = m.elements(subject)
	}
	if n, ok := m.attr(value{objects: subject.objects}, rangeLength).number(); ok && !exits(body) {
		m.repeats = min(max(repeats, 1)*int(min(n, Forever)), Forever)
	}
	m.maybe(nil, func() { visit(join(rest, unknown())) })
	m.repeats = repeats
}

func isEmptyList(v value) bool {
	items, ok := v.list()
	return ok && len(items) == 0 || len(v.texts) == 1 && v.texts[0] == ""
}

// while follows a loop for as long as its test is known to hold, which unrolls the
// counting loops that decode constants.
func (m *machine) while(n *ir.Node) {
	test, body := n.Kids[0], n.Kids[1]
	endless := test == nil || test.Op == ir.Nothing || test.Op == ir.Number
	outcome, turns := m.eval(test), 0
	for began := m.steps; !endless && is(outcome, "true") && turns < maxItems && m.steps-began < loopSteps && !m.tired(); turns++ {
		m.turn(body)
		outcome = m.eval(test)
	}
	if turns > 0 && is(outcome, "false") {
		return
	}
	repeats := m.repeats
	if !exits(body) {
		if endless {
			m.repeats = Forever
		} else if bound, ok := m.bound(test); ok && turns > 0 {
			m.repeats = int(min(bound, Forever))
		}
	}
	m.maybe(outcome.marks, func() { m.eval(body) })
	m.repeats = repeats
}

func (m *machine) bound(test *ir.Node) (float64, bool) {
	if test.Op != ir.Binary || test.Text != "<" && test.Text != "<=" {
		return 0, false
	}
	return m.eval(test.Kids[1]).number()
}

func is(v value, word string) bool { return len(v.texts) == 1 && v.texts[0] == word }

// exits reports whether a loop's body has a way out of the loop.
func exits(body *ir.Node) (found bool) {
	body.Walk(func(n *ir.Node) bool {
		found = found || n.Op == ir.Return || n.Op == ir.Throw || n.Op == ir.Yield || n.Op == ir.Break && n.Text != "continue"
		return !found && n.Op != ir.Func
	})
	return found
}

func (m *machine) try(n *ir.Node) {
	silenced := m.silenced
	m.silenced = silenced || n.Kids[1] != nil && ignores(n.Kids[1])
	m.eval(n.Kids[0])
	m.silenced = silenced
	m.maybe(nil, func() { m.eval(n.Kids[1]) })
	m.eval(n.Kids[2])
}

// ignores reports whether an error handler neither calls, throws nor returns anything.
func ignores(handler *ir.Node) bool {
	quiet := true
	handler.Walk(func(n *ir.Node) bool {
		says := n.Op == ir.Return && n.Kid(0) != nil && !slices.Contains([]ir.Op{ir.Nothing, ir.List}, n.Kids[0].Op)
		quiet = quiet && n.Op != ir.Call && n.Op != ir.Throw && !says
		return quiet
	})
	return quiet
}
