package guard_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/aidr/aidr/internal/guard"
	"github.com/aidr/aidr/internal/guard/guardtest"
)

func TestOnlyTheOldOrNamedSessionIsDeleted(t *testing.T) {
	cfg := guardtest.Config(t, "")
	files := func(pattern string) []string {
		found, _ := filepath.Glob(filepath.Join(cfg.DataDir, "guard", pattern))
		return found
	}
	for _, id := range []string{"old", "named", "kept"} {
		a := join(t, cfg, guard.Options{Hook: true}, id)
		a.read(guardtest.Orders)
		a.Close()
	}
	kept, past := files("*/kept-*"), time.Now().Add(-cfg.Guard.Keep-time.Hour)
	for _, path := range slices.Concat(files("*/old-*"), files("state/kept-*")) {
		if err := os.Chtimes(path, past, past); err != nil {
			t.Fatal(err)
		}
	}
	g, err := guard.Open(cfg, guard.Options{})
	if err != nil {
		t.Fatal(err)
	}
	g.Tidy(t.Context())
	elsewhere := filepath.Join(t.TempDir(), filepath.Base(files("sessions/kept-*")[0]))
	for _, path := range []string{files("sessions/named-*")[0], elsewhere} {
		if err := guard.Forget(cfg, path); err != nil {
			t.Fatal(err)
		}
	}
	if got := slices.Concat(files("sessions/*"), files("state/*"), files("withheld/*")); !slices.Equal(got, kept) {
		t.Errorf("left:\n%s", strings.Join(got, "\n"))
	}
}
