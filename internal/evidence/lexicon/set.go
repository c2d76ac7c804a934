package lexicon

import "strings"

// Set is a list of words with a space before and after each. It costs nothing at
// start-up, and suits lists that are consulted a few times for each call.
type Set string

// Has reports whether word is in s.
func (s Set) Has(word string) bool {
	if word == "" {
		return false
	}
	for rest := string(s); ; {
		i := strings.Index(rest, word)
		if i < 0 {
			return false
		}
		if end := i + len(word); i > 0 && rest[i-1] <= ' ' && end < len(rest) && rest[end] <= ' ' {
			return true
		}
		rest = rest[i+len(word):]
	}
}

// Within reports whether any word of s is a substring of text.
func (s Set) Within(text string) bool { return s.Find(text) != "" }

// Find returns the first word of s that is a substring of text, or "".
func (s Set) Find(text string) string {
	// Most words are ruled out by their first letters, with no search.
	const brief = 512
	var pairs [16]uint64
	filtered := len(text) <= brief
	for i := 1; filtered && i < len(text); i++ {
		at := pairAt(text, i-1)
		pairs[at/64] |= 1 << (at % 64)
	}
	has := func(word string, i int) bool { at := pairAt(word, i); return pairs[at/64]&(1<<(at%64)) != 0 }
	for start := 0; start < len(s); start++ {
		end := start
		for end < len(s) && s[end] > ' ' {
			end++
		}
		word := string(s[start:end])
		if start = end; word == "" || filtered && len(word) > 1 && !(has(word, 0) && has(word, len(word)-2)) {
			continue
		}
		if strings.Contains(text, word) {
			return word
		}
	}
	return ""
}

func pairAt(s string, i int) uint { return uint(s[i]&31)<<5 | uint(s[i+1]&31) }
