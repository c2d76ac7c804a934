package text

import (
	"encoding/base64"
	"encoding/hex"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	minEncoded = 16
	maxEncoded = 16 << 10
)

// Encoded is a run of base64 or hex that holds text.
type Encoded struct {
	Span
	Text string
}

// encodedAt reads the run at s[start:]. Its End is set even if it holds no text.
func encodedAt(s string, start int) (Encoded, bool) {
	end := start
	for end < len(s) && (kinds[s[end]]&alnum != 0 || s[end] == '+' || s[end] == '/') {
		end++
	}
	run := s[start:min(end, start+maxEncoded)]
	// The head alone is tried first, since nearly every long word fails on it.
	var head [minEncoded]byte
	var plain []byte
	if n, err := hex.Decode(head[:], []byte(run[:minEncoded])); err == nil && printable(head[:n]) {
		plain, _ = hex.DecodeString(run) // What was decoded before a fault is kept.
	} else if n, err := base64.RawStdEncoding.Decode(head[:], []byte(run[:minEncoded])); err == nil && printable(head[:n]) {
		plain, _ = base64.RawStdEncoding.DecodeString(run)
	}
	if len(plain) == 0 || !printable(plain) {
		return Encoded{Span: Span{start, end}}, false
	}
	return Encoded{Span{start, end}, strings.ToValidUTF8(string(plain), "")}, true
}

// printable allows for a character that is cut short at the end.
func printable(b []byte) bool {
	for len(b) > 0 && utf8.FullRune(b) {
		r, size := utf8.DecodeRune(b)
		if r == utf8.RuneError || (!unicode.IsPrint(r) && !unicode.IsSpace(r)) {
			return false
		}
		b = b[size:]
	}
	return true
}
