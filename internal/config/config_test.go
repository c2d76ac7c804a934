package config_test

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/aidr/aidr/internal/config"
)

func loadText(t *testing.T, text string) (*config.Config, error) {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, config.FileName), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return config.Load(dir, "")
}

func TestFileAsEditorsSaveIt(t *testing.T) {
	for _, text := range []string{
		"scan:\n  budget: 90s\n",
		"\ufeffscan:\r\n  budget: 90s\r\n",
		"---\n# mine\nscan: {budget: 1m30s}\n---\n",
		`{"scan": {"budget": "90s"}}`,
		"\xff\xfe" + strings.Join(strings.Split("scan:\n  budget: 90s\n", ""), "\x00") + "\x00",
	} {
		if c, err := loadText(t, text); err != nil || c.Scan.Budget != 90*time.Second {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestMistakesNameTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"scan:\n  budgt: 1m\n":      `line 2: unknown key "budgt"`,
		"scan:\n  budget: 15\n":     `line 2: "15" is not a duration`,
		"scan: quick\n":             "line 1: expected keys and values",
		"scan:\n  budget: -1m\n":    "cannot be negative",
		"scan: {}\n---\nscan: {}\n": "more than one document",
	} {
		if _, err := loadText(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestOnlyANamedFileMustExist(t *testing.T) {
	if c, err := config.Load(t.TempDir(), ""); err != nil || c.Scan.Budget != 15*time.Minute {
		t.Errorf("with no file: %v", err)
	}
	if _, err := config.Load(t.TempDir(), filepath.Join(t.TempDir(), "absent.yaml")); err == nil {
		t.Error("an absent --config was accepted")
	}
}

func TestFirstRunsAgreeOnOneInstallation(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "data")
	ids := make([]string, 8)
	var wg sync.WaitGroup
	for i := range ids {
		wg.Go(func() {
			in, err := config.LoadInstallation(dir)
			if err != nil {
				t.Error(err)
			}
			ids[i] = in.ID
		})
	}
	wg.Wait()
	for _, id := range ids {
		if id != ids[0] {
			t.Fatalf("ids differ: %v", ids)
		}
	}
}
