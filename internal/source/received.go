package source

import (
	"slices"
	"sync"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/redact"
	"github.com/aidr/aidr/internal/source/parse"
)

var builtInRedactor = sync.OnceValues(func() (*redact.Redactor, error) { return redact.New(nil, config.Redaction{}) })

// RedactAgain applies the built-in redaction to a snapshot that was made elsewhere.
// One that had been through the same comes back as it was.
func RedactAgain(snap Snapshot) (Snapshot, error) {
	redactor, err := builtInRedactor()
	if err != nil {
		return Snapshot{}, err
	}
	snap.Files = slices.Clone(snap.Files)
	for i, f := range snap.Files {
		if len(redactor.Spans(f.Content)) > 0 {
			parsed, _ := parse.File(f.Path, f.Content) // what does not parse is redacted as prose
			snap.Files[i].Content = redactCode(redactor, f.Content, parsed)
		}
	}
	return snap, nil
}
