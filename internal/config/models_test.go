package config_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/schema"
)

func loadModels(t *testing.T, yaml string) (*config.Config, error) {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, config.FileName), []byte(yaml), 0o600); err != nil {
		t.Fatal(err)
	}
	return config.Load(dir, "")
}

func TestModelsBecomeSettings(t *testing.T) {
	t.Setenv("INSPECTOR_KEY", "from-env")
	cfg, err := loadModels(t, `
models:
  sifter: {url: "http://localhost:8000", enabled: false}
  inspector: {url: "https://LLM.example.com/v1/chat/completions", key_env: INSPECTOR_KEY}
  allow_public: [llm.example.com]
lenses: {policy: false}`)
	if err != nil {
		t.Fatal(err)
	}
	var got schema.Settings
	cfg.Models.Apply(&got)
	cfg.Lenses.Apply(&got)
	want := schema.Settings{
		Inspector: &schema.Model{
			URL: "https://LLM.example.com/v1", Name: "Qwen/Qwen3-30B-A3B-Instruct-2507", AllowPublic: true,
			MaxTokens: 10_000, Timeout: 5 * time.Minute,
		},
		Off: schema.Switches{PolicyLens: true}, TokenBudget: 1_000_000, MaxTurns: 8,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if key := cfg.Models.KeyFor(*got.Inspector); key != "from-env" {
		t.Errorf("key = %q", key)
	}
	if err := cfg.Models.UseOne("http://localhost:9000", "other"); err != nil {
		t.Fatal(err)
	}
	cfg.Models.Apply(&got)
	if key := cfg.Models.KeyFor(*got.Inspector); key != "" || got.Inspector.AllowPublic || got.Sifter != nil {
		t.Errorf("another address got key %q and settings %+v", key, got)
	}
}

func TestModelMistakes(t *testing.T) {
	for yaml, want := range map[string]string{
		`{sifter: {url: "localhost:8000"}}`:                "models.sifter: url: not an http",
		`{sifter: {url: "http://localhost/v1?key=1"}}`:     "no password or query",
		`{inspector: {name: big}}`:                         "no url",
		`{sifter: {url: "http://localhost", context: 32}}`: "in tokens",
		`{allow_public: ["https://llm.example.com"]}`:      "not a host name",
		`{token_budget: -1}`:                               "negative",
	} {
		if _, err := loadModels(t, "models: "+yaml); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", yaml, err, want)
		}
	}
}
