// Package wire reads JSON-RPC frames strictly, and edits them without touching
// the bytes around the edit.
//
// A guard is only sound if it sees what its peer will see. So a frame that two
// parsers could read differently is an error here: a repeated key, a protocol key
// in another case, a request that is also a response.
package wire

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
)

// The limits of Parse. A value takes far more room in memory than its two bytes of JSON.
const (
	MaxDepth  = 500
	MaxValues = 2_000_000
)

// Kind is a JSON type.
type Kind byte

// The JSON types. A nil Value is Absent.
const (
	Absent Kind = 0
	Null   Kind = 'n'
	Bool   Kind = 'b'
	Number Kind = '0'
	String Kind = '"'
	Object Kind = '{'
	Array  Kind = '['
)

// Value is one JSON value and its place in the text that it was parsed from.
// Every method accepts a nil receiver, so lookups can be chained.
type Value struct {
	// Key is the member's name, when the parent is an object.
	Key string
	// Raw is the value exactly as it was written.
	Raw []byte

	kind     Kind
	text     string
	children []*Value
	start    int // offset of Raw in the document
	rawKey   []byte
}

var decoders = sync.Pool{New: func() any { return new(jsontext.Decoder) }}

// Parse reads exactly one JSON value. The result refers to data.
func Parse(data []byte) (*Value, error) {
	dec := decoders.Get().(*jsontext.Decoder)
	defer decoders.Put(dec)
	// Servers that cut a string in the middle of a character are common and harmless.
	dec.Reset(bytes.NewBuffer(data), jsontext.AllowInvalidUTF8(true))
	v, err := (&parser{dec: dec, data: data}).value(0)
	if err != nil {
		return nil, plainError(err)
	}
	if _, err := dec.ReadToken(); !errors.Is(err, io.EOF) {
		return nil, errors.New("text follows the JSON value")
	}
	return v, nil
}

type parser struct {
	dec    *jsontext.Decoder
	data   []byte
	values int
}

func (p *parser) value(depth int) (*Value, error) {
	dec, data := p.dec, p.data
	if p.values++; p.values > MaxValues {
		return nil, errTooMany
	}
	if k := dec.PeekKind(); k == '{' || k == '[' {
		return p.container(depth + 1)
	}
	raw, err := dec.ReadValue()
	if err != nil {
		return nil, err
	}
	end := int(dec.InputOffset())
	v := &Value{start: end - len(raw), Raw: data[end-len(raw) : end], kind: Kind(raw.Kind())}
	switch v.kind {
	case 't', 'f':
		v.kind = Bool
	case String:
		v.text = unquote(raw)
	}
	return v, nil
}

var (
	errTooDeep = fmt.Errorf("JSON is nested more than %d deep", MaxDepth)
	errTooMany = fmt.Errorf("JSON has more than %d values", MaxValues)
)

func (p *parser) container(depth int) (*Value, error) {
	dec, data := p.dec, p.data
	if depth > MaxDepth {
		return nil, errTooDeep
	}
	open, err := dec.ReadToken()
	if err != nil {
		return nil, err
	}
	v := &Value{kind: Kind(open.Kind()), start: int(dec.InputOffset()) - 1}
	for k := dec.PeekKind(); k != '}' && k != ']'; k = dec.PeekKind() {
		var rawKey []byte
		if v.kind == Object {
			name, err := dec.ReadValue()
			if err != nil {
				return nil, err
			}
			end := int(dec.InputOffset())
			rawKey = data[end-len(name) : end]
		}
		child, err := p.value(depth)
		if err != nil {
			return nil, err
		}
		if child.rawKey = rawKey; rawKey != nil {
			child.Key = unquote(rawKey)
		}
		v.children = append(v.children, child)
	}
	if _, err := dec.ReadToken(); err != nil {
		return nil, err
	}
	v.Raw = data[v.start:dec.InputOffset()]
	return v, nil
}

func unquote(raw []byte) string {
	// The only error left is invalid UTF-8, which comes back as U+FFFD.
	text, _ := jsontext.AppendUnquote(make([]byte, 0, len(raw)), raw)
	return string(text)
}

// plainError drops the decoder's wording, which quotes the untrusted input.
func plainError(err error) error {
	var syntax *jsontext.SyntacticError
	switch {
	case errors.Is(err, errTooDeep), errors.Is(err, errTooMany):
		return err
	case errors.Is(err, jsontext.ErrDuplicateName):
		return errors.New("a JSON object has a duplicate key")
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New("the JSON ends too early")
	case errors.As(err, &syntax):
		return fmt.Errorf("invalid JSON at byte %d", syntax.ByteOffset)
	}
	return errors.New("invalid JSON")
}

// Kind returns the value's type.
func (v *Value) Kind() Kind {
	if v == nil {
		return Absent
	}
	return v.kind
}

// Present reports whether the value is there and is not null.
func (v *Value) Present() bool { return v != nil && v.kind != Null }

// Get returns the member with exactly this name, or nil.
func (v *Value) Get(key string) *Value {
	if v.Kind() == Object {
		for _, child := range v.children {
			if child.Key == key {
				return child
			}
		}
	}
	return nil
}

// Folded returns every member that a case-blind parser would take for key.
func (v *Value) Folded(key string) []*Value {
	var found []*Value
	if v.Kind() == Object {
		for _, child := range v.children {
			if strings.EqualFold(child.Key, key) {
				found = append(found, child)
			}
		}
	}
	return found
}

// Children returns an object's members or an array's items.
func (v *Value) Children() []*Value {
	if v == nil {
		return nil
	}
	return v.children
}

// Text returns a string's content, or "" for any other type.
func (v *Value) Text() string {
	if v == nil {
		return ""
	}
	return v.text
}

// Bytes returns the value as it was written, or nil.
func (v *Value) Bytes() []byte {
	if v == nil {
		return nil
	}
	return v.Raw
}

// All yields v and everything in it, parents first.
func (v *Value) All() iter.Seq[*Value] {
	return func(yield func(*Value) bool) { v.walk(yield) }
}

func (v *Value) walk(yield func(*Value) bool) bool {
	if v == nil {
		return true
	}
	return yield(v) && !slices.ContainsFunc(v.children, func(c *Value) bool { return !c.walk(yield) })
}
