package dredgetest

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
	"unicode/utf8"

	"github.com/aidr/aidr/internal/dredge"
	"github.com/aidr/aidr/internal/dredge/agentevent"
	"github.com/aidr/aidr/internal/dredge/jsonv"
	"github.com/aidr/aidr/internal/dredge/transcript"
	"github.com/aidr/aidr/schema"
)

// Fuzz makes a format parse anything, starting from the files of testdata/*.txtar, and Checks the result.
func Fuzz(f *testing.F, format transcript.Format) {
	for _, archive := range archives(f) {
		for _, file := range archive.Files {
			f.Add(file.Data)
		}
	}
	format.Match = func(jsonv.Value) bool { return true }
	f.Fuzz(func(t *testing.T, data []byte) {
		read := func() []*schema.AgentEvent {
			threads, _ := transcript.Read(t.Context(), "/fuzz.jsonl", bytes.NewReader(data), []transcript.Format{format}, transcript.Env{})
			transcript.Unfork(threads)
			return transcript.Link("", threads)
		}
		events := read()
		Check(t, events)
		if first, second := Outline(events), Outline(read()); first != second {
			t.Errorf("two reads differ:\n%s\n%s", first, second)
		}
	})
}

// FuzzDatabase fills a database with statements that take two fuzzed rows as ?1 and ?2, and Checks what is read.
func FuzzDatabase(f *testing.F, statements, first, second string) {
	f.Add([]byte(first), []byte(second))
	f.Fuzz(func(t *testing.T, first, second []byte) {
		path := filepath.Join(t.TempDir(), "fuzz.db")
		if err := Database(t, path, statements, first, second).Close(); err != nil {
			t.Fatal(err)
		}
		events, err := dredge.Load(t.Context(), path)
		if err != nil {
			t.Fatalf("a bad row must be a gap, got %v", err)
		}
		Check(t, events)
	})
}

var member = regexp.MustCompile(`": ?("(?:[^"\\]|\\.)*"|[0-9]+|true|false|null)`)

// retype gives each member of a file other types in turn, as a new version of an
// agent might. Random changes to bytes seldom get this far.
func retype(t *testing.T, data []byte) {
	for _, at := range member.FindAllSubmatchIndex(data, -1) {
		for _, other := range []string{`null`, `""`, `-1`, `[{}]`, `{"type":[]}`} {
			changed := slices.Concat(data[:at[2]], []byte(other), data[at[3]:])
			events, _ := dredge.Parse(t.Context(), "/changed", bytes.NewReader(changed))
			if Check(t, events); t.Failed() {
				t.Fatalf("in %s", changed)
			}
		}
	}
}

// Check fails unless events keep the promises that every format makes.
func Check(t *testing.T, events []*schema.AgentEvent) {
	t.Helper()
	children := map[string]bool{} // ids that have been named as a parent
	for _, e := range events {
		if children[e.ID] || e.ParentID == e.ID {
			t.Errorf("%s comes after its child", e.SessionID)
		}
		children[e.ParentID] = true
		if line := agentevent.Append(nil, e); !json.Valid(line) || !utf8.Valid(line) || bytes.Count(line, []byte{'\n'}) != 1 {
			t.Errorf("not one line of valid JSON: %s", line)
		}
		checkMessages(t, e)
	}
}

func checkMessages(t *testing.T, e *schema.AgentEvent) {
	t.Helper()
	ids := map[string]bool{}
	for i, m := range e.Messages {
		if m.Seq != i+1 || m.Role == "" || !utf8.ValidString(m.Content) {
			t.Errorf("message %d is malformed: %+v", i+1, m)
		}
		for _, c := range m.ToolCalls {
			if c.CallID == "" || ids[c.CallID] || c.Status == "" {
				t.Errorf("call lacks a status or an id of its own: %+v", c)
			}
			ids[c.CallID] = true
			if r := e.Message(c.ResultSeq); c.ResultSeq != 0 && (r == nil || r.Type != schema.ToolResult || r.CallID != c.CallID || r.Seq <= m.Seq) {
				t.Errorf("call %+v is tied to %+v", c, r)
			}
		}
	}
}
