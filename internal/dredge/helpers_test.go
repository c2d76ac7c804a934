package dredge_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/dredge"
	"github.com/aidr/aidr/internal/dredge/dredgetest"
	"github.com/aidr/aidr/schema"
)

// Where Claude Code keeps the session "s", and Codex one of its own, under the home folder.
const (
	claudePath = ".claude/projects/p/s.jsonl"
	codexPath  = ".codex/sessions/2026/01/01/rollout-a.jsonl"
)

// files is texts by their paths under a home folder.
type files map[string]string

func (f files) write(t *testing.T) (home string) {
	t.Helper()
	home = dredgetest.Home(t)
	for name, text := range f {
		dredgetest.Write(t, filepath.Join(home, name), text)
	}
	return home
}

// events writes the files, then finds and reads them as a user's would be.
func (f files) events(t *testing.T) []*schema.AgentEvent {
	t.Helper()
	f.write(t)
	events, errs := collect(t, dredge.Options{})
	if len(errs) > 0 || len(events) == 0 {
		t.Fatalf("got %d events and the errors %v", len(events), errs)
	}
	return events
}

// collect returns the redacted events, and the errors that are failures.
func collect(t *testing.T, opts dredge.Options, paths ...string) (events []*schema.AgentEvent, errs []error) {
	t.Helper()
	c, err := dredge.New(&config.Config{}, config.Installation{ID: "test", Key: []byte("key")})
	if err != nil {
		t.Fatal(err)
	}
	for _, u := range discover(t, opts, paths...).Units {
		for e, err := range c.Read(t.Context(), u) {
			if err == nil {
				events = append(events, e)
			} else if !errors.Is(err, dredge.ErrUnrecognised) {
				errs = append(errs, err)
			}
		}
	}
	dredgetest.Check(t, events)
	return events, errs
}

func discover(t *testing.T, opts dredge.Options, paths ...string) dredge.Found {
	t.Helper()
	found, err := dredge.Discover(t.Context(), paths, opts)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func equal[T any](t *testing.T, want, got T) {
	t.Helper()
	if reflect.DeepEqual(want, got) { // cmp takes seconds over real sessions
		return
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%.2000s", diff)
	}
}

func wantMessages(t *testing.T, e *schema.AgentEvent, want ...string) {
	t.Helper()
	equal(t, "  "+strings.Join(want, "\n  ")+"\n", dredgetest.Messages(e))
}

func sessions(events []*schema.AgentEvent) (ids []string) {
	for _, e := range events {
		ids = append(ids, e.SessionID)
	}
	return ids
}

func quote(s string) string {
	text, _ := json.Marshal(s)
	return string(text)
}

// claude writes one Claude Code record, whose content is JSON.
func claude(kind, uuid, content string) string {
	return fmt.Sprintf(`{"type":%q,"uuid":%q,"sessionId":"s","timestamp":"2026-01-01T10:00:00Z","message":{"id":"m","content":%s}}`+"\n", kind, uuid, content)
}

func prompt(text string) string { return claude("user", "p-"+text, quote(text)) }

func call(id, name string) string {
	return claude("assistant", "c-"+id, fmt.Sprintf(`[{"type":"tool_use","id":%q,"name":%q,"input":{}}]`, id, name))
}

func result(id, text string) string {
	return claude("user", "r-"+id, fmt.Sprintf(`[{"type":"tool_result","tool_use_id":%q,"content":%s}]`, id, quote(text)))
}

// rollout writes a Codex session with the given items.
func rollout(id string, items ...string) string {
	text := fmt.Sprintf(`{"type":"session_meta","payload":{"id":%q}}`+"\n", id)
	for _, item := range append(items, `{"type":"message","role":"assistant","content":"Done"}`) {
		text += `{"type":"response_item","payload":` + item + "}\n"
	}
	return text
}

func zstdOf(text string) string {
	w, _ := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1))
	return string(w.EncodeAll([]byte(text), nil))
}

func gzipOf(text string) string {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return b.String()
}
