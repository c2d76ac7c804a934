package guard

import (
	"encoding/base64"
	"strings"
	"unicode/utf8"

	"github.com/aidr/aidr/internal/evidence"
	"github.com/aidr/aidr/internal/guard/wire"
)

// reading is everything in a JSON value that a model could read.
type reading struct {
	// parts are its strings, with no repeats of long ones.
	parts []part
	long  map[string]bool
	// smuggles says that Strip would change one of them.
	smuggles bool
	// describes is as in Content.
	describes bool
}

// part is one string or number, and the name of the field that it came in.
type part struct {
	label, text string
	number      bool
}

// read walks body, except for its result's member named skip.
func read(body *wire.Value, skip string) *reading {
	r := new(reading)
	if body.Get("jsonrpc") == nil {
		r.walk(body, "")
		return r
	}
	for _, member := range body.Children() {
		switch {
		case member.Key == "id" || (member.Key == "jsonrpc" && member.Text() == "2.0"):
		case member.Key == "result" && skip != "":
			for _, inner := range member.Children() {
				if inner.Key != skip {
					r.member(member, inner)
				}
			}
		default:
			r.member(body, member)
		}
	}
	return r
}

func (r *reading) walk(v *wire.Value, label string) {
	switch v.Kind() {
	case wire.String:
		r.add(label, v.Text())
	case wire.Number:
		r.parts = append(r.parts, part{label, string(v.Raw), true})
	case wire.Array:
		for _, item := range v.Children() {
			r.walk(item, label)
		}
	case wire.Object:
		for _, member := range v.Children() {
			r.member(v, member)
		}
	}
}

func (r *reading) member(parent, v *wire.Value) {
	label := v.Key
	if !isFieldName(label) {
		r.add("", label)
		label = ""
	}
	switch label {
	case "type", "mimeType", "resultType", "role":
		if isFieldName(strings.Replace(v.Text(), "/", "_", 1)) {
			return
		}
	case "data", "blob", "base64":
		if r.addEncoded(parent, v) {
			return
		}
	case "text", "content", "result", "stdout", "stderr":
		label = "" // these hold the result itself, and say nothing about it
	}
	r.walk(v, label)
}

// isFieldName is true of a name that is too short and plain to say anything.
func isFieldName(s string) bool {
	const longest = 24
	return s != "" && len(s) <= longest && !strings.ContainsFunc(s, func(r rune) bool {
		return !isWordByte(r) && (r < '0' || r > '9') && r != '_' && r != '-' && r != '$'
	})
}

// addEncoded reads the base64 of an image, a sound or a resource if it is text
// after all, and reports whether v was such a field.
func (r *reading) addEncoded(parent, v *wire.Value) bool {
	if v.Key == "data" && parent.Get("mimeType") == nil && parent.Get("media_type") == nil {
		return false
	}
	data, err := base64.StdEncoding.DecodeString(v.Text())
	if err != nil || v.Kind() != wire.String {
		return false
	}
	if utf8.Valid(data) || strings.HasPrefix(parent.Get("mimeType").Text(), "text/") {
		r.parts = append(r.parts, part{text: strings.ToValidUTF8(string(data), "")})
	}
	return true
}

func (r *reading) add(label, text string) {
	const worthSkipping = 256 // structured content often repeats the text block
	if text == "" || r.long[text] {
		return
	}
	if len(text) >= worthSkipping {
		if r.long == nil {
			r.long = map[string]bool{}
		}
		r.long[text] = true
	}
	r.smuggles = r.smuggles || len(Strip(text)) != len(text)
	r.parts = append(r.parts, part{label: label, text: text})
}

func (r *reading) scan(text string) []evidence.Hit {
	if r.describes {
		return evidence.ScanDescription(text)
	}
	return evidence.ScanText(text)
}

// text joins the strings, so that an order split over several is found.
func (r *reading) text() string {
	texts := make([]string, 0, len(r.parts))
	for _, p := range r.parts {
		if !p.number {
			texts = append(texts, p.text)
		}
	}
	return strings.Join(texts, "\n")
}

// labelled adds numbers and field names, by which secrets and accounts are known.
func (r *reading) labelled() string {
	lines := make([]string, len(r.parts))
	for i, p := range r.parts {
		if lines[i] = p.text; p.label != "" {
			lines[i] = p.label + ": " + p.text
		}
	}
	return strings.Join(lines, "\n")
}
