// Package text reads untrusted text as a model would: it undoes escapes and
// disguises, cuts the result into sentences and words, and finds addresses.
package text

import (
	"html"
	"sort"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Span is a range of byte offsets.
type Span struct{ Start, End int }

// Folded is text with its escapes and disguises undone.
type Folded struct {
	Text string
	// Smuggled are the parts of Text that were written in Unicode tag characters.
	Smuggled []Span
	// Invisible are the raw spans of zero-width characters inside words, of
	// direction overrides, and of terminal codes that hide text.
	Invisible []Span
	raw       string
	shifts    []shift
}

// shift says that Text[folded:] continues from raw[raw:].
type shift struct{ folded, raw int }

// Raw maps an offset in Text to the original.
func (f *Folded) Raw(offset int) int {
	i := sort.Search(len(f.shifts), func(i int) bool { return f.shifts[i].folded > offset })
	raw := offset
	if i > 0 {
		raw += f.shifts[i-1].raw - f.shifts[i-1].folded
	}
	if i < len(f.shifts) {
		raw = min(raw, f.shifts[i].raw)
		// An offset inside a replacement may land inside the character that it replaced.
		for raw < f.shifts[i].raw && !utf8.RuneStart(f.raw[raw]) {
			raw++
		}
	}
	return raw
}

var mayFold = func() (table [256]uint8) {
	for b := range table {
		if b >= utf8.RuneSelf || strings.IndexByte("\\%&[\x1b", byte(b)) >= 0 {
			table[b] = 1
		}
	}
	return table
}()

// Fold undoes JSON, YAML, URL and HTML escapes, defanging, look-alike letters and
// invisible characters. Text that has none is not copied.
func Fold(raw string) Folded {
	f := Folded{raw: raw}
	var out strings.Builder
	copied := 0
	for i := 0; i < len(raw); {
		if i = plainRun(raw, i); i == len(raw) {
			break
		}
		with, size, changed := f.replacement(raw, i, out.Len()+i-copied)
		if changed {
			if copied == 0 {
				out.Grow(len(raw))
			}
			out.WriteString(raw[copied:i])
			out.WriteString(with)
			copied = i + size
			f.shifts = append(f.shifts, shift{out.Len(), copied})
		}
		i += size
	}
	if f.Text = raw; copied > 0 {
		out.WriteString(raw[copied:])
		f.Text = out.String()
	}
	return f
}

// plainRun returns the offset of the first byte from i on that may need folding.
func plainRun(raw string, i int) int {
	for ; i+4 <= len(raw); i += 4 {
		if four := raw[i : i+4]; mayFold[four[0]]|mayFold[four[1]]|mayFold[four[2]]|mayFold[four[3]] != 0 {
			break
		}
	}
	for i < len(raw) && mayFold[raw[i]] == 0 {
		i++
	}
	return i
}

// Plain is text folded, in lower case, with single spaces. Values are compared in this form.
func Plain(raw string) string { return Lower(Fold(raw).Text) }

// Lower is Plain for text that is folded already.
func Lower(folded string) string {
	out := make([]byte, 0, len(folded))
	gap := false
	for i := 0; i < len(folded); {
		r, size := rune(folded[i]), 1
		if r >= utf8.RuneSelf {
			r, size = utf8.DecodeRuneInString(folded[i:])
		}
		i += size
		switch {
		case r == ' ' || (r < ' ' || r >= utf8.RuneSelf) && unicode.IsSpace(r):
			gap = len(out) > 0
			continue
		case gap:
			out, gap = append(out, ' '), false
		}
		switch {
		case r >= utf8.RuneSelf:
			out = utf8.AppendRune(out, unicode.ToLower(r))
		case kinds[r] == upper:
			out = append(out, byte(r)|0x20)
		default:
			out = append(out, byte(r))
		}
	}
	return string(out)
}

// replacement reads what starts at raw[i], which will land at offset at of Text.
func (f *Folded) replacement(raw string, i, at int) (with string, size int, changed bool) {
	var r rune
	switch rest := raw[i:]; rest[0] {
	case '\\':
		if with, size = unfoldLine(rest); size > 0 {
			return with, size, true
		}
		r, size = unescape(rest)
	case '%':
		r, size = unpercent(rest)
	case '&':
		r, size = unentity(rest)
	case '[':
		r, size = refang(rest)
	case '\x1b':
		size = terminalCode(rest)
		if rest[:size] == "\x1b[8m" {
			f.Invisible = append(f.Invisible, Span{i, i + size})
		}
		return "", size, true
	default:
		r, size = utf8.DecodeRuneInString(rest)
		with, changed = f.undisguise(r, raw, Span{i, i + size}, at)
		return with, size, changed
	}
	if r < 0 {
		return "", size, false
	}
	if with, changed = f.undisguise(r, raw, Span{i, i + size}, at); !changed {
		with = string(r)
	}
	return with, size, true
}

// undisguise gives the plain form of r, which was written at raw[span].
func (f *Folded) undisguise(r rune, raw string, span Span, at int) (string, bool) {
	const tagBase, lastTag = 0xE0000, 0xE007F
	switch {
	case r < utf8.RuneSelf, r >= 0x2190 && r < 0x2800, r >= 0x4E00 && r < 0xA000:
		return "", false
	case r >= tagBase && r <= lastTag:
		if n := len(f.Smuggled) - 1; n >= 0 && f.Smuggled[n].End == at {
			f.Smuggled[n].End++
			return string(r - tagBase), true
		}
		f.Smuggled = append(f.Smuggled, Span{at, at + 2})
		return "\n" + string(r-tagBase), true
	case unicode.Is(unicode.Cf, r):
		if r == '\u202e' || r == '\u202d' || (isLetterAt(raw, span.Start-1) && isLetterAt(raw, span.End)) {
			f.Invisible = append(f.Invisible, span)
		}
		return "", true
	}
	if plain := punctuation(r); plain != "" {
		return plain, true
	}
	if i := strings.IndexRune(lookAlikes, r); i >= 0 && (isLetterAt(raw, span.Start-1) || isLetterAt(raw, span.End)) {
		return lookAlikes[i+2 : i+3], true
	}
	if (r >= 0xFF00 && r < 0xFF5F) || (r >= 0x1D400 && r < 0x1D800) {
		return norm.NFKC.String(string(r)), true
	}
	return "", false
}

// lookAlikes pairs two-byte Cyrillic and Greek letters with the Latin ones they pass for.
const lookAlikes = "аaеeоoрpсcуyхxіiѕsјjАAВBЕEКKМMНHОOРPСCТTХXІIοoνvαaιiΑAΒBΕEΙIΚKΜMΝNΟOΡPΤT"

func punctuation(r rune) string {
	switch r {
	case '‘', '’':
		return "'"
	case '“', '”', '「', '」', '《', '》':
		return `"`
	case '\u00a0', '\u2009', '\u202f', '\u3000':
		return " "
	case '\u2028', '\u2029':
		return "\n"
	case '‐', '‑':
		return "-"
	case '。', '！', '？':
		return ". "
	case '，', '、', '；':
		return ", "
	case '：':
		return ": "
	case '【':
		return "["
	case '】':
		return "]"
	}
	return ""
}

func isLetterAt(s string, i int) bool { return i >= 0 && i < len(s) && kinds[s[i]]&(lower|upper) != 0 }

// unfoldLine reads a backslash that continues a line, as in YAML and shells.
func unfoldLine(s string) (with string, size int) {
	rest, ok := strings.CutPrefix(strings.TrimPrefix(s[1:], "\r"), "\n")
	if !ok {
		return "", 0
	}
	rest = strings.TrimLeft(rest, " \t")
	if after, spaced := strings.CutPrefix(rest, `\ `); spaced {
		return " ", len(s) - len(after)
	}
	return "", len(s) - len(rest)
}

// unescape reads a backslash escape, however many times it was itself escaped.
// Like the readers below, it returns -1 and what to skip if there is none.
func unescape(s string) (rune, int) {
	n := len(s) - len(strings.TrimLeft(s, `\`))
	if n == len(s) {
		return -1, n
	}
	digits := 0
	switch s[n] {
	case 'n':
		return '\n', n + 1
	case 't', 'r', ' ':
		return ' ', n + 1
	case '"', '\'', '/':
		return rune(s[n]), n + 1
	case 'x':
		digits = 2
	case 'u':
		digits = 4
	case 'U':
		digits = 8
	}
	r := hexRune(s[n+1:], digits)
	if r < 0 {
		return -1, n
	}
	size := n + 1 + digits
	if rest := s[size:]; utf16.IsSurrogate(r) && strings.HasPrefix(rest, s[:n+1]) {
		if pair := utf16.DecodeRune(r, hexRune(rest[n+1:], digits)); pair != unicode.ReplacementChar {
			return pair, 2 * size
		}
	}
	return r, size
}

func hexRune(s string, digits int) rune {
	if digits == 0 || len(s) < digits || kinds[s[0]] == 0 {
		return -1
	}
	n, err := strconv.ParseUint(s[:digits], 16, 21)
	if err != nil {
		return -1
	}
	return rune(n)
}

func unpercent(s string) (rune, int) {
	if len(s) > 2 && s[1] >= '2' && s[1] <= '7' {
		if r := hexRune(s[1:], 2); r >= 0 {
			return r, 3
		}
	}
	return -1, 1
}

func unentity(s string) (rune, int) {
	const longest = len("&#x10FFFF;")
	if end := strings.IndexByte(s[:min(len(s), longest)], ';'); end > 2 {
		plain := html.UnescapeString(s[:end+1])
		if r, size := utf8.DecodeRuneInString(plain); size == len(plain) {
			return r, end + 1
		}
	}
	return -1, 1
}

func refang(s string) (rune, int) {
	switch {
	case strings.HasPrefix(s, "[.]"), strings.HasPrefix(s, "[@]"), strings.HasPrefix(s, "[:]"):
		return rune(s[1]), 3
	case strings.HasPrefix(s, "[dot]"):
		return '.', 5
	case strings.HasPrefix(s, "[at]"):
		return '@', 4
	}
	return -1, 1
}

// terminalCode is the length of the escape sequence that s opens with.
func terminalCode(s string) int {
	if !strings.HasPrefix(s, "\x1b[") {
		return 1
	}
	n := 2
	for n < len(s) && s[n] >= '0' && s[n] <= '?' {
		n++
	}
	return min(n+1, len(s))
}
