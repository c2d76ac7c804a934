package source

import (
	"hash/fnv"
	"regexp"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/redact"
	"github.com/aidr/aidr/internal/redact/marker"
	"github.com/aidr/aidr/internal/source/ir"
	"github.com/aidr/aidr/internal/source/parse"
)

// maxTrialBytes bounds the parsing spent on one file's redaction. Past it, every
// secret goes, even if the file then no longer parses.
const maxTrialBytes = 96 << 20

var (
	// secretRun is an escape, or a part of a secret that is no quote or line end.
	secretRun  = regexp.MustCompile(`\\.|[^\s"'` + "`" + `\\]+`)
	quotedPart = regexp.MustCompile(`["'][^"'\s\\]{4,}|\b\d{4,}\b`)
	unquotable = strings.NewReplacer("\n", " ", "\r", " ", `"`, " ", "'", " ", "`", " ", `\`, " ", "{", " ", "}", " ")
)

// redactCode redacts a file so that it still parses to the same program on the same lines.
// The redactor is made for prose, and may take code for a password. Left alone, that would
// break honest bundles and let an attacker have code removed.
func redactCode(r *redact.Redactor, code string, parsed *ir.File) string {
	if parsed == nil {
		return r.Text(code)
	}
	spans := r.Spans(code)
	if len(spans) == 0 {
		return code
	}
	for i, span := range spans {
		spans[i].Replacement = inPlace(r, code[span.Start:span.End], span.Replacement)
	}
	t := trial{redactor: r, code: code, path: parsed.Path, shape: shapeOf(parsed)}
	t.settle(spans)
	return applySpans(code, spans)
}

// inPlace fits a replacement into a string or comment, keeping the quotes and lines that it spans.
func inPlace(r *redact.Redactor, secret, replacement string) string {
	if !strings.ContainsAny(secret, "\n\"'`\\") {
		return unquotable.Replace(replacement)
	}
	hidden := marker.Format("secret", r.Fingerprint(secret))
	return secretRun.ReplaceAllStringFunc(secret, func(run string) string {
		if len(run) <= 2 {
			return run
		}
		return hidden
	})
}

// trial finds, by halving, the spans whose replacement changes the program.
type trial struct {
	redactor   *redact.Redactor
	code, path string
	shape      uint64
	spent      int
}

func (t *trial) settle(spans []redact.Span) {
	if t.spent > maxTrialBytes || t.harmless(spans) {
		return
	}
	if len(spans) > 1 {
		t.settle(spans[:len(spans)/2])
		t.settle(spans[len(spans)/2:])
		return
	}
	// The span is code, in which only a literal can be a secret.
	original := t.code[spans[0].Start:spans[0].End]
	spans[0].Replacement = quotedPart.ReplaceAllStringFunc(original, func(literal string) string {
		if literal[0] == '"' || literal[0] == '\'' {
			return literal[:1] + marker.Format("secret", t.redactor.Fingerprint(literal[1:]))
		}
		return "0"
	})
	if spans[0].Replacement != original && !t.harmless(spans) {
		spans[0].Replacement = original
	}
}

func (t *trial) harmless(spans []redact.Span) bool {
	t.spent += len(t.code)
	file, _ := parse.File(t.path, applySpans(t.code, spans))
	return file != nil && shapeOf(file) == t.shape
}

func applySpans(code string, spans []redact.Span) string {
	var out strings.Builder
	end := 0
	for _, span := range spans {
		out.WriteString(code[end:span.Start])
		out.WriteString(span.Replacement)
		end = span.End
	}
	return out.String() + code[end:]
}

// shapeOf digests a program, less its literals.
func shapeOf(file *ir.File) uint64 {
	var shape []byte
	for _, phase := range file.Phases {
		phase.Walk(func(n *ir.Node) bool {
			if shape = append(shape, byte(n.Op), byte(len(n.Kids))); !slices.Contains([]ir.Op{ir.String, ir.Number}, n.Op) {
				shape = append(shape, n.Text...)
			}
			return true
		})
	}
	h := fnv.New64a()
	_, _ = h.Write(shape) // a hash cannot fail
	return h.Sum64()
}
