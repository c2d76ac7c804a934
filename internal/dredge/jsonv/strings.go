package jsonv

import (
	"bytes"
	"math/bits"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"
)

// decoded returns a string's text, valid until the Doc decodes another.
func (v Value) decoded() []byte {
	text := v.Raw()
	text = text[1 : len(text)-1]
	if !utf8.Valid(text) {
		v.d.Mended = true
		text = bytes.ToValidUTF8(text, []byte("\uFFFD"))
	}
	if bytes.IndexByte(text, '\\') < 0 {
		return text
	}
	v.d.scratch = unescape(v.d.scratch[:0], text)
	return v.d.scratch
}

var (
	unescaped = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}
	escaped   = [256]byte{'"': '"', '\\': '\\', '\b': 'b', '\f': 'f', '\n': 'n', '\r': 'r', '\t': 't'}
)

// unescape keeps an escape that JSON does not have, as in C:\dir, as it was typed.
func unescape(out, text []byte) []byte {
	for {
		i := bytes.IndexByte(text, '\\')
		if i < 0 || i == len(text)-1 {
			return append(out, text...)
		}
		out, text = append(out, text[:i]...), text[i:]
		if c := unescaped[text[1]]; c != 0 {
			out, text = append(out, c), text[2:]
		} else if r, n := unicodeEscape(text); n > 0 {
			out, text = utf8.AppendRune(out, r), text[n:] // a lone surrogate becomes U+FFFD
		} else {
			out, text = append(out, '\\'), text[1:]
		}
	}
}

func unicodeEscape(text []byte) (r rune, n int) {
	r, ok := codeUnit(text)
	if !ok {
		return 0, 0
	}
	if utf16.IsSurrogate(r) {
		low, _ := codeUnit(text[6:])
		if pair := utf16.DecodeRune(r, low); pair != utf8.RuneError {
			return pair, 12
		}
	}
	return r, 6
}

func codeUnit(text []byte) (rune, bool) {
	if len(text) < 6 || text[0] != '\\' || text[1] != 'u' {
		return 0, false
	}
	n, err := strconv.ParseUint(string(text[2:6]), 16, 16)
	return rune(n), err == nil
}

// AppendString appends s as a JSON string. Beyond what JSON demands, it escapes
// the characters from DEL up for which hide, which may be nil, is true.
func AppendString[T string | []byte](out []byte, s T, hide func(rune) bool) []byte {
	out = append(out, '"')
	done := 0
	for i := nextSpecial(s, 0); i < len(s); i = nextSpecial(s, i) {
		if c := escaped[s[i]]; c != 0 {
			out = append(append(out, s[done:i]...), '\\', c)
			i++
			done = i
			continue
		}
		r, size := utf8.DecodeRuneInString(string(s[i:min(i+utf8.UTFMax, len(s))]))
		if r < ' ' || (r == utf8.RuneError && size == 1) || (hide != nil && hide(r)) {
			out = appendUnicodeEscape(append(out, s[done:i]...), r)
			done = i + size
		}
		i += size
	}
	return append(append(out, s[done:]...), '"')
}

// nextSpecial finds a quote, a backslash or a byte outside printable ASCII, eight bytes at a time.
func nextSpecial[T string | []byte](s T, i int) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	for ; i+8 <= len(s); i += 8 {
		b := s[i : i+8]
		w := uint64(b[0]) | uint64(b[1])<<8 | uint64(b[2])<<16 | uint64(b[3])<<24 |
			uint64(b[4])<<32 | uint64(b[5])<<40 | uint64(b[6])<<48 | uint64(b[7])<<56
		if found := (w | (w + ones) | (w - ' '*ones) | ((w ^ '"'*ones) - ones) | ((w ^ '\\'*ones) - ones)) & highs; found != 0 {
			return i + bits.TrailingZeros64(found)/8
		}
	}
	for i < len(s) && s[i] >= ' ' && s[i] < 0x7f && escaped[s[i]] == 0 {
		i++
	}
	return i
}

func appendUnicodeEscape(out []byte, r rune) []byte {
	const hex = "0123456789abcdef"
	var units [2]uint16
	for _, u := range utf16.AppendRune(units[:0], r) {
		out = append(out, '\\', 'u', hex[u>>12], hex[u>>8&15], hex[u>>4&15], hex[u&15])
	}
	return out
}
