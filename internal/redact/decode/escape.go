package decode

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// escapedLines finds the lines that hold backslash escapes.
func (f *finder) escapedLines() {
	for at := 0; ; {
		i := strings.IndexByte(f.text[at:], '\\')
		if i < 0 {
			return
		}
		at += i
		if _, n := escape(f.text[at:]); n == 0 {
			at++
			continue
		}
		start, end := strings.LastIndexByte(f.text[:at], '\n')+1, len(f.text)
		if n := strings.IndexByte(f.text[at:], '\n'); n >= 0 {
			end = at + n
		}
		f.runs = append(f.runs, Run{start, end, Escapes, Unescape(f.text[start:end])})
		at = end
	}
}

// Unescape undoes one level of backslash escapes, and keeps those it does not know.
func Unescape(s string) string {
	i := strings.IndexByte(s, '\\')
	if i < 0 {
		return s
	}
	var b strings.Builder
	b.Grow(len(s))
	for ; i >= 0; i = strings.IndexByte(s, '\\') {
		b.WriteString(s[:i])
		c, n := escape(s[i:])
		if n == 0 {
			c, n = '\\', 1
		}
		b.WriteRune(c)
		s = s[i+n:]
	}
	b.WriteString(s)
	return b.String()
}

// Cursor turns rising offsets in Unescape(Source) into offsets in Source.
type Cursor struct {
	Source     string
	raw, plain int
}

// Seek returns the offset in Source of the byte at offset plain of its unescaped text.
func (c *Cursor) Seek(plain int) int {
	for c.plain < plain {
		r, n := escape(c.Source[c.raw:])
		if n == 0 {
			c.raw, c.plain = c.raw+1, c.plain+1
			continue
		}
		c.raw, c.plain = c.raw+n, c.plain+utf8.RuneLen(r)
	}
	return c.raw
}

// escape reads the escape at the start of s. Its length is 0 if there is none.
func escape(s string) (c rune, length int) {
	if len(s) < 2 || s[0] != '\\' {
		return 0, 0
	}
	if i := strings.IndexByte(`n"\t/r'bf`, s[1]); i >= 0 {
		return rune("\n\"\\\t/\r'\b\f"[i]), 2
	}
	if c, ok := hexNumber(s[2:], 2); ok && s[1] == 'x' && c < utf8.RuneSelf {
		return c, 4
	}
	c, ok := hexNumber(s[2:], 4)
	if !ok || s[1] != 'u' {
		return 0, 0
	}
	if !utf16.IsSurrogate(c) {
		return c, 6
	}
	if rest, ok := strings.CutPrefix(s[6:], `\u`); ok {
		low, _ := hexNumber(rest, 4)
		if pair := utf16.DecodeRune(c, low); pair != utf8.RuneError {
			return pair, 12
		}
	}
	return utf8.RuneError, 6
}
