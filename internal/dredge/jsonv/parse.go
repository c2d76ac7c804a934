// Package jsonv indexes JSON in one pass and decodes only the values that are
// asked for. Most of a transcript's bytes are never needed, and its records
// change shape between versions, so a value of the wrong type reads as empty.
//
// Unlike encoding/json it matches names exactly, accepts damaged strings, and
// keeps the readable part of a document that was cut short.
package jsonv

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
)

// MaxDepth is the deepest nesting that is read.
const MaxDepth = 500

// maxValues bounds the index, which takes 16 bytes for a value as short as "0,".
const maxValues = 32 << 20

// The ways in which a parse fails.
var (
	ErrSyntax = errors.New("not valid JSON")
	ErrCut    = errors.New("JSON is cut short")
	ErrDepth  = fmt.Errorf("JSON nests deeper than the limit of %d", MaxDepth)
	ErrValues = fmt.Errorf("JSON holds more than the limit of %d values", maxValues)
)

// Kind is a value's JSON type.
type Kind uint8

// The kinds. A missing value is Null.
const (
	Null Kind = iota
	Bool
	Number
	String
	Array
	Object
)

// A node is one value. Its children follow it, an object's as name, value, name, value.
type node struct {
	start, end uint32
	next       uint32 // the first node after its children
	kind       Kind
}

// Doc is an index over one JSON value. The zero Doc is ready, and parsing again
// reuses its memory, which ends the life of its earlier Values.
type Doc struct {
	src     []byte
	nodes   []node
	scratch []byte
	// Mended is set once a decoded string had bytes that are not UTF-8.
	Mended bool
}

// Parse indexes src, which must hold one value and nothing else.
func Parse(src []byte) (Value, bool) {
	v, n, err := new(Doc).Parse(src)
	if err != nil || skipSpace(src, n) < len(src) {
		return Value{}, false
	}
	return v, true
}

// Parse indexes the first value in src, which must be under 4 GiB, and returns
// the offset at which it stopped. With an error, the value holds what came before.
func (d *Doc) Parse(src []byte) (Value, int, error) {
	d.src, d.nodes, d.Mended = src, d.nodes[:0], false
	end, err := d.value(skipSpace(src, 0), 1)
	if len(d.nodes) == 0 {
		return Value{}, end, err
	}
	return Value{d: d}, end, err
}

func (d *Doc) value(at, depth int) (int, error) {
	if at >= len(d.src) {
		return at, ErrCut
	}
	switch d.src[at] {
	case '"':
		return d.text(at)
	case '{':
		return d.container(at, depth, Object, '}')
	case '[':
		return d.container(at, depth, Array, ']')
	}
	return d.word(at)
}

func (d *Doc) container(at, depth int, kind Kind, closer byte) (int, error) {
	if depth > MaxDepth {
		return at, ErrDepth
	}
	i := len(d.nodes)
	d.add(kind, at, at)
	end, err := d.items(skipSpace(d.src, at+1), depth, closer)
	d.nodes[i].end, d.nodes[i].next = uint32(end), uint32(len(d.nodes))
	return end, err
}

func (d *Doc) items(at, depth int, closer byte) (int, error) {
	for {
		var err error
		switch {
		case at >= len(d.src):
			return at, ErrCut
		case d.src[at] == closer: // also after a comma, as people type it
			return at + 1, nil
		case len(d.nodes) > maxValues:
			return at, ErrValues
		case closer == '}':
			at, err = d.member(at, depth)
		default:
			at, err = d.value(at, depth+1)
		}
		if err != nil {
			return at, err
		}
		if at = skipSpace(d.src, at); at < len(d.src) && d.src[at] != closer {
			if d.src[at] != ',' {
				return at, ErrSyntax
			}
			at = skipSpace(d.src, at+1)
		}
	}
}

func (d *Doc) member(at, depth int) (int, error) {
	if d.src[at] != '"' {
		return at, ErrSyntax
	}
	name := len(d.nodes)
	at, err := d.text(at)
	if err != nil {
		return at, err
	}
	switch at = skipSpace(d.src, at); {
	case at >= len(d.src):
		err = ErrCut
	case d.src[at] != ':':
		err = ErrSyntax
	default:
		at, err = d.value(skipSpace(d.src, at+1), depth+1)
	}
	if len(d.nodes) == name+1 {
		d.nodes = d.nodes[:name] // a name with no value
	}
	return at, err
}

func (d *Doc) text(start int) (int, error) {
	src := d.src
	for at := start + 1; ; at++ {
		i := bytes.IndexByte(src[at:], '"')
		if i < 0 {
			return len(src), ErrCut
		}
		at += i
		slashes := 0
		for src[at-1-slashes] == '\\' {
			slashes++
		}
		if slashes%2 == 0 {
			d.add(String, start, at+1)
			return at + 1, nil
		}
	}
}

var numberPattern = regexp.MustCompile(`^-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?$`)

func (d *Doc) word(start int) (int, error) {
	end, digits := start, true
	for ; end < len(d.src); end++ {
		if c := d.src[end]; c < '0' || c > '9' {
			if (c|0x20 < 'a' || c|0x20 > 'z') && c != '-' && c != '+' && c != '.' {
				break
			}
			digits = false
		}
	}
	word, kind := d.src[start:end], Number
	switch string(word) {
	case "":
		return start, ErrSyntax
	case "true", "false":
		kind = Bool
	case "null", "NaN", "Infinity", "-Infinity": // Python writes the last three
		kind = Null
	default:
		if whole := digits && (word[0] != '0' || len(word) == 1); !whole && !numberPattern.Match(word) {
			if end == len(d.src) && len(d.nodes) > 0 {
				return end, ErrCut
			}
			return start, ErrSyntax
		}
	}
	d.add(kind, start, end)
	return end, nil
}

func (d *Doc) add(kind Kind, start, end int) {
	d.nodes = append(d.nodes, node{uint32(start), uint32(end), uint32(len(d.nodes) + 1), kind})
}

func skipSpace(src []byte, at int) int {
	for at < len(src) && src[at] <= ' ' {
		at++
	}
	return at
}
