package guard

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	escape       = 0x1b
	nonJoiner    = 0x200C
	joiner       = 0x200D
	blackFlag    = 0x1F3F4
	cancelTag    = 0xE007F
	longestFlag  = 7 // tags in a region's flag, such as Scotland's
	byteOrder    = 0xFEFF
	leftToRight  = 0x200E
	rightToLeft  = 0x200F
	zeroWidthGap = 0x200B
)

// Strip removes the characters that hide text from a person or drive a terminal.
// It keeps those that real writing needs: the joiners in emoji and in scripts such
// as Persian, one variation selector, a region's flag, and direction marks.
func Strip(s string) string {
	var b strings.Builder
	kept := 0
	var before rune // the last character that stays
	for i := 0; i < len(s); {
		if c := s[i]; c < utf8.RuneSelf && c != escape {
			i, before = i+1, rune(c)
			continue
		}
		r, size := utf8.DecodeRuneInString(s[i:])
		drop := false
		switch r {
		case escape:
			size, drop = escapeLen(s[i:]), true
		case blackFlag:
			size += flagLen(s[i+size:])
		case byteOrder:
			drop = i > 0
		default:
			drop = smuggled(r, before, s[i+size:])
		}
		if drop {
			b.WriteString(s[kept:i])
			kept = i + size
		} else {
			before = r
		}
		i += size
	}
	if kept == 0 {
		return s
	}
	return b.String() + s[kept:]
}

func smuggled(r, before rune, rest string) bool {
	switch {
	case r == joiner || r == nonJoiner || r == zeroWidthGap:
		after, _ := utf8.DecodeRuneInString(rest)
		if r == zeroWidthGap { // it separates words in scripts that have no spaces
			return !unicode.In(before, unicode.Thai, unicode.Khmer, unicode.Lao, unicode.Myanmar)
		}
		return !joins(before) || (r == joiner && unicode.IsSymbol(before) && !joins(after))
	case r == leftToRight || r == rightToLeft:
		return before == leftToRight || before == rightToLeft || isWordByte(before) && rest != "" && isWordByte(rune(rest[0]))
	case isSelector(r):
		keycap := strings.HasPrefix(rest, "\u20E3")
		return isSelector(before) || (before < utf8.RuneSelf && !keycap)
	}
	return r >= 0xE0000 && r <= cancelTag || // tags
		r >= 0x202A && r <= 0x202E || r >= 0x2066 && r <= 0x2069 || // bidi overrides and isolates
		r >= 0x2060 && r <= 0x2064 || // invisible operators
		r == 0x9B // a terminal's one-byte escape
}

func isWordByte(r rune) bool { return r < utf8.RuneSelf && unicode.IsLetter(r) }

func isSelector(r rune) bool { return r >= 0xFE00 && r <= 0xFE0F || r >= 0xE0100 && r <= 0xE01EF }

// joins reports whether a joiner beside r can change how it is drawn.
func joins(r rune) bool {
	return r >= 0x590 && r != utf8.RuneError && !unicode.In(r, unicode.Han, unicode.Latin, unicode.Cf, unicode.P, unicode.Z)
}

// flagLen is the length of the tags that spell a region after a black flag, or zero.
func flagLen(s string) int {
	for i, r := range s {
		tags := i / utf8.UTFMax
		if r == cancelTag && tags > 0 {
			return i + utf8.UTFMax
		}
		if letter := r - 0xE0000; tags == longestFlag || (letter < 'a' || letter > 'z') && (letter < '0' || letter > '9') {
			break
		}
	}
	return 0
}

// escapeLen is the length of the terminal sequence that opens s.
func escapeLen(s string) int {
	if strings.HasPrefix(s, "\x1b[") {
		if end := strings.IndexFunc(s[2:], func(r rune) bool { return r < ' ' || r > '?' }); end >= 0 && s[2+end] >= '@' && s[2+end] <= '~' {
			return end + 3
		}
	} else if strings.HasPrefix(s, "\x1b]") {
		if end := strings.IndexAny(s[2:], "\a\x1b\n"); end >= 0 && s[2+end] == '\a' {
			return end + 3
		} else if end >= 0 && strings.HasPrefix(s[2+end:], "\x1b\\") {
			return end + 4
		}
	}
	return 1
}
