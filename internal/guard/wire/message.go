package wire

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// JSON-RPC error codes.
const (
	CodeParse          = -32700
	CodeInvalidRequest = -32600
	CodeInvalidParams  = -32602
	CodeInternal       = -32603
)

// Message is one JSON-RPC request, notification or response.
type Message struct {
	*Value
	// Method is empty in a response.
	Method string
	// ID is nil in a notification. Each of the others is nil when absent.
	ID, Params, Result, Error *Value
}

// ReadMessage checks that v is one message that every parser reads alike.
func ReadMessage(v *Value) (Message, error) {
	if v.Kind() != Object {
		return Message{}, errors.New("a message must be a JSON object")
	}
	if err := ExactKeys(v, "jsonrpc", "id", "method", "params", "result", "error"); err != nil {
		return Message{}, err
	}
	method := v.Get("method")
	m := Message{Value: v, Method: method.Text(), ID: v.Get("id"), Params: v.Get("params"), Result: v.Get("result"), Error: v.Get("error")}
	if !m.Error.Present() {
		m.Error = nil
	} else if !m.Result.Present() {
		m.Result = nil
	}
	switch {
	case m.ID.Present() && m.ID.Kind() != String && m.ID.Kind() != Number:
		return Message{}, errors.New("the id must be a string or a number")
	case method != nil && m.Method == "":
		return Message{}, errors.New("the method must be a name")
	case method != nil && (m.Result != nil || m.Error != nil):
		return Message{}, errors.New("a message cannot be both a request and a response")
	case method == nil && (m.Result == nil) == (m.Error == nil):
		return Message{}, errors.New("a message needs a method, or one of result and error")
	}
	return m, nil
}

// ExactKeys refuses a member that a case-blind parser, such as Go's, would take
// for one of keys while an exact one would not.
func ExactKeys(v *Value, keys ...string) error {
	for _, child := range v.Children() {
		for _, key := range keys {
			if child.Key != key && strings.EqualFold(child.Key, key) {
				return fmt.Errorf("the key %q is spelt in another case", key)
			}
		}
	}
	return nil
}

// IDKey names an id so that spellings of one number, such as 1 and 1.0, agree.
func IDKey(id *Value) string {
	if id.Kind() == String {
		return `"` + id.Text()
	}
	raw := string(id.Bytes())
	if f, err := strconv.ParseFloat(raw, 64); err == nil && strings.ContainsAny(raw, ".eE") {
		return strconv.FormatFloat(f, 'f', -1, 64)
	}
	return raw
}

// Reply writes a response with this result. A nil id is written as null.
func Reply(id, result []byte) []byte { return response(id, "result", result) }

// Fail writes an error response.
func Fail(id []byte, code int, message string) []byte {
	return response(id, "error", fmt.Appendf(nil, `{"code":%d,"message":%s}`, code, Quote(message)))
}

func response(id []byte, key string, body []byte) []byte {
	if id == nil {
		id = []byte("null")
	}
	return fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%s,%q:%s}`, id, key, body)
}

// Encoders put the id first or last, with at most "jsonrpc" and "method" outside it.
var edgeIDs = sync.OnceValue(func() []*regexp.Regexp {
	const id, other = `"id"\s*:\s*(-?\d+|"[^"\\\x00-\x1f]*")\s*`, `\s*"(?:jsonrpc|method)"\s*:\s*"[^"]*"\s*`
	return []*regexp.Regexp{
		regexp.MustCompile(`^\s*\{(?:` + other + `,)*\s*` + id + `[,}]`),
		regexp.MustCompile(`[,{]\s*` + id + `(?:,` + other + `)*\}\s*$`),
	}
})

// SalvageID finds the id of a frame that cannot be parsed, so that the side that
// waits for it gets an error and does not hang. It returns nil if there is none.
func SalvageID(frame []byte) *Value {
	ends := [][]byte{frame[:min(len(frame), edge)], frame[max(0, len(frame)-edge):]}
	for i, pattern := range edgeIDs() {
		if m := pattern.FindSubmatch(ends[i]); m != nil {
			if id, err := Parse(slices.Clone(m[1])); err == nil {
				return id
			}
		}
	}
	return nil
}
