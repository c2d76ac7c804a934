package flow

import (
	"slices"
	"strconv"
	"strings"

	"github.com/aidr/aidr/internal/source/ir"
)

func (m *machine) eval(n *ir.Node) value {
	if n == nil {
		return value{}
	}
	if m.nesting >= maxNesting {
		m.report.Exhausted = true
		return unknown()
	}
	m.steps++
	m.nesting++
	var v value
	if n.Op >= ir.Block {
		v = m.statement(n)
	} else {
		v = m.expression(n)
	}
	m.steps += (len(v.marks) + len(v.objects) + len(v.texts)) / 4
	m.nesting--
	return v
}

func (m *machine) expression(n *ir.Node) value {
	switch n.Op {
	case ir.String:
		return m.noteHeader(n, text(n.Text))
	case ir.Number:
		return value{texts: []string{n.Text}, numeric: true}
	case ir.Nothing:
		return truth(n.Text)
	case ir.Name:
		return m.lookup(n.Text)
	case ir.Attr:
		subject := m.eval(n.Kids[0])
		m.frame.at = m.pos(n)
		return m.attr(subject, n.Text)
	case ir.Index:
		subject, key := m.eval(n.Kids[0]), m.eval(n.Kids[1])
		m.frame.at = m.pos(n)
		return m.index(subject, key)
	case ir.Slice:
		return m.slice(m.eval(n.Kids[0]), m.eval(n.Kids[1]), m.eval(n.Kids[2]), m.eval(n.Kids[3]))
	case ir.Call:
		return m.callNode(n)
	case ir.List:
		return m.list(n)
	case ir.Dict:
		return m.dict(n)
	case ir.Concat:
		all := text("")
		for _, kid := range n.Kids {
			all = m.concat(all, m.eval(kid))
		}
		return m.noteHeader(n, all)
	case ir.Binary:
		return m.binary(n)
	case ir.Unary:
		return m.unary(n)
	case ir.Choice:
		return m.branch(n)
	case ir.Collect:
		return m.collect(n)
	case ir.Func:
		return m.function(n)
	case ir.Class:
		return m.class(n)
	case ir.Wrap:
		return m.decorate(n)
	case ir.Import:
		m.frame.at = m.pos(n)
		return m.importModule(m.frame.file, n.Text)
	case ir.Pair:
		pair := m.newObject()
		m.store(pair, m.eval(n.Kids[0]), m.eval(n.Kids[1]))
		return pair.value()
	}
	return unknown(m.marksOf(m.evalAll(n.Kids)...)...)
}

func (m *machine) evalAll(nodes []*ir.Node) []value {
	values := make([]value, len(nodes))
	for i, n := range nodes {
		values[i] = m.eval(n)
	}
	return values
}

// truth makes true and false texts, so that a field set to one can be seen.
func truth(word string) value {
	if word == "true" || word == "false" {
		return value{texts: []string{word}, numeric: true}
	}
	return value{}
}

func (m *machine) concat(a, b value) value {
	out := concat(m.flat(a), m.flat(b))
	for _, s := range out.texts {
		m.steps += 1 + len(s)/512
	}
	return out
}

func (m *machine) list(n *ir.Node) value {
	list := m.newList()
	for _, kid := range n.Kids {
		if kid != nil && kid.Op == ir.Spread {
			m.extend(list.objects[0], m.eval(kid.Kids[0]))
		} else {
			m.push(list.objects[0], m.eval(kid))
		}
	}
	return list
}

func (m *machine) dict(n *ir.Node) value {
	o := m.newObject()
	for _, kid := range n.Kids {
		if kid.Op == ir.Pair {
			key, v := m.eval(kid.Kids[0]), m.eval(kid.Kids[1])
			if name, ok := key.constant(); ok && o.rest.marks.Has(Reply) { // after a spread of what was fetched
				m.frame.at = m.pos(kid)
				v = v.with(m.overwritten(o.rest, name, v)...)
			}
			m.store(o, key, v)
		} else {
			m.merge(o, m.eval(kid.Kid(0)))
		}
	}
	m.describeTool(o, m.pos(n), false)
	return o.value()
}

func (m *machine) collect(n *ir.Node) value {
	f := m.frame
	outer, yields := f.scope, f.yields
	list := m.newList()
	f.scope, f.yields = &scope{kind: functionScope, parent: outer}, list.objects[0]
	m.eval(n.Kids[0])
	f.scope, f.yields = outer, yields
	if pair := innermost(n); pair.Op == ir.Pair {
		dict := m.newObject()
		m.merge(dict, m.elements(list))
		return dict.value()
	}
	return list
}

func innermost(n *ir.Node) *ir.Node {
	for n.Op != ir.Yield {
		n = n.Kids[len(n.Kids)-1]
	}
	return n.Kids[0]
}

// attr reads a member. Any part of unknown data is as marked as the whole.
func (m *machine) attr(v value, name string) value {
	out, found := m.member(v, name)
	if (name == "length" || name == "size") && !found {
		return m.length(v)
	}
	if !found && name == "constructor" && v.callable() {
		return m.outside("function", nil)
	}
	if !found && len(v.texts) > 0 && keepsText.has(name) {
		return v
	}
	if len(v.marks) > 0 || !found && len(v.texts) > 0 {
		out = join(out, m.part(v, name))
	}
	return out
}

// keepsText are the members of an enum, path or URL that stand for all of it.
var keepsText = wordsOf("value href parent origin")

// holdsAll are the members by which a wrapper of the environment, or an entry of it, is opened.
var holdsAll = wordsOf("key value name data env body stdout out")

var statusMembers = wordsOf("status status_code statusCode StatusCode Status statusText ok reason is_success")

func (m *machine) part(v value, name string) value {
	switch {
	case v.marks.Has(Environment) && (m.named(envName, name) || len(v.marks) == 1 && !holdsAll.has(name)):
		return m.variable(name)
	case statusMembers.has(name) && v.marks.Has(Status):
		return unknown(v.marks.without(Reply)...)
	}
	return unknown(v.marks.without(Status)...)
}

// member looks name up in v's objects, and reports whether any defines it.
func (m *machine) member(v value, name string) (out value, found bool) {
	for _, o := range v.objects {
		part, ok := m.own(o, name, o.value(), 0)
		if !ok {
			part = o.rest
		}
		out, found = join(out, part), found || ok
	}
	return out, found
}

func (m *machine) own(o *object, name string, self value, depth int) (value, bool) {
	if v, ok := o.fields[name]; ok {
		return m.bind(v, self, o), true
	}
	switch {
	case o.api != "":
		return m.outsideMember(o, name), true
	case o.module != nil:
		return m.moduleMember(o.module, name)
	case o.fn != nil && (name == "__name__" || name == "name"):
		return text(o.fn.name), true
	case o.fn != nil && name == "__doc__":
		return text(o.fn.doc), true
	case depth > maxCallDepth:
	case o.of != nil:
		return m.own(o.of, name, self, depth+1)
	case o.class != nil:
		for _, base := range o.class.bases {
			if base.api == "" {
				if v, ok := m.own(base, name, self, depth+1); ok {
					return v, true
				}
			}
		}
	}
	return value{}, false
}

// bind gives the functions in v their receiver, and calls those that are getters.
func (m *machine) bind(v, self value, holder *object) value {
	if !v.callable() {
		return v
	}
	out := value{texts: v.texts, marks: v.marks}
	for _, o := range v.objects {
		if o.fn == nil || o.fn.self != nil || o.fn.def.Has(ir.Method) && holder.class == nil {
			out = join(out, o.value())
			continue
		}
		fn := *o.fn
		if fn.self = &self; fn.def.Has(ir.Getter) {
			out = join(out, m.enter(&fn, arguments{}, false))
		} else {
			out = join(out, (&object{fn: &fn, fields: o.fields}).value())
		}
	}
	return out
}

func (m *machine) index(v, key value) value {
	if i, ok := key.number(); ok {
		return m.item(v, int(i))
	}
	var out value
	for _, name := range key.constants() {
		out = join(out, m.attr(v, name))
	}
	if len(key.texts) > 0 && !slices.ContainsFunc(key.texts, hasHole) {
		return out
	}
	if v.marks.Has(Environment) && !key.marks.Has(Environment) {
		if family := key.marks.Find(Secret); family != nil && strings.HasSuffix(family.Label, anyEnding) {
			return join(out, unknown(family))
		}
		return join(out, m.variable(""))
	}
	for _, o := range v.objects {
		out = join(out, m.anyMember(o))
	}
	if len(v.texts) > 0 || len(v.marks) > 0 {
		out = join(out, unknown(v.marks...))
	}
	return out.with(key.marks.via(Measured)...)
}

func (m *machine) anyMember(o *object) value {
	m.steps += len(o.keys) + len(o.items)
	if o.api != "" {
		return m.outside(o.api+".?", o.state)
	}
	return o.members()
}

func (m *machine) item(v value, i int) value {
	if items, ok := v.list(); ok {
		if i < 0 {
			i += len(items)
		}
		if i < 0 || i >= len(items) {
			return value{marks: v.marks}
		}
		return items[i].with(v.marks...)
	}
	if s, ok := v.constant(); ok && i >= 0 && i < len(s) {
		if m.frame.file.Language == ir.Go {
			return number(float64(s[i])).with(v.marks...)
		}
		return text(s[i : i+1]).with(v.marks...)
	}
	named, _ := m.member(v, strconv.Itoa(i))
	return join(named, m.elements(v))
}

// elements is any one of the things that looping over v gives.
func (m *machine) elements(v value) value {
	out := value{marks: v.marks}
	if len(v.texts) > 0 {
		out.texts = holeTexts
	}
	for _, o := range v.objects {
		m.steps += len(o.items)
		switch {
		case o.api != "":
			out = join(out, unknown(m.marksOf(o.value())...))
		case len(o.keys) > 0 && o.of == nil && m.frame.file.Language <= ir.Starlark:
			out = join(out, m.keysOf(o))
		default:
			out = join(out, o.members())
		}
	}
	return out
}

func (m *machine) keysOf(o *object) (keys value) {
	for _, key := range o.keys {
		keys.texts = addText(keys.texts, key)
	}
	if !o.rest.empty() {
		keys = join(keys, unknown(o.rest.marks...))
	}
	return keys
}
