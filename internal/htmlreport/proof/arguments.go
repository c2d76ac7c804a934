package proof

import (
	"bytes"
	"encoding/json"
)

// mostFields bounds the arguments that are shown one by one.
const mostFields = 40

// Field is one argument of a call. Arguments that are no object are one field with no name.
type Field struct {
	Name string
	Text
}

// Arguments shows a call's arguments with their strings decoded, as the tool saw
// them. The spans are offsets into raw.
func Arguments(raw json.RawMessage, spans []Span, room int) []Field {
	dec := json.NewDecoder(bytes.NewReader(raw))
	if open, err := dec.Token(); err != nil && len(raw) == 0 {
		return nil
	} else if open != json.Delim('{') {
		return []Field{{Text: value(raw, 0, spans, room)}}
	}
	var fields []Field
	for dec.More() {
		var literal json.RawMessage
		key, err := dec.Token()
		name, _ := key.(string)
		if err != nil || dec.Decode(&literal) != nil || len(fields) == mostFields {
			return []Field{{Text: Mark(string(raw), spans, room)}}
		}
		fields = append(fields, Field{name, value(literal, int(dec.InputOffset())-len(literal), spans, room)})
	}
	return fields
}

// value shows a JSON value that starts at offset.
func value(literal []byte, offset int, spans []Span, room int) Text {
	text, place := string(literal), func(i int) int { return i }
	if bytes.HasPrefix(literal, []byte(`"`)) && json.Unmarshal(literal, &text) == nil {
		place = func(i int) int { return decodedLength(literal, i) }
	}
	var inside []Span
	for _, s := range spans {
		if start, end := max(s.Start-offset, 0), min(s.End-offset, len(literal)); start < end {
			inside = append(inside, Span{place(start), place(end), s.Role})
		}
	}
	return Mark(text, inside, room)
}

// decodedLength is how many bytes the first n of a string literal stand for. An
// escape that n cuts is left out.
func decodedLength(literal []byte, n int) int {
	for n = min(n, len(literal)-1); n > 1; n-- {
		var text string
		if json.Unmarshal(append(literal[:n:n], '"'), &text) == nil {
			return len(text)
		}
	}
	return 0
}
