package source

import (
	"regexp"
	"strings"
	"sync"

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
	if parsed == nil {
		return r.Text(code)
	}
	names := sync.OnceValue(func() map[string]bool { return namesIn(parsed) })
	var out strings.Builder
	end := 0
	for _, span := range r.Spans(code) {
		out.WriteString(code[end:span.Start])
		out.WriteString(replaceSecret(r, code[span.Start:span.End], span.Replacement, names()))
		end = span.End
	}
	return out.String() + code[end:]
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
