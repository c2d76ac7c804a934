// Package settings turns the config into the Settings that travel with a workflow.
package settings

import (
	"context"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/detect"
	"github.com/aidr/aidr/internal/evidence"
	"github.com/aidr/aidr/internal/learnt"
	"github.com/aidr/aidr/internal/rules"
	"github.com/aidr/aidr/internal/source"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/lenses"
	"github.com/aidr/aidr/schema"
)

const scope = "settings"

// Load reads the rules and guidance that cfg names, and puts them in the store,
// where any worker finds them.
func Load(ctx context.Context, cfg *config.Config, st *store.Store) (schema.Settings, error) {
	s := schema.Settings{SignalWindow: cfg.Scan.SignalWindow}
	cfg.Models.Apply(&s)
	cfg.Lenses.Apply(&s)
	if err := learnt.Install(ctx, st, cfg.DataDir); err != nil {
		return s, err
	}
	set, err := rules.Load(cfg)
	if err == nil {
		_, err = set.Options() // a worker could not say which file holds a mistake
	}
	if err != nil {
		return s, err
	}
	if s.Rules, err = st.PutJSON(ctx, scope, set); err != nil {
		return s, err
	}
	guidance, err := lenses.LoadGuidance(cfg)
	if err != nil {
		return s, err
	}
	s.Guidance, err = st.PutJSON(ctx, scope, guidance)
	return s, err
}

// RulesDigest names the built-in rules and those of s together.
func RulesDigest(s schema.Settings) string {
	return schema.Digest(evidence.Version, source.Version, s.Rules.Digest())[:16]
}

// Digests are what a verdict made now with s would record.
func Digests(s schema.Settings) schema.Digests {
	return schema.Digests{Rules: RulesDigest(s), Prompts: detect.PromptsDigest, Guidance: s.Guidance.Digest(), Models: s.ModelsDigest()}
}
