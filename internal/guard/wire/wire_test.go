package wire_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/aidr/aidr/internal/guard/wire"
)

func read(frame string) (wire.Message, error) {
	v, err := wire.Parse([]byte(frame))
	if err != nil {
		return wire.Message{}, err
	}
	return wire.ReadMessage(v)
}

var ambiguous = map[string]string{
	`{"id":1,"method":"a","method":"b"}`:                "duplicate key",
	`{"id":1,"method":"a","params":{"x":1,"\u0078":2}}`: "duplicate key",
	`{"id":1,"method":"ping","METHOD":"tools/call"}`:    "another case",
	`{"id":1,"method":"a","paramſ":{}}`:                 "another case",
	`{"id":1,"method":"a","result":{}}`:                 "both a request and a response",
	`{"id":1,"result":{},"error":{}}`:                   "one of result and error",
	`{"id":1}`:                                          "one of result and error",
	`{"id":[1],"method":"a"}`:                           "string or a number",
	`{"id":1,"method":["tools/call"]}`:                  "must be a name",
	`{"id":1,"method":"a"}{"id":2,"method":"b"}`:        "text follows",
	`{"id":1,"method":"a"`:                              "ends too early",
	`{"id":1,"result":NaN}`:                             "invalid JSON at byte",
	`"text"`:                                            "JSON object",
	strings.Repeat("[", 501) + strings.Repeat("]", 501): "nested more than 500",
}

func TestAmbiguousFramesAreErrors(t *testing.T) {
	for frame, want := range ambiguous {
		if _, err := read(frame); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s: got %v, want %q", frame, err, want)
		}
	}
}

func TestManyTinyValuesAreRefused(t *testing.T) {
	if _, err := read("[" + strings.Repeat("0,", wire.MaxValues) + "0]"); err == nil || !strings.Contains(err.Error(), "values") {
		t.Errorf("got %v", err)
	}
}

func TestOddButClearFramesAreRead(t *testing.T) {
	for _, frame := range []string{
		`{"id":1,"result":{},"error":null}`,
		`{"id":1,"result":null}`,
		`{"id":null,"result":null,"error":{"code":1}}`,
		`{"id":"a","result":{"text":"cut \ud83d"}}`,
		` {"method":"a","extra":true} ` + "\r\n",
	} {
		if _, err := read(frame); err != nil {
			t.Errorf("%s: %v", frame, err)
		}
	}
}

func TestEditsKeepOtherBytes(t *testing.T) {
	m, err := read(`{"id": 9007199254740993, "result": {"a": [1.50, "\u00e9"], "b": "x", "x": 2}}`)
	if err != nil {
		t.Fatal(err)
	}
	upper := func(s string) string { return strings.ReplaceAll(s, "x", "X") }
	got := string(m.Replace(m.Result, m.Result.MapStrings(upper)))
	if want := `{"id": 9007199254740993, "result": {"a":[1.50, "\u00e9"],"b":"X","X":2}}`; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if got, want := string(m.Result.Canonical("b")), `{"a":[1.50,"é"],"x":2}`; got != want {
		t.Errorf("canonical: got %s, want %s", got, want)
	}
}

func TestOversizedLineCostsOnlyItself(t *testing.T) {
	filler := strings.Repeat("x", 3<<20)
	lines := wire.NewLines(strings.NewReader(
		`{"jsonrpc":"2.0","id":7,"result":"`+filler+"\"}\n"+`{"result":{"id":1,"a":"`+filler+`"},"jsonrpc":"2.0","id":"b"}`+"\nlast"), 1<<20)
	for _, want := range []string{`7`, `"b"`} {
		var large *wire.TooLargeError
		if _, err := lines.Next(); !errors.As(err, &large) {
			t.Fatalf("got %v, want a frame that is too large", err)
		}
		if got := string(wire.SalvageID(large.Ends).Bytes()); got != want {
			t.Errorf("salvaged id %s, want %s", got, want)
		}
	}
	if line, err := lines.Next(); string(line) != "last" || err != nil {
		t.Errorf("got %q, %v", line, err)
	}
	if _, err := lines.Next(); !errors.Is(err, io.EOF) {
		t.Errorf("got %v, want EOF", err)
	}
}

// FuzzFrames checks that lines lose no byte, and that whatever is accepted means
// the same to the standard decoder, which folds case and lets the last key win.
func FuzzFrames(f *testing.F) {
	for frame := range ambiguous {
		f.Add([]byte(frame))
	}
	f.Add([]byte(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"a","arguments":{"b":["\u200b",1e3]}}}` + "\n[{}]"))
	f.Fuzz(func(t *testing.T, stream []byte) {
		var joined []byte
		for lines := wire.NewLines(bytes.NewReader(stream), len(stream)); ; {
			line, err := lines.Next()
			if err != nil {
				break
			}
			joined = append(joined, line...)
			checkFrame(t, line)
		}
		if !bytes.Equal(joined, stream) {
			t.Errorf("lines join to %q", joined)
		}
	})
}

func checkFrame(t *testing.T, line []byte) {
	if id := wire.SalvageID(line); !json.Valid(wire.Fail(id.Bytes(), wire.CodeParse, "x")) {
		t.Errorf("salvaged id %s is not JSON", id.Bytes())
	}
	m, err := read(string(line))
	if err != nil {
		return
	}
	var std struct {
		Method string
		Params json.RawMessage
	}
	if err := json.Unmarshal(line, &std); err != nil {
		t.Fatalf("accepted what the standard decoder refuses: %v", err)
	}
	if std.Method != m.Method || !bytes.Equal(std.Params, m.Params.Bytes()) {
		t.Errorf("read %q %s, the standard decoder %q %s", m.Method, m.Params.Bytes(), std.Method, std.Params)
	}
	if diff := cmp.Diff(decode(t, line), decode(t, m.Canonical())); diff != "" {
		t.Errorf("the canonical form differs:\n%s", diff)
	}
	if _, err := wire.Parse(m.MapStrings(strings.ToUpper)); err != nil {
		t.Errorf("an edit gave %v", err)
	}
}

func decode(t *testing.T, data []byte) (v any) {
	dec := json.NewDecoder(bytes.NewReader(data))
	dec.UseNumber()
	if err := dec.Decode(&v); err != nil {
		t.Fatalf("%s: %v", data, err)
	}
	return v
}
