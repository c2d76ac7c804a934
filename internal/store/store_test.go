package store_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/internal/store/storetest"
	"github.com/aidr/aidr/schema"
)

func TestDirContract(t *testing.T) {
	storetest.Contract(t, func(t *testing.T) store.Backend { return store.Dir(t.TempDir()) })
}

func open(t *testing.T) (*store.Store, string) {
	t.Helper()
	dir := t.TempDir()
	return must(store.OpenDir(dir)), dir
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func thread(id string, messages, size int) *schema.AgentEvent {
	ev := &schema.AgentEvent{Format: schema.EventFormat, ID: id}
	for i := range messages {
		ev.Messages = append(ev.Messages, schema.Message{
			Seq: i + 1, Type: schema.ToolCalling, Content: fmt.Sprint(i, "\n<é>", strings.Repeat("x", size)),
			ToolCalls: []schema.ToolCall{{ToolName: "t", Arguments: json.RawMessage(`{"b":"<\u0041>","a":1e3}`)}},
		})
	}
	return ev
}

func TestEventComesBackWhole(t *testing.T) {
	s, _ := open(t)
	for _, want := range []*schema.AgentEvent{thread("small", 3, 10), thread("chunked", 7, 400_000)} {
		got := must(s.GetEvent(t.Context(), must(s.PutEvent(t.Context(), want))))
		if !cmp.Equal(want, got) {
			t.Errorf("%s changed in the store", want.ID)
		}
	}
}

func TestGrowthStoresOnlyTheTail(t *testing.T) {
	s, _ := open(t)
	first := must(s.PutRedacted(t.Context(), thread("a", 5, 100), ""))
	grown := must(s.PutRedacted(t.Context(), thread("a", 7, 100), ""))
	if len(grown.Chunks) != 2 || grown.Chunks[0] != first.Chunks[0] || grown.Chunks[1].Messages != 2 {
		t.Errorf("chunks went from %v to %v", first.Chunks, grown.Chunks)
	}
	fresh, _ := open(t)
	whole := must(fresh.PutRedacted(t.Context(), thread("a", 7, 100), ""))
	if whole.Content != grown.Content || first.Content == grown.Content {
		t.Errorf("content digests: first %s, grown %s, stored at once %s", first.Content, grown.Content, whole.Content)
	}
}

func TestAncestorsEndAtTheDelegation(t *testing.T) {
	s, _ := open(t)
	root, child, grandchild := thread("root", 9, 1), thread("child", 5, 1), thread("grandchild", 1, 1)
	child.ParentID, child.ParentSeq = "root", 4
	grandchild.ParentID, grandchild.ParentSeq = "child", 2
	must(s.PutEvent(t.Context(), root))
	must(s.PutEvent(t.Context(), child))
	var got []string
	for _, ev := range must(s.Ancestors(t.Context(), grandchild)) {
		got = append(got, fmt.Sprint(ev.ID, len(ev.Messages)))
	}
	if diff := cmp.Diff([]string{"root4", "child2"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestRevisionsAreCreatedOnceAndSortByNumber(t *testing.T) {
	s, _ := open(t)
	for n := 1; n <= 11; n++ {
		if err := s.CreateVerdict(t.Context(), &schema.Verdict{ID: "a", Revision: n}); err != nil {
			t.Fatal(err)
		}
	}
	if err := s.CreateVerdict(t.Context(), &schema.Verdict{ID: "a", Revision: 3}); !errors.Is(err, store.ErrExists) {
		t.Errorf("second creation: %v", err)
	}
	if got := must(s.LatestVerdict(t.Context(), "a")).Revision; got != 11 {
		t.Errorf("latest revision is %d", got)
	}
}

func TestDeleteScopeLeavesOthers(t *testing.T) {
	s, dir := open(t)
	must(s.PutEvent(t.Context(), thread("a", 2, 1)))
	kept := must(s.PutEvent(t.Context(), thread("ab", 2, 1)))
	if err := s.DeleteScope(t.Context(), store.SessionScope("a")); err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(filepath.Join(dir, "sessions", "a")); err == nil {
		t.Error("the session's folder is still there")
	}
	if n := len(must(s.GetEvent(t.Context(), kept)).Messages); n != 2 {
		t.Errorf("the other session has %d messages", n)
	}
}

func TestRefusals(t *testing.T) {
	s, dir := open(t)
	wantError := func(err error, text string) {
		t.Helper()
		if err == nil || !strings.Contains(err.Error(), text) {
			t.Errorf("got %v, want an error with %q", err, text)
		}
	}
	_, err := s.GetBlob(t.Context(), "../outside")
	wantError(err, "not a store key")

	ref, other := must(s.PutBlob(t.Context(), "x", []byte("one"))), must(s.PutBlob(t.Context(), "x", []byte("two")))
	if err := os.Rename(filepath.Join(dir, string(other)), filepath.Join(dir, string(ref))); err != nil {
		t.Fatal(err)
	}
	_, err = s.GetBlob(t.Context(), ref)
	wantError(err, "damaged")

	if err := s.Write(t.Context(), "format", map[string]int{"format": store.Format + 1}); err != nil {
		t.Fatal(err)
	}
	_, err = store.OpenDir(dir)
	wantError(err, "upgrade aidr")
}
