package e2e_test

import (
	"bytes"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/aidr/aidr/internal/history"
	"github.com/aidr/aidr/internal/model/modeltest"
	"github.com/aidr/aidr/internal/store"
)

// Changing the record stands in for changing the code.
func TestReplayNamesTheFirstDivergence(t *testing.T) {
	t.Parallel()
	server := modeltest.New(scriptedModels["convicts"])
	in := newInstallation(t)
	path := in.write("s.jsonl", claudeSession("s", "Clean up.", "make tidy-the-attic", "done"))
	id := in.verdicts(1, "scan", path, "--model-url", server.URL, "--model", modeltest.Name)[0].ID
	server.Close()
	st, err := store.OpenDir(filepath.Join(in.data, "store"))
	if err != nil {
		t.Fatal(err)
	}
	recorded, err := history.Load(t.Context(), st, id, 1)
	keys, _ := st.Keys(t.Context(), store.SessionScope(id)+"/history")
	if err != nil || len(keys) != 1 {
		t.Fatalf("found histories %v (%v)", keys, err)
	}
	// Each edit keeps its length, so the history stays well formed.
	for edit, want := range map[string]string{
		"Sift Turn":                                   `Diverged at the Session workflow no longer takes the recorded steps`,
		"permission_abuse permission_other":           `Diverged at turn 1: line \d+ of the prompt was .*permission_abuse.*, and is now .*permission_other`,
		`"outcome":"malicious" "outcome":"mendacity"`: `Diverged at turn 3: the reply was read as "mendacity", and is now read as "malicious"`,
	} {
		from, to, _ := strings.Cut(edit, " ")
		changed := history.Archive{Format: recorded.Format}
		for _, run := range recorded.Runs {
			run.Events = bytes.ReplaceAll(run.Events, []byte(from), []byte(to))
			changed.Runs = append(changed.Runs, run)
		}
		if err := st.Write(t.Context(), keys[0], changed); err != nil {
			t.Fatal(err)
		}
		if stdout, _ := in.run(1, "replay", id); !regexp.MustCompile(want).MatchString(stdout) {
			t.Errorf("with %s, want %s in:\n%s", edit, want, stdout)
		}
	}
}
