package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/aidr/aidr/internal/evidence/lexicon"
)

// The kinds of byte.
const (
	lower uint8 = 1 << iota
	upper
	digit
	wide // part of a multi-byte character

	alnum = lower | upper | digit
)

var kinds = func() (table [256]uint8) {
	for b := range table {
		switch {
		case b >= 'a' && b <= 'z':
			table[b] = lower
		case b >= 'A' && b <= 'Z':
			table[b] = upper
		case b >= '0' && b <= '9':
			table[b] = digit
		case b >= utf8.RuneSelf:
			table[b] = wide
		}
	}
	return table
}()

// Shape is how a word is written and what stands before it.
type Shape uint16

// The shapes.
const (
	HasLower Shape = Shape(lower)
	HasUpper Shape = Shape(upper)
	HasDigit Shape = Shape(digit)
)

// The shapes that its letters alone do not give.
const (
	Han        Shape = 1 << (iota + 4) // Chinese
	Opaque                             // an address or a marker, kept as one word
	Joined                             // no space since the word before
	AfterPause                         // after a comma, dash or bracket
	AfterColon
	AfterQuote
)

// Has reports whether s holds any shape of other.
func (s Shape) Has(other Shape) bool { return s&other != 0 }

// Word is one word of a sentence.
type Word struct {
	Hash  uint64
	Class lexicon.Class
	Span
	Shape Shape
}

// Shouted reports whether the word is all capitals.
func (w Word) Shouted() bool {
	return w.Shape&(HasLower|HasUpper|Opaque) == HasUpper && w.End-w.Start > 2
}

func isHan(r rune) bool { return r >= 0x4E00 && r <= 0x9FFF }

// wideWord continues a word through letters outside ASCII.
func wideWord(s string, i int, hash uint64) (int, uint64) {
	for i < len(s) {
		r, size := utf8.DecodeRuneInString(s[i:])
		if isHan(r) || (!unicode.IsLetter(r) && !unicode.IsDigit(r)) {
			break
		}
		i, hash = i+size, lexicon.Mix(hash, unicode.ToLower(r))
	}
	return i, hash
}

// hanWord reads the longest known word at s[start:], or else one character.
func hanWord(table *lexicon.Table, s string, start int) Word {
	w := Word{Span: Span{start, start}, Shape: Han}
	hash := lexicon.Seed
	for n, i := 0, start; n < lexicon.MaxHan && i < len(s); n++ {
		r, size := utf8.DecodeRuneInString(s[i:])
		if !isHan(r) {
			break
		}
		i, hash = i+size, lexicon.Mix(hash, r)
		if class := table.Class(hash); class != 0 || n == 0 {
			w.End, w.Hash, w.Class = i, hash, class
		}
	}
	return w
}

// Contains reports whether plain holds value as whole words.
func Contains(plain, value string) bool {
	for from := 0; value != ""; {
		i := strings.Index(plain[from:], value)
		if i < 0 {
			break
		}
		start, end := from+i, from+i+len(value)
		if !continues(plain, start, -1) && !continues(plain, end-1, +1) {
			return true
		}
		from = start + 1
	}
	return false
}

// continues reports whether the word with an edge at s[i] goes on past it. A
// number goes on through its separators, so that 13 is not found in 2024-05-13.
func continues(s string, i, step int) bool {
	kind := func(i int) uint8 {
		if i < 0 || i >= len(s) {
			return 0
		}
		return kinds[s[i]] & alnum
	}
	if kind(i) == 0 {
		return false
	}
	return kind(i+step) != 0 || (kind(i) == digit && kind(i+2*step) == digit && strings.IndexByte("-.,:/", s[i+step]) >= 0)
}

// Clip cuts s to at most size bytes, between characters.
func Clip(s string, size int) string {
	if len(s) <= size {
		return s
	}
	for size > 0 && !utf8.RuneStart(s[size]) {
		size--
	}
	return s[:size]
}
