package jsonv

import (
	"bytes"
	"iter"
	"slices"
	"strconv"
	"time"
)

// Value is a place in a Doc. The zero Value is a missing one, and every method
// accepts it, so a path can be followed with no checks on the way.
type Value struct {
	d *Doc
	i uint32
}

// Kind returns the value's type.
func (v Value) Kind() Kind {
	if v.d == nil {
		return Null
	}
	return v.d.nodes[v.i].kind
}

// Exists reports whether the value is present and not null.
func (v Value) Exists() bool { return v.Kind() != Null }

// Raw returns the value as it was written, in the Doc's own memory.
func (v Value) Raw() []byte {
	if v.d == nil {
		return nil
	}
	n := v.d.nodes[v.i]
	return v.d.src[n.start:n.end]
}

// Clone returns a copy that outlives the Doc's next parse.
func (v Value) Clone() Value {
	clone, _, _ := new(Doc).Parse(slices.Clone(v.Raw())) // a damaged value stays as damaged
	return clone
}

// Get follows a path of member names.
func (v Value) Get(path ...string) Value {
	for _, name := range path {
		v = v.member(name)
	}
	return v
}

// Any returns the first of the named members that exists.
func (v Value) Any(names ...string) Value {
	for _, name := range names {
		if m := v.member(name); m.Exists() {
			return m
		}
	}
	return Value{}
}

func (v Value) member(name string) Value {
	if v.Kind() != Object {
		return Value{}
	}
	nodes := v.d.nodes
	for i, end := v.i+1, nodes[v.i].next; i < end; i = nodes[i+1].next {
		if n := nodes[i]; string(v.d.src[n.start+1:n.end-1]) == name {
			return Value{v.d, i + 1}
		}
	}
	return Value{}
}

// Items yields an array's elements.
func (v Value) Items() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		if v.Kind() != Array {
			return
		}
		for i, end := v.i+1, v.d.nodes[v.i].next; i < end && yield(Value{v.d, i}); {
			i = v.d.nodes[i].next
		}
	}
}

// Each yields an array's elements, or any other value that exists as itself.
func (v Value) Each() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		if v.Kind() == Array {
			v.Items()(yield)
		} else if v.Exists() {
			yield(v)
		}
	}
}

// First returns an array's first element, or any other value itself.
func (v Value) First() Value {
	for item := range v.Each() {
		return item
	}
	return Value{}
}

// Members yields an object's names and values.
func (v Value) Members() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		if v.Kind() != Object {
			return
		}
		for i, end := v.i+1, v.d.nodes[v.i].next; i < end && yield(Value{v.d, i}.Str(), Value{v.d, i + 1}); {
			i = v.d.nodes[i+1].next
		}
	}
}

// Str returns a string's text as valid UTF-8, or a number as it was written.
func (v Value) Str() string {
	switch v.Kind() {
	case String:
		return string(v.decoded())
	case Number:
		return string(v.Raw())
	default:
		return ""
	}
}

// Is reports whether the value is the string s, which must need no escapes.
func (v Value) Is(s string) bool {
	raw := v.Raw()
	return v.Kind() == String && string(raw[1:len(raw)-1]) == s
}

// True reports whether the value is true.
func (v Value) True() bool { return v.Kind() == Bool && v.Raw()[0] == 't' }

// False reports whether the value is false, which a missing one is not.
func (v Value) False() bool { return v.Kind() == Bool && v.Raw()[0] == 'f' }

// Int returns a whole number, also one written as a string, or 0.
func (v Value) Int() int {
	n, _ := strconv.Atoi(v.Str())
	return n
}

// Inner returns the object or array that a string holds as JSON, or else the value itself.
func (v Value) Inner() Value {
	if v.Kind() != String {
		return v
	}
	text := bytes.TrimSpace(v.decoded())
	if len(text) > 0 && (text[0] == '{' || text[0] == '[') {
		if inner, ok := Parse(slices.Clone(text)); ok {
			return inner
		}
	}
	return v
}

var timeLayouts = []string{
	time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05",
	"2006-01-02 15:04:05Z07:00", time.DateTime, time.DateOnly,
}

// Time reads an ISO 8601 time, or a Unix time in any unit from seconds to
// nanoseconds. It returns UTC, and the zero time for anything else.
func (v Value) Time() time.Time {
	s := v.Str()
	if s == "" {
		return time.Time{}
	}
	for _, layout := range timeLayouts {
		if t, err := time.Parse(layout, s); err == nil && t.Year() > 1 && t.Year() < 9999 {
			return t.UTC()
		}
	}
	n, err := strconv.ParseFloat(s, 64)
	if err != nil || !(n > 0 && n < 1e19) {
		return time.Time{}
	}
	const yearFiveThousand = 1e11
	toMicro := 1e6
	for n*toMicro >= yearFiveThousand*1e6 {
		toMicro /= 1000
	}
	return time.UnixMicro(int64(n*toMicro + 0.5)).UTC()
}

// JSON returns the value as compact, strictly valid JSON, or nil if it is missing.
func (v Value) JSON() []byte {
	if v.d == nil {
		return nil
	}
	return v.appendTo(make([]byte, 0, len(v.Raw())))
}

func (v Value) appendTo(out []byte) []byte {
	switch n := v.d.nodes[v.i]; n.kind {
	case Null:
		return append(out, "null"...)
	case String:
		return AppendString(out, v.decoded(), nil)
	case Array, Object:
		opener := v.d.src[n.start]
		out = append(out, opener)
		for i, count := v.i+1, 0; i < n.next; i, count = v.d.nodes[i].next, count+1 {
			if n.kind == Object && count%2 == 1 {
				out = append(out, ':')
			} else if count > 0 {
				out = append(out, ',')
			}
			out = Value{v.d, i}.appendTo(out)
		}
		return append(out, opener+'}'-'{')
	default:
		return append(out, v.Raw()...)
	}
}
