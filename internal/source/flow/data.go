package flow

import (
	"slices"
	"strings"
)

// The limits of one look inside a value.
const (
	maxVisited = 400
	maxParts   = 200
)

// gatherer walks the objects inside a value.
type gatherer struct {
	data      Data
	seen      map[*object]bool
	withTexts bool
	cost      int
}

// marksOf is every mark in v, however deep.
func (m *machine) marksOf(values ...value) Marks {
	if len(values) == 1 && len(values[0].objects) == 0 {
		return values[0].marks
	}
	return m.gather(false, values).Marks
}

// dataOf is every text, mark and field in the values, however deep.
func (m *machine) dataOf(values ...value) Data { return m.gather(true, values) }

func (m *machine) gather(withTexts bool, values []value) Data {
	g := gatherer{withTexts: withTexts}
	for _, v := range values {
		g.value(v, 0)
	}
	m.steps += g.cost / 2
	return g.data
}

// flat is v as text, as formatting it would give.
func (m *machine) flat(v value) value {
	if len(v.objects) == 0 {
		return v
	}
	return value{texts: orHole(v.texts), marks: m.marksOf(v)}
}

func (g *gatherer) value(v value, via Via) {
	g.cost += 1 + len(v.marks)
	for _, mark := range v.marks {
		if mark = mark.through(mark.Via | via); mark.Origin < OnKeyword && g.data.Marks.admits(mark) {
			g.data.Marks = append(g.data.Marks, mark)
		}
	}
	if g.withTexts && !v.numeric {
		for _, s := range v.texts {
			if s != Hole && s != "" && len(g.data.Texts) < maxParts && !slices.Contains(g.data.Texts, s) {
				g.data.Texts = append(g.data.Texts, s)
			}
		}
	}
	for _, o := range v.objects {
		g.object(o, via)
	}
}

func (g *gatherer) object(o *object, via Via) {
	if o == nil || o.fn != nil || o.class != nil || o.module != nil || g.seen[o] || len(g.seen) >= maxVisited || g.cost > 20*maxVisited {
		return
	}
	if o.api != "" {
		if transparent.has(rootOf(o.api)) {
			g.object(o.state, via)
		} else if g.withTexts { // the marks are on the value too
			g.object(o.state, via|Blurred)
		}
		return
	}
	if g.seen == nil {
		g.seen = map[*object]bool{}
	}
	g.seen[o] = true
	g.value(o.rest, via)
	for _, item := range o.items {
		g.value(item, via)
	}
	for _, key := range o.keys {
		g.field(key, o.fields[key])
		g.value(o.fields[key], via)
	}
}

// field records a named part, with the items of a list as its own texts.
func (g *gatherer) field(key string, v value) {
	if !g.withTexts || len(g.data.Fields) >= maxParts {
		return
	}
	for _, o := range v.objects {
		if len(o.keys) == 0 && len(o.items) < maxParts {
			v = join(v, o.members())
		}
	}
	g.data.Fields = append(g.data.Fields, Field{strings.ToLower(key), v.texts, v.marks})
}

// words is a set of names.
type words map[string]bool

func wordsOf(list string) words {
	set := words{}
	for _, w := range strings.Fields(list) {
		set[w] = true
	}
	return set
}

func (w words) has(name string) bool { return w[name] }

// rootOf is the package of an API's name, and lastOf its final member.
func rootOf(api string) string {
	if i := strings.IndexAny(api, ".("); i >= 0 {
		return api[:i]
	}
	return api
}

func lastOf(api string) string { return api[strings.LastIndexByte(api, '.')+1:] }
