package schema_test

import (
	"testing"

	"github.com/aidr/aidr/schema"
)

func TestOutdated(t *testing.T) {
	small, large, other := &schema.Model{Name: "small"}, &schema.Model{Name: "large"}, &schema.Model{Name: "other"}
	both := schema.Settings{Sifter: small, Inspector: large}
	judged := func(s schema.Settings, outcome schema.Outcome, failure string) *schema.Verdict {
		return &schema.Verdict{Verdict: outcome, Failure: failure, Digests: schema.Digests{Content: "same", Models: s.ModelsDigest()}}
	}
	for name, tt := range map[string]struct {
		verdict  *schema.Verdict
		content  string
		settings schema.Settings
		want     bool
	}{
		"never judged":           {nil, "same", schema.Settings{}, true},
		"nothing changed":        {judged(both, schema.Benign, ""), "same", both, false},
		"content changed":        {judged(both, schema.Benign, ""), "grown", both, true},
		"model added":            {judged(schema.Settings{}, schema.Benign, ""), "same", both, true},
		"model changed":          {judged(both, schema.Benign, ""), "same", schema.Settings{Sifter: small, Inspector: other}, true},
		"one model removed":      {judged(both, schema.Benign, ""), "same", schema.Settings{Inspector: large}, false},
		"all models removed":     {judged(both, schema.Benign, ""), "same", schema.Settings{}, false},
		"new rules wait":         {judged(both, schema.Benign, ""), "same", schema.Settings{Sifter: small, Inspector: large, Rules: "new"}, false},
		"model failed":           {judged(both, schema.Inconclusive, "down"), "same", both, true},
		"chain not investigated": {judged(both, schema.Malicious, "down"), "same", both, true},
	} {
		if got := tt.verdict.Outdated(tt.content, tt.settings); got != tt.want {
			t.Errorf("%s: Outdated = %v", name, got)
		}
	}
}

func TestWithRulings(t *testing.T) {
	chain, signal := schema.Finding{ID: "c", Kind: schema.Chain}, schema.Finding{ID: "s", Kind: schema.Signal}
	dismiss := func(ids ...string) schema.Ruling {
		return schema.Ruling{Decision: schema.Dismiss, Content: "old", Findings: ids}
	}
	confirm := schema.Ruling{Decision: schema.Confirm, Content: "old", Findings: []string{"c"}}
	for name, tt := range map[string]struct {
		outcome  schema.Outcome
		content  string
		findings []schema.Finding
		rulings  []schema.Ruling
		want     schema.Outcome
	}{
		"all dismissed":                 {schema.Malicious, "old", []schema.Finding{chain, signal}, []schema.Ruling{dismiss("c", "s")}, schema.Benign},
		"the rest still counts":         {schema.Malicious, "old", []schema.Finding{chain, signal}, []schema.Ruling{dismiss("c")}, schema.Suspicious},
		"holds as the session grows":    {schema.Malicious, "new", []schema.Finding{chain}, []schema.Ruling{dismiss("c")}, schema.Benign},
		"ends when evidence changes":    {schema.Malicious, "new", []schema.Finding{chain}, []schema.Ruling{dismiss("earlier")}, schema.Malicious},
		"a later ruling wins":           {schema.Malicious, "old", []schema.Finding{chain}, []schema.Ruling{dismiss("c"), confirm}, schema.Malicious},
		"never raises":                  {schema.Suspicious, "old", []schema.Finding{chain, signal}, []schema.Ruling{dismiss("s")}, schema.Suspicious},
		"a failure stays one":           {schema.Inconclusive, "new", []schema.Finding{signal}, []schema.Ruling{dismiss("s")}, schema.Inconclusive},
		"a verdict with no finding":     {schema.Inconclusive, "old", nil, []schema.Ruling{dismiss()}, schema.Benign},
		"but not after content changes": {schema.Inconclusive, "new", nil, []schema.Ruling{dismiss()}, schema.Inconclusive},
	} {
		v := schema.Verdict{Verdict: tt.outcome, Findings: tt.findings, Digests: schema.Digests{Content: tt.content}}
		if got := v.WithRulings(tt.rulings).Verdict; got != tt.want {
			t.Errorf("%s: %s, want %s", name, got, tt.want)
		}
		for _, f := range v.Findings {
			if f.Dismissed {
				t.Errorf("%s: the stored verdict was changed", name)
			}
		}
	}
}
