package source

import (
	"regexp"
	"strings"

	"github.com/aidr/aidr/internal/redact"
	"github.com/aidr/aidr/internal/redact/marker"
	"github.com/aidr/aidr/internal/source/ir"
)

var (
	// secretRun is a part of a secret that cannot be a quote, an escape or a line's end.
	secretRun  = regexp.MustCompile(`\\.|[^\s"'` + "`" + `\\]+`)
	identifier = regexp.MustCompile(`[A-Za-z_$][\w$]*`)
)

// redactCode redacts a file so that it still parses to the same program on the same
// lines. The redactor is made for prose: left alone it would join the lines of a key, and
// take a variable for a password, and an attacker could hide code that way.
func redactCode(r *redact.Redactor, code string, parsed *ir.File) string {
	clean := r.Text(code)
	if clean == code || parsed == nil {
		return clean
	}
	names := namesIn(parsed)
	var out strings.Builder
	for code != "" {
		start, end := nextMarker(clean)
		if !strings.HasPrefix(code, clean[:start]) {
			return out.String() + clean // out of step, so safety comes first
		}
		out.WriteString(clean[:start])
		replacement := clean[start:end]
		code, clean = code[start:], clean[end:]
		n := replacedLength(code, clean)
		out.WriteString(replaceSecret(r, code[:n], replacement, names))
		code = code[n:]
	}
	return out.String()
}

// nextMarker finds the next run of markers in text, or else its end.
func nextMarker(text string) (start, end int) {
	for start = range len(text) {
		if text[start] != '[' {
			continue
		}
		for end = start; end < len(text); {
			if m, ok := marker.At(text, end); ok {
				end = m.End
			} else if inside, _, ok := cutEncoded(text[end:]); ok {
				end += len(inside) + len(marker.EncodedClose)
			} else {
				break
			}
		}
		if end > start {
			return start, end
		}
	}
	return len(text), len(text)
}

func cutEncoded(text string) (inside, after string, ok bool) {
	if !strings.HasPrefix(text, marker.EncodedPrefix) {
		return "", "", false
	}
	return strings.Cut(text, marker.EncodedClose)
}

// replacedLength is how much of code a marker stood for, given the text that follows the marker.
func replacedLength(code, following string) int {
	next, _ := nextMarker(following)
	if next == len(following) {
		return max(len(code)-len(following), 0)
	}
	if i := strings.Index(code[min(len(code), 1):], following[:next]); i >= 0 {
		return i + 1
	}
	return len(code)
}

func replaceSecret(r *redact.Redactor, secret, replacement string, names map[string]bool) string {
	isCode := func(text string) bool {
		words := identifier.FindAllString(text, -1)
		for _, word := range words {
			if !names[word] {
				return false
			}
		}
		return len(words) > 0 && !strings.ContainsAny(text[:1], "0123456789")
	}
	switch {
	case isCode(secret):
		return secret
	case !strings.ContainsAny(secret, "\n\"'`\\"):
		return strings.NewReplacer("\n", " ", "\r", " ", `"`, " ", "'", " ", "`", " ", `\`, " ", "{", " ", "}", " ").Replace(replacement)
	}
	return secretRun.ReplaceAllStringFunc(secret, func(run string) string {
		if len(run) <= 2 || isCode(run) {
			return run
		}
		return marker.Format("secret", r.Fingerprint(secret))
	})
}

func namesIn(file *ir.File) map[string]bool {
	names := map[string]bool{}
	for _, phase := range file.Phases {
		phase.Walk(func(n *ir.Node) bool {
			if n.Op == ir.Name || n.Op == ir.Attr || n.Op == ir.Keyword {
				names[n.Text] = true
			}
			return true
		})
	}
	return names
}
