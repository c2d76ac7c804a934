package redact

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/aidr/aidr/internal/redact/decode"
)

// document is the strings and numbers of a JSON text, keys included.
type document struct {
	values []docValue
	// prose marks text that was not JSON, and is its own only value.
	prose bool
}

type docValue struct {
	start, end     int
	name           string
	original, text string
}

// parseDocument needs no tree, so nesting costs nothing and every other byte is kept.
func parseDocument(raw []byte) document {
	src := string(raw)
	d := document{values: make([]docValue, 0, min(len(src)/8, 6))}
	var n namer
	for i := 0; i < len(src); {
		end, text := scalar(src, i)
		switch {
		case end < 0:
			return document{prose: true, values: []docValue{{end: len(src), original: src, text: src}}}
		case text != "" || src[i] == '"':
			isKey := strings.HasPrefix(strings.TrimLeft(src[end:], " \t\r\n"), ":")
			d.values = append(d.values, docValue{i, end, n.name(text, isKey), text, text})
		case src[i] == ']' || src[i] == '}':
			n = namer{}
		}
		i = end
	}
	return d
}

// scalar reads the token at offset i, and the text of a string or number. end is -1 if there is no token.
func scalar(src string, i int) (end int, text string) {
	switch c := src[i]; {
	case c == '"':
		if end = closingQuote(src, i); end < 0 {
			return -1, ""
		}
		return end + 1, decode.Unescape(src[i+1 : end])
	case c == '-' || is(c, digit):
		end = len(src) - len(strings.TrimLeft(src[i:], "0123456789+-.eE"))
		return end, src[i:end]
	case strings.IndexByte("{}[]:, \t\r\n", c) >= 0:
		return i + 1, ""
	}
	for _, literal := range []string{"true", "false", "null"} {
		if strings.HasPrefix(src[i:], literal) {
			return i + len(literal), ""
		}
	}
	return -1, ""
}

// closingQuote returns the offset of the unescaped quote that closes the one at open, or -1.
func closingQuote(s string, open int) int {
	for at := open + 1; ; at++ {
		i := strings.IndexByte(s[at:], s[open])
		if i < 0 {
			return -1
		}
		at += i
		backslashes := 0
		for s[at-1-backslashes] == '\\' {
			backslashes++
		}
		if backslashes%2 == 0 {
			return at
		}
	}
}

// namer works out what each value is called from the tokens before it.
type namer struct{ key, previous string }

func (n *namer) name(text string, isKey bool) string {
	if isKey {
		n.key = text
		return ""
	}
	name := n.key
	// As in ["--password", "x"] and {"name": "DB_PASSWORD", "value": "x"}.
	if strings.HasPrefix(n.previous, "--") && classify(n.previous).class != notSecret || strings.EqualFold(n.key, "value") {
		name = n.previous
	}
	n.previous = text
	return name
}

// write returns raw with the changed values put in, or raw itself if there are none.
func (d document) write(raw []byte) []byte {
	var out bytes.Buffer
	enc := json.NewEncoder(&out)
	enc.SetEscapeHTML(false)
	at := 0
	for _, v := range d.values {
		if v.text == v.original {
			continue
		}
		if d.prose {
			return []byte(v.text)
		}
		out.Write(raw[at:v.start])
		_ = enc.Encode(v.text)      // a string always encodes
		out.Truncate(out.Len() - 1) // the encoder's newline
		at = v.end
	}
	if at == 0 {
		return raw
	}
	return append(out.Bytes(), raw[at:]...)
}
