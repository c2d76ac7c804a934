package redact_test

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/dredge"
	"github.com/aidr/aidr/internal/redact/marker"
	"github.com/aidr/aidr/internal/redact/secrettest"
	"github.com/aidr/aidr/schema"
)

// sample is every string value of one real transcript.
type sample struct {
	path  string
	texts []string
}

func samplesRoot(tb testing.TB) string {
	tb.Helper()
	const root = "../../../shared/data/transcripts/"
	if _, err := os.Stat(root); err != nil {
		tb.Skip("the sample transcripts are not next to the repository")
	}
	return root
}

func loadSamples(tb testing.TB) (samples []sample, size int64) {
	tb.Helper()
	root := samplesRoot(tb)
	err := filepath.WalkDir(root, func(path string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() || !strings.Contains(filepath.Ext(path), "json") {
			return err
		}
		data, err := os.ReadFile(path)
		s := sample{path: strings.TrimPrefix(path, root)}
		for dec := json.NewDecoder(bytes.NewReader(data)); ; {
			var doc any
			if dec.Decode(&doc) != nil {
				break
			}
			s.texts = appendStrings(s.texts, doc)
		}
		for _, text := range s.texts {
			size += int64(len(text))
		}
		samples = append(samples, s)
		return err
	})
	if err != nil {
		tb.Fatal(err)
	}
	return samples, size
}

func appendStrings(texts []string, v any) []string {
	switch v := v.(type) {
	case string:
		return append(texts, v)
	case []any:
		for _, e := range v {
			texts = appendStrings(texts, e)
		}
	case map[string]any:
		for _, e := range v {
			texts = appendStrings(texts, e)
		}
	}
	return texts
}

func thread(texts ...string) *schema.AgentEvent {
	ev := &schema.AgentEvent{Messages: make([]schema.Message, len(texts))}
	for i, text := range texts {
		ev.Messages[i].Content = text
	}
	return ev
}

// With -v this lists every marker put in the real samples, to be looked at.
func TestRealSamples(t *testing.T) {
	samples, size := loadSamples(t)
	r := newRedactor(t, config.Redaction{})
	distinct := map[string]bool{}
	for _, s := range samples {
		ev := thread(s.texts...)
		r.Event(ev)
		for i, m := range ev.Messages {
			for mk := range marker.All(m.Content) {
				if !distinct[mk.Fingerprint] {
					t.Logf("%s: %s after %q", filepath.Base(s.path), mk.Kind, m.Content[max(0, mk.Start-60):mk.Start])
				}
				distinct[mk.Fingerprint] = true
			}
			if again := r.Text(m.Content); again != m.Content {
				t.Errorf("%s: string %d changed when redacted again", s.path, i)
			}
		}
	}
	t.Logf("%d distinct secrets in %d bytes of %d files", len(distinct), size, len(samples))
	if want := 0; len(distinct) != want {
		t.Errorf("%d distinct secrets, want %d: look at each new one with -v", len(distinct), want)
	}
}

// BenchmarkEvent counts the bytes of messages and arguments, not of the files.
func BenchmarkEvent(b *testing.B) {
	events, err := dredge.Load(b.Context(), samplesRoot(b)+"claude-code/projects")
	if err != nil {
		b.Fatal(err)
	}
	var size int
	for _, ev := range events {
		ev.Messages = append(ev.Messages, schema.Message{})
		for _, m := range ev.Messages {
			size += len(m.Content)
			for _, c := range m.ToolCalls {
				size += len(c.Arguments)
			}
		}
	}
	for _, c := range [][2]string{{"clean", "hello"}, {"with-a-secret", "DB_PASSWORD=" + secrettest.New(1).Password()}} {
		b.Run(c[0], func(b *testing.B) {
			r := newRedactor(b, config.Redaction{})
			b.SetBytes(int64(size))
			b.ReportAllocs()
			for b.Loop() {
				for _, ev := range events {
					ev.Messages[len(ev.Messages)-1].Content = c[1]
					r.Event(ev)
				}
			}
		})
	}
}
