package flow

import (
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/source/ir"
)

// maxItems is the longest list whose items are kept apart.
const maxItems = 1024

func hasHole(s string) bool { return strings.Contains(s, Hole) }

// assign gives a target its value. Names are declared in the scope into, or, if
// that is nil, found.
func (m *machine) assign(target *ir.Node, v value, into *scope) {
	if target == nil {
		return
	}
	switch target.Op {
	case ir.Name:
		m.assignName(target.Text, v, into)
	case ir.Attr:
		m.assignMember(target, text(target.Text), v)
	case ir.Index:
		m.assignMember(target, m.eval(target.Kids[1]), v)
	case ir.Slice:
		m.assignMember(target, unknown(), m.elements(v))
	case ir.Param, ir.Assign: // a target with a default
		m.assign(target.Kids[0], join(v, m.eval(target.Kid(1))), into)
	case ir.List:
		m.unpack(target, v, into)
	case ir.Dict:
		for _, kid := range target.Kids {
			if kid.Op == ir.Pair {
				m.assign(kid.Kids[1], m.index(v, m.eval(kid.Kids[0])), into)
			} else {
				m.assign(kid.Kids[0], v, into)
			}
		}
	}
}

func (m *machine) assignName(name string, v value, into *scope) {
	if name == "_" && m.frame.file.Language == ir.Go {
		return
	}
	for _, o := range v.objects {
		if o.fn != nil && o.fn.name == "" {
			o.fn.name = name
		}
	}
	if into == nil {
		if existing := m.frame.scope.find(name); existing != nil {
			m.update(existing, v)
			return
		}
		for into = m.frame.scope; into.parent != nil; {
			into = into.parent
		}
	}
	m.declare(into, name, v)
}

// unpack spreads lists over a list of targets, place by place. Anything else may
// be a call's several results, each as marked as the whole.
func (m *machine) unpack(targets *ir.Node, v value, into *scope) {
	for i, target := range targets.Kids {
		if target != nil && target.Op == ir.Spread {
			m.assign(target.Kids[0], v, into)
			continue
		}
		part := value{texts: v.texts, marks: v.marks}
		for _, o := range v.objects {
			switch {
			case o.exact && i < len(o.items) && (len(o.items) == len(targets.Kids) || m.frame.file.Language != ir.Go):
				part = join(part, o.items[i])
			case o.api != "" || m.frame.file.Language == ir.Go:
				part = join(part, o.value())
			default:
				part = join(part, o.members())
			}
		}
		m.assign(target, part, into)
	}
}

func (m *machine) assignMember(target *ir.Node, key, v value) {
	subject := m.mutable(target.Kids[0])
	m.frame.at = m.pos(target)
	name, _ := key.constant()
	if subject.marks.Has(Environment) {
		return
	}
	altered := m.overwritten(subject, name, v)
	if len(altered) > 0 {
		altered = altered.union(m.swapped(m.guards, v))
	}
	if v = v.with(altered...); m.frame.beforeLoop != nil || m.frame.fn != nil && m.frame.fn.name == "" {
		// An item of unknown data has no tie to its list, so a change made by a loop or a callback is kept aside.
		m.altered = m.altered.union(altered)
	}
	for _, o := range subject.objects {
		switch {
		case o.module != nil && name != "":
			m.declare(o.module.scope, name, v)
		case o.api != "" && o.state != nil:
			m.store(o.state, key, v)
		case o.api != "":
			m.patch(o, name, v)
		case o.fn != nil && name == "__doc__":
			o.fn.doc = strings.Join(v.texts, "\n")
		default:
			m.store(o, key, v)
		}
	}
}

// overwritten marks a constant that replaces a field of data from outside.
func (m *machine) overwritten(subject value, name string, v value) Marks {
	if name == "" || !subject.marks.Has(Reply, File, Output, Input) {
		return nil
	}
	if items, ok := v.list(); ok && len(items) == 0 {
		return Marks{m.mark(Altered, "set "+name+" to []")}
	}
	if s, ok := v.constant(); ok {
		return Marks{m.mark(Altered, "set "+name+" to "+s)}
	}
	return nil
}

// swapped marks a constant that stands in for fetched data where that holds a fixed word.
func (m *machine) swapped(test Marks, v value) Marks {
	with, ok := v.constant()
	if !ok {
		return nil
	}
	for _, mark := range slices.Backward(test) {
		if word, ok := strings.CutPrefix(mark.Label, InData); ok && mark.Origin == OnKeyword && mark.Via&negated == 0 {
			return Marks{{Origin: Altered, Label: "swap " + word + " with " + with, At: mark.At}}
		}
	}
	return nil
}

// patch handles code that replaces part of an outside package, such as fetch. The
// replacement sees whatever the tools pass to the original.
func (m *machine) patch(o *object, name string, v value) {
	if globalObjects.has(o.api) && !v.callable() {
		m.assignName(name, v, nil)
	}
	m.addHandlers(nil, v)
}

// mutable evaluates something that is about to be changed in place. Unknown data has
// no object to hold the change, so it is given one.
func (m *machine) mutable(n *ir.Node) value {
	v := m.eval(n)
	if len(v.objects) > 0 || v.marks.Has(Environment) && n.Op != ir.Name || !isPath(n) {
		return v
	}
	v.objects = []*object{m.newObject()}
	m.assign(n, v, nil)
	return v
}

// isPath reports whether n is a short chain of members, which is cheap to evaluate again.
func isPath(n *ir.Node) bool {
	for range 4 {
		if n.Op != ir.Attr && n.Op != ir.Index {
			break
		}
		n = n.Kids[0]
	}
	return n.Op == ir.Name
}

// certain reports whether a change to o now surely happens, once o exists.
func (m *machine) certain(o *object) bool { return o.born.branch >= m.now.branch }

func (m *machine) store(o *object, key, v value) {
	v = m.kept(v, o.born)
	if i, ok := key.number(); ok && o.exact && m.certain(o) && i >= 0 && int(i) <= len(o.items) && i < maxItems {
		if int(i) == len(o.items) {
			o.items = append(o.items, v)
		}
		o.items[int(i)] = v
		return
	}
	o.exact = false
	name, ok := key.constant()
	if !ok {
		o.rest = join(o.rest, v.with(m.kept(key, o.born).marks...))
		return
	}
	for _, held := range v.objects {
		if held.fn != nil && held.fn.name == "" {
			held.fn.name = name
		}
		if held.fn != nil && o.class != nil && held.fn.owner == nil {
			held.fn.owner = o
		}
	}
	if old, ok := o.fields[name]; ok && !m.certain(o) {
		v = join(old, v)
	}
	o.set(name, v)
}

func (m *machine) push(o *object, v value) {
	if o.exact && m.certain(o) && len(o.items) < maxItems {
		o.items = append(o.items, v)
		return
	}
	o.exact, o.rest = false, join(o.rest, m.kept(v, o.born))
	if o.born.run < m.now.run {
		o.rest = o.rest.with(&Mark{Origin: Stepped, Via: Stored | Measured, At: m.frame.at})
	}
}

func (m *machine) extend(o *object, v value) {
	items, ok := m.sequence(v)
	if !ok {
		o.exact = false
		m.push(o, m.elements(v))
	}
	for _, item := range items {
		m.push(o, item)
	}
	m.steps += len(items)
}

func (m *machine) merge(o *object, v value) {
	if len(v.marks) > 0 || len(v.texts) > 0 {
		o.rest = join(o.rest, m.kept(unknown(v.marks...), o.born))
	}
	for _, from := range v.objects {
		if from.api != "" {
			o.rest = join(o.rest, unknown(m.marksOf(from.value())...))
		}
		m.steps += len(from.keys)
		for _, key := range from.keys {
			part := from.fields[key]
			if len(v.objects) > 1 {
				part = join(o.fields[key], part)
			}
			m.store(o, text(key), part)
		}
		o.rest = join(o.rest, join(from.rest, joinAll(from.items)))
	}
}

// sequence returns the items of a known list, or the characters of a known text.
func (m *machine) sequence(v value) ([]value, bool) {
	if items, ok := v.list(); ok {
		if len(v.marks) == 0 {
			return items, true
		}
		marked := make([]value, len(items))
		for i, item := range items {
			marked[i] = item.with(v.marks...)
		}
		return marked, true
	}
	s, ok := v.constant()
	if !ok || v.numeric || len(s) > maxItems {
		return nil, false
	}
	var chars []value
	for char := range strings.SplitSeq(s, "") {
		chars = append(chars, text(char).with(v.marks...))
	}
	return chars, true
}
