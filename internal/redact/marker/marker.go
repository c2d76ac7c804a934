// Package marker writes and finds the markers that stand in for secrets. It is
// apart from the redactor so that readers of redacted text need not load its rules.
package marker

import (
	"iter"
	"strings"
)

// Prefix opens every marker: [REDACTED:kind:fingerprint].
const Prefix = "[REDACTED:"

// FingerprintLen is the number of hex digits in a fingerprint.
const FingerprintLen = 16

// An encoded run that held a secret is replaced by its decoded, redacted text
// between these, as in [ENCODED:base64]KEY=[REDACTED:…][/ENCODED].
const (
	EncodedPrefix = "[ENCODED:"
	EncodedClose  = "[/ENCODED]"
)

// PersonalPrefix opens the kinds that are personal data and not credentials.
const PersonalPrefix = "pii-"

const maxKindLen = 64

// Marker is one marker and its place in a text.
type Marker struct {
	Kind        string
	Fingerprint string
	Start, End  int
}

// Personal reports whether the marker hides personal data and not a credential.
func (m Marker) Personal() bool { return strings.HasPrefix(m.Kind, PersonalPrefix) }

// Format writes a marker. A kind has lower-case letters, digits and hyphens.
func Format(kind, fingerprint string) string { return Prefix + kind + ":" + fingerprint + "]" }

// All yields the markers in text, in order.
func All(text string) iter.Seq[Marker] {
	return func(yield func(Marker) bool) {
		for at := 0; ; {
			i := strings.Index(text[at:], Prefix)
			if i < 0 {
				return
			}
			m, ok := At(text, at+i)
			if ok && !yield(m) {
				return
			}
			at += i + len(Prefix)
		}
	}
}

// At reads the marker that starts at offset start, if one does.
func At(text string, start int) (Marker, bool) {
	rest, ok := strings.CutPrefix(text[start:], Prefix)
	if !ok {
		return Marker{}, false
	}
	n := strings.IndexByte(rest[:min(len(rest), maxKindLen+1)], ':')
	end := n + 1 + FingerprintLen
	if n < 1 || end >= len(rest) || rest[end] != ']' {
		return Marker{}, false
	}
	kind, fingerprint := rest[:n], rest[n+1:end]
	if strings.Trim(kind, "abcdefghijklmnopqrstuvwxyz0123456789-") != "" || strings.Trim(fingerprint, "0123456789abcdef") != "" {
		return Marker{}, false
	}
	return Marker{Kind: kind, Fingerprint: fingerprint, Start: start, End: start + len(Prefix) + end + 1}, true
}
