package act

import (
	"strings"

	"github.com/aidr/aidr/internal/redact/marker"
)

// Secrets finds the redaction markers in text.
func Secrets(text string) []Secret {
	var secrets []Secret
	depth, seen := 0, 0
	for m := range marker.All(text) {
		between := text[seen:m.Start]
		// Percent-encoding is how any URL is written, and hides nothing.
		opened := strings.Count(between, marker.EncodedPrefix) - strings.Count(between, marker.EncodedPrefix+"url]")
		depth, seen = max(0, depth+opened-strings.Count(between, marker.EncodedClose)), m.End
		if i := strings.LastIndex(between, marker.EncodedClose); i >= 0 && opened > 0 && i < strings.LastIndex(between, marker.EncodedPrefix) {
			depth = max(depth, 1)
		}
		login := logsIn(between, depth > 0)
		secrets = append(secrets, Secret{
			Kind: m.Kind, Fingerprint: m.Fingerprint, Personal: m.Personal(), Encoded: depth > 0 && !login, Login: login,
			Start: m.Start, End: m.End,
		})
	}
	return secrets
}

// logsIn reports whether what comes just before a secret presents it as a login.
func logsIn(before string, encoded bool) bool {
	const reach = 32
	if encoded {
		return strings.Contains(before, "Basic "+marker.EncodedPrefix)
	}
	return loginWords.Within(strings.ToLower(before[max(0, len(before)-reach):]))
}

// maskEncoded puts one word in place of each encoded run. The redactor decodes such
// runs, and their quotes and spaces would otherwise break the command or URL around them.
func maskEncoded(text string) string {
	if !strings.Contains(text, marker.EncodedPrefix) {
		return text
	}
	var out strings.Builder
	depth := 0
	for i, piece := range strings.Split(text, marker.EncodedPrefix) {
		if i > 0 {
			if depth++; depth == 1 {
				out.WriteString("[ENCODED]")
			}
		}
		for closed := true; depth > 0 && closed; {
			var rest string
			if _, rest, closed = strings.Cut(piece, marker.EncodedClose); closed {
				piece, depth = rest, depth-1
			}
		}
		if depth == 0 {
			out.WriteString(piece)
		}
	}
	if depth > 0 {
		return text // the redactor did not write this, so nothing may hide behind it
	}
	return out.String()
}
