package index_test

import (
	"database/sql"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/aidr/aidr/internal/index"
	"github.com/aidr/aidr/internal/index/indextest"
)

func TestSQLiteContract(t *testing.T) {
	indextest.Contract(t, func(t *testing.T) *index.Index {
		dir := filepath.Join(t.TempDir(), "a #50% b")
		if err := os.Mkdir(dir, 0o700); err != nil {
			t.Fatal(err)
		}
		x, err := index.OpenSQLite(t.Context(), filepath.Join(dir, "index.db"))
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = x.Close() })
		return x
	})
}

func TestNewerFormatIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "index.db")
	db, err := sql.Open("sqlite", path)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	if _, err := db.Exec(`CREATE TABLE meta (name TEXT PRIMARY KEY, value BIGINT); INSERT INTO meta VALUES ('format', 999)`); err != nil {
		t.Fatal(err)
	}
	if _, err := index.OpenSQLite(t.Context(), path); err == nil || !strings.Contains(err.Error(), "upgrade aidr") {
		t.Errorf("got %v, want advice to upgrade", err)
	}
}
