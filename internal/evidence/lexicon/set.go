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
	start := 0
	for i := range len(s) {
		if s[i] > ' ' {
			continue
		}
		if word := string(s[start:i]); word != "" && strings.Contains(text, word) {
			return word
		}
		start = i + 1
	}
	return ""
}
