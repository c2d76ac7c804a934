package wire

import (
	"bytes"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// Quote writes s as a JSON string.
func Quote(s string) []byte {
	quoted, _ := jsontext.AppendQuote(nil, s) // invalid UTF-8 becomes U+FFFD
	return quoted
}

// Join writes JSON values as an array.
func Join(items [][]byte) []byte {
	return slices.Concat([]byte("["), bytes.Join(items, []byte(",")), []byte("]"))
}

// Replace returns v's text with old, a value inside it, replaced by raw.
func (v *Value) Replace(old *Value, raw []byte) []byte {
	at := old.start - v.start
	return slices.Concat(v.Raw[:at], raw, v.Raw[at+len(old.Raw):])
}

// MapStrings returns v's text with change applied to every string and key.
// A value with nothing to change keeps its bytes.
func (v *Value) MapStrings(change func(string) string) []byte {
	raw, _ := v.mapStrings(change)
	return raw
}

func (v *Value) mapStrings(change func(string) string) (raw []byte, changed bool) {
	if v.kind == String {
		if text := change(v.text); text != v.text {
			return Quote(text), true
		}
	}
	parts := make([][]byte, 0, len(v.children))
	var taken map[string]bool
	for _, child := range v.children {
		part, childChanged := child.mapStrings(change)
		changed = changed || childChanged
		key := child.rawKey
		if name := change(child.Key); v.kind == Object && name != child.Key {
			if taken == nil {
				taken = v.keys()
			}
			if changed = true; taken[name] {
				continue // a duplicate could shadow the value that has this name
			}
			key, taken[name] = Quote(name), true
		}
		if v.kind == Object {
			part = slices.Concat(key, []byte(":"), part)
		}
		parts = append(parts, part)
	}
	if !changed {
		return v.Raw, false
	}
	return v.Enclose(parts), true
}

func (v *Value) keys() map[string]bool {
	keys := make(map[string]bool, len(v.children))
	for _, child := range v.children {
		keys[child.Key] = true
	}
	return keys
}

// Enclose writes an array or object, whichever v is, of these items or members.
func (v *Value) Enclose(parts [][]byte) []byte {
	return slices.Concat(v.Raw[:1], bytes.Join(parts, []byte(",")), v.Raw[len(v.Raw)-1:])
}

// Canonical writes v with sorted keys and uniform escapes, leaving out the named
// members of v itself. Numbers keep their spelling, so no two amounts can merge.
func (v *Value) Canonical(without ...string) []byte { return v.appendCanonical(nil, without) }

func (v *Value) appendCanonical(out []byte, without []string) []byte {
	switch v.Kind() {
	case Absent:
		return append(out, "{}"...)
	case String:
		return append(out, Quote(v.text)...)
	case Object, Array:
	default:
		return append(out, v.Raw...)
	}
	children := slices.DeleteFunc(slices.Clone(v.children), func(c *Value) bool { return slices.Contains(without, c.Key) })
	slices.SortStableFunc(children, func(a, b *Value) int { return strings.Compare(a.Key, b.Key) })
	out = append(out, v.Raw[0])
	for i, child := range children {
		if i > 0 {
			out = append(out, ',')
		}
		if v.kind == Object {
			out = append(append(out, Quote(child.Key)...), ':')
		}
		out = child.appendCanonical(out, nil)
	}
	return append(out, v.Raw[len(v.Raw)-1])
}
