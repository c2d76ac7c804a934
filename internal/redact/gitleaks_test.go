package redact

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/pelletier/go-toml/v2"
	gitleaks "github.com/zricethezav/gitleaks/v8/config"

	"github.com/aidr/aidr/internal/redact/keyword"
	"github.com/aidr/aidr/internal/redact/marker"
)

func TestGitleaksRulesAreReadAsTOMLReadsThem(t *testing.T) {
	var file struct {
		Rules []struct {
			ID, Regex, Path string
			Entropy         float64
			SecretGroup     int
			Keywords        []string
			Allowlists      []struct{ Regexes []string }
		}
	}
	if err := toml.Unmarshal([]byte(gitleaks.DefaultConfig), &file); err != nil {
		t.Fatal(err)
	}
	var want []format
	for _, r := range file.Rules {
		f := format{kind: r.ID, regex: r.Regex, group: r.SecretGroup, keywords: r.Keywords, entropy: r.Entropy, needsPath: r.Path != ""}
		for _, list := range r.Allowlists {
			f.except = append(f.except, list.Regexes...)
		}
		want = append(want, f)
	}
	if diff := cmp.Diff(want, parseGitleaks(gitleaks.DefaultConfig), cmp.AllowUnexported(format{})); diff != "" {
		t.Error(diff)
	}
}

// Rules compile lazily, so a bad one would otherwise show only when a user's text met it.
func TestEveryFormatIsUsable(t *testing.T) {
	t.Logf("%d formats, %d of them our own", len(formats()), len(ownFormats))
	for _, f := range formats() {
		(&matcher{format: f}).compile()
		if _, ok := marker.At(marker.Format(f.kind, strings.Repeat("0", marker.FingerprintLen)), 0); !ok || len(f.keywords) == 0 {
			t.Errorf("%s: the kind does not fit a marker, or it has no keyword", f.kind)
		}
		for _, word := range f.keywords {
			if len(word) < keyword.MinLen || word != strings.ToLower(word) {
				t.Errorf("%s: keyword %q needs an entry in betterKeywords", f.kind, word)
			}
		}
	}
}

// BenchmarkStart is what each run of the guard's hook pays before its first text.
func BenchmarkStart(b *testing.B) {
	for b.Loop() {
		newTriggerSet()
	}
}
