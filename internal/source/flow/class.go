package flow

import (
	"maps"
	"slices"

	"github.com/aidr/aidr/internal/source/ir"
)

func (m *machine) class(n *ir.Node) value {
	o := m.newObject()
	o.class = &class{name: n.Text}
	if doc := n.Kid(2); doc != nil {
		o.class.doc = doc.Text
	}
	for _, base := range m.arguments(n.Kids[0].Kids).list {
		o.class.bases = append(o.class.bases, base.objects...)
	}
	f, outer := m.frame, m.frame.scope
	members := &scope{kind: classScope, parent: outer}
	f.scope = members
	m.eval(n.Kids[1])
	f.scope = outer
	for _, name := range slices.Sorted(maps.Keys(members.vars)) {
		m.store(o, text(name), members.vars[name].value)
	}
	return o.value()
}

func (m *machine) instantiate(class *object, args arguments) value {
	o := m.newObject()
	o.of, class.class.latest = class, o
	if !m.construct(class, o.value(), args) {
		// A struct, a dataclass or a model: the arguments are its fields.
		o.rest = join(joinAll(args.list), args.spread)
		if args.named != nil {
			m.merge(o, args.named.value())
		}
	}
	m.describeTool(o, m.frame.at, false)
	return o.value()
}

// construct runs the constructor that class defines or inherits, if there is one.
func (m *machine) construct(class *object, self value, args arguments) bool {
	for _, name := range []string{"__init__", "constructor"} {
		if init, ok := m.own(class, name, self, 0); ok && init.callable() {
			m.call(init, args)
			return true
		}
	}
	return false
}

// super is JavaScript's call of the parent's constructor, and Python's way to its methods.
func (m *machine) super(args arguments) value {
	parent := m.parent()
	if m.frame.file.Language == ir.JavaScript {
		if init, ok := m.member(parent, "constructor"); ok {
			m.call(init, args)
		}
	}
	return parent
}

// parent is an object with the methods that the current method's class inherits, bound
// to the current receiver.
func (m *machine) parent() value {
	fn := m.frame.fn
	if fn == nil || fn.owner == nil || fn.self == nil {
		return unknown()
	}
	view := m.newObject()
	var inherit func(c *object, depth int)
	inherit = func(c *object, depth int) {
		for _, base := range c.class.bases {
			if base.class == nil || depth > 4 {
				continue
			}
			m.steps += len(base.keys)
			for _, name := range base.keys {
				if v := base.fields[name]; view.fields[name].empty() && v.callable() && !v.objects[0].isGetter() {
					view.set(name, m.bind(v, *fn.self, base))
				}
			}
			inherit(base, depth+1)
		}
	}
	inherit(fn.owner, 0)
	return view.value()
}

func (o *object) isGetter() bool { return o.fn != nil && o.fn.def.Has(ir.Getter) }
