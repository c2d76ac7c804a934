package casework

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// object reads a JSON object member by member, so that numbers keep their digits and
// a mistake is named in the file's own terms. It keeps the first mistake.
type object struct {
	members map[string]jsontext.Value
	path    string
	first   *error
}

// DecodeText drops a byte-order mark, and converts the UTF-16 that Windows shells write.
func DecodeText(data []byte) []byte {
	if text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data); err == nil {
		return text
	}
	return data
}

func parseObject(data []byte, path string) (*object, error) {
	o := &object{path: path, first: new(error)}
	err := json.Unmarshal(data, &o.members)
	var syntax *jsontext.SyntacticError
	switch {
	case len(bytes.TrimSpace(data)) == 0:
		return nil, errors.New("it is empty")
	case !utf8.Valid(data):
		return nil, errors.New("it is not UTF-8; save it again in that encoding")
	case errors.Is(err, jsontext.ErrDuplicateName) && errors.As(err, &syntax):
		return nil, fmt.Errorf("%q is given twice", syntax.JSONPointer.LastToken())
	case errors.As(err, &syntax):
		return nil, fmt.Errorf("it is not valid JSON at %s: %w", position(data, syntax.ByteOffset), syntax.Err)
	case err != nil || o.members == nil:
		return nil, errors.New("it must be one JSON object")
	}
	return o, nil
}

// position leaves the line out when there is only one, as in a claims file.
func position(data []byte, offset int64) string {
	before := data[:min(offset, int64(len(data)))]
	column := fmt.Sprint("column ", 1+utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]))
	if !bytes.Contains(data, []byte("\n")) {
		return column
	}
	return fmt.Sprintf("line %d, %s", 1+bytes.Count(before, []byte("\n")), column)
}

func (o *object) err() error { return *o.first }

func (o *object) fail(err error) {
	if *o.first == nil {
		*o.first = err
	}
}

func (o *object) want(key, kind string) { o.fail(fmt.Errorf("%q must be %s", o.path+key, kind)) }

// value returns a member, or nil if it is absent or null. Other keys are ignored, but
// not a near miss of this one: a misspelt "signals" must not pass for none.
func (o *object) value(key string) jsontext.Value {
	v, ok := o.members[key]
	if !ok {
		for _, other := range slices.Sorted(maps.Keys(o.members)) {
			if stem(other) == stem(key) {
				o.fail(fmt.Errorf("%q should be spelt %q", o.path+other, key))
			}
		}
	}
	if !ok || v.Kind() == 'n' {
		return nil
	}
	return v
}

func stem(key string) string {
	return strings.TrimSuffix(strings.NewReplacer("_", "", "-", "", " ", "").Replace(strings.ToLower(key)), "s")
}

// only refuses every key but these.
func (o *object) only(keys ...string) {
	for _, key := range slices.Sorted(maps.Keys(o.members)) {
		if !slices.Contains(keys, key) && !strings.HasPrefix(key, "_") { // by custom, a comment
			o.fail(fmt.Errorf("unknown key %q", o.path+key))
		}
	}
}

// text reads a string, or a number as it was written.
func (o *object) text(key string) string {
	s, ok := scalar(o.value(key))
	if !ok {
		o.want(key, "text or a number")
	}
	return s
}

func scalar(v jsontext.Value) (s string, ok bool) {
	if v == nil || v.Kind() == '0' {
		return string(v), true
	}
	err := json.Unmarshal(v, &s)
	return s, err == nil
}

func (o *object) boolean(key string) bool {
	v := o.value(key)
	if v != nil && v.Kind() != 't' && v.Kind() != 'f' {
		o.want(key, "true or false, without quotes")
	}
	return v.Kind() == 't'
}

func (o *object) list(key string) (items []jsontext.Value) {
	if v := o.value(key); v != nil && json.Unmarshal(v, &items) != nil {
		o.want(key, "a list")
	}
	return items
}

func (o *object) texts(key string) (texts []string) {
	for _, item := range o.list(key) {
		s, ok := scalar(item)
		if !ok {
			o.want(key, "a list of texts")
		}
		texts = append(texts, s)
	}
	return texts
}

func (o *object) object(key string) *object {
	if v := o.value(key); v != nil {
		return o.child(key, v, "an object")
	}
	return nil
}

func (o *object) objects(key string) (objects []*object) {
	for _, item := range o.list(key) {
		if child := o.child(key, item, "a list of objects"); child != nil {
			objects = append(objects, child)
		}
	}
	return objects
}

func (o *object) child(key string, v jsontext.Value, kind string) *object {
	child, err := parseObject(v, o.path+key+".")
	if err != nil {
		o.want(key, kind)
		return nil
	}
	child.first = o.first
	return child
}
