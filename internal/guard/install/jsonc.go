package install

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// document is a JSON settings file. Edits keep its comments, order and layout.
type document struct {
	root    hujson.Value
	bom     []byte
	newline string
	indent  string
}

func parseDocument(data []byte) (*document, error) {
	text := bytes.TrimPrefix(data, []byte("\uFEFF"))
	d := &document{bom: slices.Clone(data[:len(data)-len(text)]), newline: "\n", indent: "  "}
	if len(bytes.TrimSpace(text)) == 0 {
		text = []byte("{}\n")
	}
	if bytes.IndexByte(text, 0) >= 0 {
		return nil, errors.New("it is not UTF-8; save it as UTF-8")
	}
	var err error
	if d.root, err = hujson.Parse(slices.Clone(text)); err != nil {
		return nil, fmt.Errorf("it is not valid JSON: %s", strings.TrimPrefix(err.Error(), "hujson: "))
	}
	top := object(&d.root)
	if top == nil {
		return nil, errors.New("it is not a JSON object")
	}
	if bytes.Contains(text, []byte("\r\n")) {
		d.newline = "\r\n"
	}
	if len(top.Members) > 0 {
		space := top.Members[0].Name.BeforeExtra
		if i := bytes.LastIndexByte(space, '\n'); i >= 0 && len(bytes.TrimSpace(space[i:])) == 0 {
			d.indent = string(space[i+1:])
		}
	}
	return d, nil
}

func (d *document) bytes() []byte { return slices.Concat(d.bom, d.root.Pack()) }

func (d *document) margin(depth int) hujson.Extra {
	return hujson.Extra(d.newline + strings.Repeat(d.indent, depth))
}

// format lays v out for a place depth containers deep.
func (d *document) format(v any, depth int) hujson.Value {
	var b bytes.Buffer
	enc := json.NewEncoder(&b)
	enc.SetEscapeHTML(false)
	enc.SetIndent(strings.Repeat(d.indent, depth), d.indent)
	_ = enc.Encode(v) // only this package's plain types come here
	parsed, _ := hujson.Parse([]byte(strings.ReplaceAll(strings.TrimSpace(b.String()), "\n", d.newline)))
	return parsed
}

// ensure returns the named member of an object at depth, adding initial if it is absent.
func (d *document) ensure(parent *hujson.Value, depth int, name string, initial any) *hujson.Value {
	if v := member(parent, name); v != nil {
		return v
	}
	o := object(parent)
	if len(o.Members) == 0 && len(bytes.TrimSpace(o.AfterExtra)) == 0 {
		o.AfterExtra = d.margin(depth)
	}
	value := d.format(initial, depth+1)
	value.BeforeExtra = hujson.Extra(" ")
	o.Members = append(o.Members, hujson.ObjectMember{Name: hujson.Value{BeforeExtra: d.margin(depth + 1), Value: hujson.String(name)}, Value: value})
	return &o.Members[len(o.Members)-1].Value
}

// push appends v to an array at depth.
func (d *document) push(a *hujson.Array, depth int, v any) {
	if len(a.Elements) == 0 && len(bytes.TrimSpace(a.AfterExtra)) == 0 {
		a.AfterExtra = d.margin(depth)
	}
	value := d.format(v, depth+1)
	value.BeforeExtra = d.margin(depth + 1)
	a.Elements = append(a.Elements, value)
}

func object(v *hujson.Value) *hujson.Object {
	if v == nil {
		return nil
	}
	o, _ := v.Value.(*hujson.Object)
	return o
}

func array(v *hujson.Value) *hujson.Array {
	if v == nil {
		return nil
	}
	a, _ := v.Value.(*hujson.Array)
	return a
}

func text(v *hujson.Value) string {
	if v != nil {
		if literal, ok := v.Value.(hujson.Literal); ok && literal.Kind() == '"' {
			return literal.String()
		}
	}
	return ""
}

func texts(a *hujson.Array) []string {
	var all []string
	for i := 0; a != nil && i < len(a.Elements); i++ {
		all = append(all, text(&a.Elements[i]))
	}
	return all
}

func members(v *hujson.Value) []hujson.ObjectMember {
	if o := object(v); o != nil {
		return o.Members
	}
	return nil
}

// member returns the last member with this name, which is the one that agents use.
func member(v *hujson.Value, name string) *hujson.Value {
	all := members(v)
	for i := len(all) - 1; i >= 0; i-- {
		if text(&all[i].Name) == name {
			return &all[i].Value
		}
	}
	return nil
}

func removeMember(v *hujson.Value, name string) {
	o := object(v)
	o.Members = slices.DeleteFunc(o.Members, func(m hujson.ObjectMember) bool { return text(&m.Name) == name })
	if len(o.Members) == 0 && len(bytes.TrimSpace(o.AfterExtra)) == 0 {
		o.AfterExtra = nil
	}
}
