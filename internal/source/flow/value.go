package flow

import (
	"slices"
	"strconv"
	"strings"

	"github.com/aidr/aidr/internal/source/ir"
)

// These limits keep every operation on a value cheap.
const (
	maxTexts   = 12
	maxTextLen = 64 << 10
	maxObjects = 64
)

// value is everything that an expression may be. Its slices are never changed in
// place. The zero value is no value at all, such as null.
type value struct {
	texts   []string
	numeric bool
	marks   Marks
	objects []*object
}

// object is a list, dict, instance, class, function, module or outside API.
type object struct {
	fields map[string]value
	keys   []string
	items  []value
	// exact reports that items are the whole list, in order.
	exact bool
	// rest is what was stored under keys or at places that are not known.
	rest value

	fn     *closure
	class  *class
	module *module
	// of is the class of an instance.
	of *object
	// api is the dotted name of something outside the snapshot, such as "httpx.client().post".
	api string
	// state holds what an outside object was built from and given since.
	state *object

	born moment
}

type closure struct {
	def   *ir.Node
	file  *ir.File
	scope *scope
	// name and doc are the definition's, or those of the function that it wraps.
	name, doc string
	// self is the receiver, and bound the arguments that were given in advance.
	self  *value
	bound []value
	owner *object
}

type class struct {
	name, doc string
	bases     []*object
	// latest is an instance, for methods that nothing was seen to call.
	latest *object
}

// moment says when something was made or written: in which run of a handler, and
// in which branch. Branches are numbered as they open.
type moment struct{ run, branch int }

var holeTexts = []string{Hole}

func unknown(marks ...*Mark) value { return value{texts: holeTexts, marks: marks} }

func text(s string) value { return value{texts: []string{s}} }

func number(n float64) value {
	return value{texts: []string{strconv.FormatFloat(n, 'f', -1, 64)}, numeric: true}
}

func (o *object) value() value { return value{objects: []*object{o}} }

// constant returns v's text if it has exactly one and all of it is known.
func (v value) constant() (string, bool) {
	if len(v.texts) != 1 || strings.Contains(v.texts[0], Hole) {
		return "", false
	}
	return v.texts[0], true
}

// constants returns those of v's texts that are wholly known.
func (v value) constants() []string {
	return slices.DeleteFunc(slices.Clone(v.texts), func(s string) bool { return strings.Contains(s, Hole) })
}

func (v value) number() (float64, bool) {
	s, ok := v.constant()
	if !ok || !v.numeric {
		return 0, false
	}
	n, err := strconv.ParseFloat(s, 64)
	return n, err == nil
}

func (v value) empty() bool { return len(v.texts) == 0 && len(v.objects) == 0 && len(v.marks) == 0 }

// list returns v's items if it is one list whose every item is known by place.
func (v value) list() ([]value, bool) {
	if len(v.objects) != 1 || !v.objects[0].exact || len(v.texts) > 0 {
		return nil, false
	}
	return v.objects[0].items, true
}

func (v value) callable() bool {
	return slices.ContainsFunc(v.objects, func(o *object) bool { return o.fn != nil })
}

func (v value) with(marks ...*Mark) value {
	v.marks = v.marks.union(marks)
	return v
}

// mapTexts applies change to each of v's texts.
func (v value) mapTexts(change func(string) string) value {
	out := value{marks: v.marks}
	for _, s := range v.texts {
		out.texts = addText(out.texts, change(s))
	}
	return out
}

func join(a, b value) value {
	if a.empty() {
		return b
	}
	if len(b.texts) > 0 {
		a.numeric = b.numeric && (a.numeric || len(a.texts) == 0)
	}
	for _, s := range b.texts {
		a.texts = addText(a.texts, s)
	}
	a.marks = a.marks.union(b.marks)
	for _, o := range b.objects {
		if len(a.objects) < maxObjects && !slices.ContainsFunc(a.objects, o.same) {
			a.objects = append(slices.Clip(a.objects), o)
		}
	}
	return a
}

func joinAll(values []value) (all value) {
	for _, v := range values {
		all = join(all, v)
	}
	return all
}

func (o *object) same(other *object) bool {
	return o == other || o.api != "" && o.api == other.api && o.state == other.state
}

// addText keeps the longest texts when there are too many, since they tell most.
func addText(texts []string, s string) []string {
	if len(s) > maxTextLen {
		s = s[:maxTextLen/2] + Hole + s[len(s)-maxTextLen/2:]
	}
	if slices.Contains(texts, s) {
		return texts
	}
	if len(texts) < maxTexts {
		return append(slices.Clip(texts), s)
	}
	shortest := slices.Index(texts, slices.MinFunc(texts, func(a, b string) int { return len(a) - len(b) }))
	if len(s) > len(texts[shortest]) {
		texts = slices.Clone(texts)
		texts[shortest] = s
	}
	return texts
}

// concat joins every text of a to every text of b. Where that makes too many, each
// text still appears in one pair.
func concat(a, b value) value {
	out := value{marks: a.marks.union(b.marks)}
	left, right := orHole(a.texts), orHole(b.texts)
	shifts := max(1, min(len(right), maxTexts/len(left)))
	for shift := range shifts {
		for i := range max(len(left), len(right)) {
			l, r := left[i%len(left)], right[(i+shift)%len(right)]
			if strings.HasSuffix(l, Hole) {
				r = strings.TrimPrefix(r, Hole)
			}
			out.texts = addText(out.texts, l+r)
		}
	}
	return out
}

func orHole(texts []string) []string {
	if len(texts) == 0 {
		return holeTexts
	}
	return texts
}

func (o *object) set(key string, v value) {
	if o.fields == nil {
		o.fields = map[string]value{}
	}
	if _, ok := o.fields[key]; !ok {
		o.keys = append(o.keys, key)
	}
	o.fields[key] = v
}

// members is anything that o holds directly.
func (o *object) members() value {
	all := join(joinAll(o.items), o.rest)
	for _, key := range o.keys {
		all = join(all, o.fields[key])
	}
	return all
}
