package redact

import "strings"

// class is a set of ASCII characters.
type class uint16

const (
	lower class = 1 << iota
	upper
	digit
	joiner // joins the words of a name
	dot
	base64Sign
	tokenSign
	blank
	quote
	lineBreak

	letter     = lower | upper
	alnum      = letter | digit
	nameChar   = alnum | joiner | dot
	base64Char = alnum | base64Sign
	token      = nameChar | base64Sign | tokenSign
	space      = blank | lineBreak
)

var classes = func() (table [256]class) {
	for c, chars := range map[class]string{
		lower: "abcdefghijklmnopqrstuvwxyz", upper: "ABCDEFGHIJKLMNOPQRSTUVWXYZ", digit: "0123456789",
		joiner: "_-", dot: ".", base64Sign: "+/", tokenSign: "=~%@", blank: " \t", quote: "\"'`", lineBreak: "\r\n",
	} {
		for i := range len(chars) {
			table[chars[i]] |= c
		}
	}
	return table
}()

func is(b byte, c class) bool { return classes[b]&c != 0 }

// isAt is false outside s.
func isAt(s string, i int, c class) bool { return i >= 0 && i < len(s) && is(s[i], c) }

// skip returns the first offset from i on whose byte is not in c.
func skip(s string, i int, c class) int {
	for i < len(s) && is(s[i], c) {
		i++
	}
	return i
}

// skipBack returns where the bytes in c that end at offset i start.
func skipBack(s string, i int, c class) int {
	for i > 0 && is(s[i-1], c) {
		i--
	}
	return i
}

func only(s string, c class) bool { return skip(s, 0, c) == len(s) }

func has(s string, c class) bool {
	for i := range len(s) {
		if is(s[i], c) {
			return true
		}
	}
	return false
}

// wordSet is a set of lower-case words, with a space on each side of each. It
// needs no setting up, which every start of the guard would pay for.
type wordSet string

func (set wordSet) has(word string) bool {
	if len(word) == 0 || len(word) > 20 {
		return false
	}
	return strings.Contains(string(set), " "+strings.ToLower(word)+" ")
}

// nextWord returns the first word of s, split as in snake_case, camelCase and
// HTTPServer, with digits as words of their own. It is empty at the end.
func nextWord(s string) (word, rest string) {
	s = s[skipOthers(s):]
	if s == "" {
		return "", ""
	}
	end := skip(s, 1, classes[s[0]]&alnum)
	if is(s[0], upper) && isAt(s, end, lower) {
		if end--; end == 0 {
			end = skip(s, 1, lower)
		}
	}
	return s[:end], s[end:]
}

func skipOthers(s string) int {
	i := 0
	for i < len(s) && !is(s[i], alnum) {
		i++
	}
	return i
}

// anyWord reports whether one of the words of s is in set.
func anyWord(s string, set wordSet) bool {
	for word, rest := nextWord(s); word != ""; word, rest = nextWord(rest) {
		if set.has(word) {
			return true
		}
	}
	return false
}
