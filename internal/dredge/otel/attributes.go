package otel

import (
	"bytes"
	"slices"

	"github.com/aidr/aidr/internal/dredge/jsonv"
	"github.com/aidr/aidr/internal/dredge/transcript"
)

// attributes holds OTLP AnyValues by key.
type attributes map[string]jsonv.Value

func readAttributes(owner jsonv.Value) attributes {
	a := attributes{}
	for pair := range owner.Get("attributes").Items() {
		a[pair.Get("key").Str()] = pair.Get("value")
	}
	return a
}

// get returns the first of the keys that is set, as ordinary JSON.
func (a attributes) get(keys ...string) jsonv.Value {
	for _, key := range keys {
		if v := plain(a[key]); v.Exists() {
			return v
		}
	}
	return jsonv.Value{}
}

// plain turns an AnyValue into the JSON that it stands for.
func plain(v jsonv.Value) jsonv.Value {
	if !v.Any("arrayValue", "kvlistValue").Exists() {
		return v.Any("stringValue", "intValue", "doubleValue", "boolValue", "bytesValue")
	}
	parsed, _ := jsonv.Parse(encode(v))
	return parsed
}

func encode(v jsonv.Value) []byte {
	switch {
	case v.Get("arrayValue").Exists():
		var items [][]byte
		for item := range v.Get("arrayValue", "values").Items() {
			items = append(items, encode(item))
		}
		return array(items)
	case v.Get("kvlistValue").Exists():
		object := []byte("{}")
		for pair := range v.Get("kvlistValue", "values").Items() {
			object = transcript.With(object, pair.Get("key").Str(), encode(pair.Get("value")))
		}
		return object
	case plain(v).Exists():
		return plain(v).JSON()
	default:
		return []byte("null")
	}
}

func array(items [][]byte) []byte {
	return slices.Concat([]byte("["), bytes.Join(items, []byte(",")), []byte("]"))
}
