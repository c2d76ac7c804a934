// Package safetext makes untrusted text fit to show. Control and invisible
// characters become visible escapes, so they can neither drive a terminal nor hide.
package safetext

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// Block escapes s, keeping its newlines and tabs.
func Block(s string) string {
	s = strings.ReplaceAll(strings.ToValidUTF8(s, "\uFFFD"), "\r\n", "\n")
	if !strings.ContainsFunc(s, Hidden) {
		return s
	}
	var b strings.Builder
	for _, r := range s {
		if Hidden(r) {
			fmt.Fprintf(&b, "<U+%04X>", r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// Line escapes s and folds it onto one line of at most width characters. Zero
// means any width.
func Line(s string, width int) string {
	return Clip(strings.Join(strings.Fields(Block(s)), " "), width)
}

// Clip cuts s to width characters, the last of them an ellipsis. Zero means any width.
func Clip(s string, width int) string {
	n, last := 0, 0
	for i := range s {
		if n++; n == width {
			last = i
		} else if width > 0 && n > width {
			return s[:last] + "…"
		}
	}
	return s
}

// JSON spells the controls that JSON allows raw, such as C1 and bidi
// marks, as \u escapes: JSON is often read in a terminal.
func JSON(data []byte) []byte {
	if !bytes.ContainsFunc(data, Hidden) {
		return data
	}
	out := make([]byte, 0, len(data)+64)
	for _, r := range string(data) {
		if !Hidden(r) {
			out = utf8.AppendRune(out, r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			out = fmt.Appendf(out, `\u%04x`, unit)
		}
	}
	return out
}

// Hidden reports whether r controls the display or takes no room on it.
func Hidden(r rune) bool {
	if r < 0x7f {
		return r < ' ' && r != '\n' && r != '\t'
	}
	const firstSupplementarySelector, lastSupplementarySelector = 0xE0100, 0xE01EF
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp) ||
		(r >= firstSupplementarySelector && r <= lastSupplementarySelector)
}
