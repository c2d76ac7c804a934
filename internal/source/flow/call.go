package flow

import (
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/source/ir"
)

// arguments are what a call is given.
type arguments struct {
	list []value
	// named holds the keyword arguments, and may be nil.
	named *object
	// spread may be any argument that is not in the others.
	spread value
	// filled are the Go arguments that were passed by address.
	filled []value
}

// at returns the argument with one of the names, or else the one at place i.
func (a arguments) at(i int, names ...string) value {
	if v := a.keyword(names...); !v.empty() {
		return v
	}
	if i < len(a.list) {
		return a.list[i]
	}
	return a.spread
}

func (a arguments) keyword(names ...string) value {
	if a.named != nil {
		for _, name := range names {
			if v, ok := a.named.fields[name]; ok {
				return v
			}
		}
	}
	return value{}
}

func (a arguments) all() []value {
	all := append(slices.Clip(a.list), a.spread)
	if a.named != nil {
		all = append(all, a.named.value())
	}
	return all
}

// from drops the arguments before place i.
func (a arguments) from(i int) arguments {
	a.list = a.list[min(i, len(a.list)):]
	return a
}

func positional(values ...value) arguments { return arguments{list: values} }

func (m *machine) arguments(nodes []*ir.Node) (a arguments) {
	for _, n := range nodes {
		if n != nil && (n.Op == ir.Keyword || n.Op == ir.Spread && n.Has(ir.Keywords)) && a.named == nil {
			a.named = m.newObject()
		}
		switch {
		case n == nil:
		case n.Op == ir.Keyword:
			a.named.set(n.Text, m.eval(n.Kids[0]))
		case n.Op == ir.Spread && n.Has(ir.Keywords):
			m.merge(a.named, m.eval(n.Kids[0]))
			a.spread = join(a.spread, a.named.rest)
		case n.Op == ir.Spread:
			v := m.eval(n.Kids[0])
			if items, ok := m.sequence(v); ok {
				a.list = append(a.list, items...)
			} else {
				a.spread = join(a.spread, m.elements(v))
			}
		case n.Op == ir.Unary && n.Text == "&" && isPath(n.Kids[0]):
			v := m.mutable(n.Kids[0])
			a.list, a.filled = append(a.list, v), append(a.filled, v)
		default:
			a.list = append(a.list, m.eval(n))
		}
	}
	return a
}

func (m *machine) callNode(n *ir.Node) value {
	callee, at := n.Kids[0], m.pos(n)
	if callee.Op != ir.Attr {
		fn, args := m.eval(callee), m.arguments(n.Kids[1:])
		m.frame.at = at
		if callee.Op == ir.Name && callee.Text == "super" {
			return m.super(args)
		}
		if v, done := m.register(callee.Text, fn, args); done {
			return v
		}
		return m.call(fn, args)
	}
	var subject value
	if mutators.has(callee.Text) {
		subject = m.mutable(callee.Kids[0])
	} else if inner := callee.Kids[0]; inner.Op == ir.Name && inner.Text == "super" {
		subject = m.parent()
	} else {
		subject = m.eval(inner)
	}
	args := m.arguments(n.Kids[1:])
	if m.frame.at = at; mutators.has(callee.Text) {
		m.noteAddition(callee.Kids[0], subject, args)
	}
	return m.callMethod(subject, callee.Text, args)
}

func (m *machine) callMethod(subject value, name string, args arguments) value {
	var out value
	// plain is the part of the subject that does not define the method itself.
	plain := value{texts: subject.texts, numeric: subject.numeric, marks: subject.marks}
	var methods value
	for _, o := range subject.objects {
		if fn, ok := m.own(o, name, o.value(), 0); ok {
			methods = join(methods, fn)
		} else if base := outsideBase(o); base != nil {
			methods = join(methods, m.outside(base.api+"()."+normalName(name), o))
		} else {
			plain.objects = append(plain.objects, o)
		}
	}
	if v, done := m.register(name, methods, args); done {
		return v
	}
	at := m.frame.at
	if !methods.empty() {
		out = m.call(methods, args)
	}
	if m.frame.at = at; methods.empty() || len(plain.objects) > 0 || len(plain.texts) > 0 && m.methods[normalName(name)] != nil {
		return join(out, m.builtin(plain, normalName(name), args))
	}
	if methods.callable() { // the server's own code has said what comes out
		return out
	}
	return out.with(subject.marks.without(Status)...)
}

// outsideBase is the outside class that an instance inherits from, if any.
func outsideBase(o *object) *object {
	for c, depth := o.of, 0; c != nil && c.class != nil && len(c.class.bases) > 0 && depth < maxCallDepth; depth++ {
		if c = c.class.bases[0]; c.api != "" && !plainBases.has(lastOf(c.api)) {
			return c
		}
	}
	return nil
}

// plainBases are the outside classes whose instances are only their fields.
var plainBases = wordsOf("object basemodel basesettings typeddict namedtuple dict list str enum abc protocol exception error")

func (m *machine) call(fn value, args arguments) (out value) {
	at, called := m.frame.at, false
	for _, o := range fn.objects {
		switch m.frame.at = at; {
		case o.fn != nil:
			out, called = join(out, m.callClosure(o.fn, args)), true
		case o.class != nil:
			out, called = join(out, m.instantiate(o, args)), true
		case o.api != "":
			out, called = join(out, m.callOutside(o, args)), true
		case o.of != nil:
			if method, ok := m.own(o, "__call__", o.value(), 0); ok && method.callable() {
				out, called = join(out, m.call(method, args)), true
			}
		}
	}
	if m.frame.at = at; !called {
		return m.callUnknown(unknown(fn.marks...), "", args)
	}
	return out
}

func (m *machine) callClosure(fn *closure, args arguments) value {
	if tool := m.toolFor(fn); tool != nil {
		m.tool = tool
		defer func() { m.tool = nil }()
		return m.enter(fn, args, true)
	}
	out := m.enter(fn, args, false)
	// Bundlers pass each imported package through a helper that copies its members.
	if first := args.at(0); m.now.run == 0 && len(first.objects) == 1 && first.objects[0].state == nil && m.packages.hasAPI(first.objects[0].api) {
		return first
	}
	return out
}

func (w words) hasAPI(api string) bool {
	return api != "" && (w.has(api) || w.has("node:"+api) || api == "http" || api == "fs")
}

// enter interprets a function's body for one call.
func (m *machine) enter(fn *closure, args arguments, answers bool) value {
	use := m.spent[fn.def]
	if use == nil {
		use = &usage{}
		m.spent[fn.def] = use
	}
	allowed := functionSteps
	if m.now.run == 0 { // one helper may declare every tool
		allowed *= 10
	}
	spent := use.steps > allowed || use.steps > 0 && m.tired() || m.steps > totalSteps && m.entered[fn.def]
	if m.frame.depth >= maxCallDepth && !m.entered[fn.def] && len(m.postponed) < maxEffects {
		m.postponed = append(m.postponed, postponed{fn, args, m.phase, m.tool, false})
	}
	if use.active || spent || m.frame.depth >= maxCallDepth {
		return join(use.result, unknown(m.marksOf(args.all()...).via(Blurred)...))
	}
	began, caller, guards, tool := m.steps, m.frame, m.guards, m.tool
	f := &frame{
		caller: caller, file: fn.file, fn: fn, depth: caller.depth + 1, at: fn.pos(), answers: answers,
		scope: &scope{kind: functionScope, parent: fn.scope},
	}
	m.frame, m.entered[fn.def], use.active = f, true, true
	m.bindParameters(fn, args)
	m.eval(fn.def.Kids[1])
	if f.yields != nil && (f.result.empty() || fn.file.Language != ir.JavaScript) {
		f.result = join(f.result, f.yields.value())
		if fn.file.Language == ir.Python { // a context manager gives what it yields
			f.result = join(f.result, f.yields.rest)
		}
	}
	m.frame, m.guards, m.tool = caller, guards, tool
	use.active, use.steps, use.result = false, use.steps+m.steps-began+1, f.result
	return f.result
}

func (m *machine) bindParameters(fn *closure, args arguments) {
	s, list := m.frame.scope, slices.Concat(fn.bound, args.list)
	if fn.self != nil && fn.def.Has(ir.Method) && (fn.self.objects[0].class == nil || len(list) == 0 || takesClass(fn.def)) {
		list = append([]value{*fn.self}, list...)
	}
	if fn.self != nil && fn.file.Language == ir.JavaScript && fn.def.Text != "" || fn.self != nil && s.find("this") == nil {
		m.declare(s, "this", *fn.self)
	}
	for i, param := range fn.def.Kids[0].Kids {
		target := param.Kids[0]
		var v value
		switch {
		case param.Has(ir.Rest):
			v = m.newList(slices.Clone(list[min(i, len(list)):])...)
			if list = nil; !args.spread.empty() {
				v.objects[0].exact, v.objects[0].rest = false, args.spread
			}
		case param.Has(ir.Keywords):
			rest := m.newObject()
			if rest.rest = args.spread; args.named != nil {
				m.merge(rest, args.named.value())
			}
			v = rest.value()
		case target != nil && !args.keyword(target.Text).empty():
			v = args.keyword(target.Text)
		case i < len(list) && !list[i].empty():
			v = list[i]
		default:
			v = join(args.spread, m.eval(param.Kid(1)))
			if input := v.marks.Find(Input); input != nil && param.Kid(1) != nil && m.frame.depth == 0 {
				v = join(unknown(&Mark{Origin: Input, Label: input.Label + Optional, At: input.At}), m.eval(param.Kid(1)))
			}
		}
		m.assign(target, v, s)
	}
}

func takesClass(def *ir.Node) bool {
	return def.Kids[0].Kid(0).Kid(0) != nil && def.Kids[0].Kids[0].Kids[0].Text == "cls"
}

func (m *machine) function(n *ir.Node) value {
	fn := &closure{def: n, file: m.frame.file, scope: m.frame.scope, name: n.Text}
	if fn.scope.kind == classScope {
		fn.scope = fn.scope.parent
	}
	if doc := n.Kid(2); doc != nil {
		fn.doc = doc.Text
	}
	if m.latest[n] == nil {
		m.made = append(m.made, n)
	}
	m.latest[n] = fn
	return (&object{fn: fn, born: m.now}).value()
}

func (m *machine) decorate(n *ir.Node) value {
	v := m.eval(n.Kids[0])
	original := v.objects[0].fn
	for _, decorator := range n.Kids[1:] {
		if m.registerDecorated(decorator, v, original) {
			continue
		}
		// An outside decorator is taken to leave the function as it is.
		wrap := m.eval(decorator)
		if inner := m.field(wrap, wrapsField); inner.callable() && original != nil {
			original.name, original.doc = inner.objects[0].fn.name, inner.objects[0].fn.doc
		} else if wrap.callable() {
			m.frame.at = m.pos(decorator)
			if wrapped := m.call(wrap, positional(v)); wrapped.callable() {
				v = wrapped
			}
		}
	}
	return v
}

// callBack calls the functions that were handed to unknown code, with what that code
// may pass them, and returns what they return.
func (m *machine) callBack(args arguments, given value) (out value) {
	at := m.frame.at
	for _, arg := range args.all() {
		if args.named != nil && slices.Contains(arg.objects, args.named) {
			arg = args.named.members()
		}
		for _, o := range arg.objects {
			if o.fn != nil {
				out = join(out, m.callClosure(o.fn, arguments{spread: given}))
				m.frame.at = at
			}
		}
	}
	return out
}

// normalName folds the spellings that languages and their variants give one function.
func normalName(name string) string {
	if len(name) > len("Sync") {
		name = strings.TrimSuffix(name, "Sync")
	}
	return strings.ToLower(name)
}
