package runlog_test

import (
	"errors"
	"strconv"
	"testing"
	"time"

	"github.com/aidr/aidr/internal/runlog"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/schema"
)

func TestListsTheNewestOnceEach(t *testing.T) {
	st, err := store.OpenDir(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	const runs = runlog.Kept + 2
	for i := range 2 * runs { // each is added twice, as by a retry
		if err := runlog.Crucible.Add(t.Context(), st, strconv.Itoa(i/2), time.Unix(int64(i), 0), schema.CrucibleResult{Tokens: i / 2}); err != nil {
			t.Fatal(err)
		}
	}
	if err := st.Write(t.Context(), "crucible-runs/damaged", "text"); err != nil {
		t.Fatal(err)
	}
	entries, err := runlog.Crucible.List(t.Context(), st)
	if !errors.Is(err, store.ErrUnreadable) || len(entries) != runlog.Kept {
		t.Fatalf("listed %d runs, with %v; want %d, and word of the damaged one", len(entries), err, runlog.Kept)
	}
	for i, e := range entries {
		if want := runs - 1 - i; e.ID != strconv.Itoa(want) || e.Result.Tokens != want {
			t.Fatalf("entry %d is %+v, want run %d", i, e, want)
		}
	}
}
