package jsonv_test

import (
	"bytes"
	"encoding/json"
	"reflect"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/aidr/aidr/internal/dredge/jsonv"
)

// FuzzAgreesWithTheStandardLibrary also demands valid JSON from whatever is accepted or salvaged.
func FuzzAgreesWithTheStandardLibrary(f *testing.F) {
	for _, seed := range []string{
		`{"a":[1,-2.5e3,true,null,{}],"b\n":"\u00e9\ud83d\ude00\ud83d\\\" and some more text\/"}`,
		`[01]`, `{"a":`, `["a\`, `[1,]`, "\"\xff\x01\"", `{"a" 1}`, `[NaN]`,
	} {
		f.Add([]byte(seed))
	}
	decode := func(data []byte) (v any) {
		d := json.NewDecoder(bytes.NewReader(data))
		d.UseNumber()
		_ = d.Decode(&v)
		return v
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		v, _, err := new(jsonv.Doc).Parse(data)
		out := v.JSON()
		if out != nil && (!json.Valid(out) || !utf8.Valid(out)) {
			t.Fatalf("wrote %q", out)
		}
		if json.Valid(data) && utf8.Valid(data) && len(data) < jsonv.MaxDepth && (err != nil || !reflect.DeepEqual(decode(data), decode(out))) {
			t.Fatalf("got %q, %v", out, err)
		}
	})
}

func TestNamesAreExactAndWrongTypesAreEmpty(t *testing.T) {
	v, _ := jsonv.Parse([]byte(`{"Role":"a","role":{"x":"C:\dir"},"n":"7"}`))
	if v.Get("ROLE").Exists() || v.Get("role").Str() != "" || v.Get("n", "x").Exists() {
		t.Error("a value was found that is not there")
	}
	if v.Get("role", "x").Str() != `C:\dir` || v.Any("gone", "n").Int() != 7 {
		t.Error("a value was misread")
	}
}

func TestTime(t *testing.T) {
	want := time.Date(2026, 1, 1, 10, 0, 0, 5e8, time.UTC)
	for _, text := range []string{
		`"2026-01-01T10:00:00.5Z"`, `"2026-01-01T12:00:00.5+0200"`, `"2026-01-01 10:00:00.500000"`,
		`1767261600.5`, `1767261600500`, `1767261600500000`, `"1767261600500000000"`,
	} {
		if v, _ := jsonv.Parse([]byte(text)); !v.Time().Equal(want) {
			t.Errorf("%s gave %v", text, v.Time())
		}
	}
	for _, text := range []string{`"01/02/2026"`, `0`, `1e300`, `"NaN"`} {
		if v, _ := jsonv.Parse([]byte(text)); !v.Time().IsZero() {
			t.Errorf("%s gave %v", text, v.Time())
		}
	}
}
