package parse

import (
	"strconv"
	"strings"
	"unicode/utf16"
)

// Unescape decodes the backslash escapes of a Python or JavaScript string. An
// unknown escape loses its backslash only if lenient, as in JavaScript.
func Unescape(s string, lenient bool) string {
	if !strings.Contains(s, `\`) {
		return s
	}
	var out []rune
	for {
		before, rest, found := strings.Cut(s, `\`)
		out = append(out, []rune(before)...)
		if !found || rest == "" {
			return string(out)
		}
		r, n := escape(rest)
		switch last := len(out) - 1; {
		case n == 0 && !lenient:
			out = append(out, '\\')
		case n == 0 || r < 0:
		case last >= 0 && utf16.IsSurrogate(out[last]) && utf16.IsSurrogate(r):
			out[last] = utf16.DecodeRune(out[last], r)
		default:
			out = append(out, r)
		}
		s = rest[n:]
	}
}

// escape reads what follows a backslash, and returns how many bytes that took. A
// line continuation is the rune -1.
func escape(s string) (rune, int) {
	if i := strings.IndexByte(`ntrbfv\'"`, s[0]); i >= 0 {
		return rune("\n\t\r\b\f\v\\'\""[i]), 1
	}
	switch c := s[0]; {
	case strings.HasPrefix(s, "\r\n"):
		return -1, 2
	case c == '\n':
		return -1, 1
	case strings.HasPrefix(s, "u{"):
		if end := strings.IndexByte(s[:min(len(s), 10)], '}'); end > 0 {
			r, n := digits(s, 2, end, 16)
			return r, n + min(n, 1)
		}
	case c == 'x':
		return digits(s, 1, 3, 16)
	case c == 'u':
		return digits(s, 1, 5, 16)
	case c == 'U':
		return digits(s, 1, 9, 16)
	case c >= '0' && c <= '7':
		head := s[:min(len(s), 3)]
		return digits(s, 0, len(head)-len(strings.TrimLeft(head, "01234567")), 8)
	}
	return 0, 0
}

func digits(s string, from, to, base int) (rune, int) {
	if to > len(s) {
		return 0, 0
	}
	n, err := strconv.ParseInt(s[from:to], base, 32)
	if err != nil {
		return 0, 0
	}
	return rune(n), to
}

// decimal respells a number literal in base ten.
func decimal(literal string) string {
	literal = strings.ReplaceAll(literal, "_", "")
	if n, err := strconv.ParseInt(literal, 0, 64); err == nil {
		return strconv.FormatInt(n, 10)
	}
	if f, err := strconv.ParseFloat(literal, 64); err == nil {
		return strconv.FormatFloat(f, 'f', -1, 64)
	}
	return literal
}
