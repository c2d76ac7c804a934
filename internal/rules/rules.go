// Package rules gathers everything that a user adds to the built-in rules into one
// value, which is stored so that any worker judges with the same rules.
package rules

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/evidence"
	"github.com/aidr/aidr/schema"
)

// Format is the version of a stored Set.
const Format = 1

// PatternsFile is the file in the data folder that holds the learnt patterns.
const PatternsFile = "learnt-patterns.json"

// Set is the user's rules. The zero value leaves the built-in rules as they are.
type Set struct {
	// Format is the package's Format. Zero reads as 1.
	Format     int                          `json:"format"`
	Rules      []Rule                       `json:"rules,omitempty"`
	Allowances []schema.Allowance           `json:"allowances,omitempty"`
	Overrides  map[string]evidence.Override `json:"overrides,omitempty"`
	// Patterns are the learnt patterns of the source audit, which alone reads them.
	Patterns json.RawMessage `json:"patterns,omitempty"`
}

// Load reads the rules that cfg names.
func Load(cfg *config.Config) (Set, error) {
	own, err := ownRules(cfg)
	if err != nil {
		return Set{}, err
	}
	set := Set{Format: Format, Rules: own, Allowances: cfg.Rules.Allowances}
	for id, o := range cfg.Rules.Overrides {
		if set.Overrides == nil {
			set.Overrides = map[string]evidence.Override{}
		}
		set.Overrides[id] = evidence.Override(o)
	}
	path := filepath.Join(cfg.DataDir, PatternsFile)
	patterns, err := os.ReadFile(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return Set{}, fmt.Errorf("read the learnt patterns: %w", err)
	case !json.Valid(patterns):
		return Set{}, fmt.Errorf("%s is not JSON: delete it to go back to the built-in patterns", path)
	default:
		set.Patterns = patterns
	}
	return set.withFleet(cfg.DataDir)
}

// Options prepares s for the engine. The caller sets Now.
func (s Set) Options() (evidence.Options, error) { return s.options(compileAll) }

func (s Set) options(compile func([]Rule) ([]compiled, error)) (evidence.Options, error) {
	if s.Format > Format {
		return evidence.Options{}, fmt.Errorf("the rules are in format %d, and this aidr reads up to %d: upgrade aidr", s.Format, Format)
	}
	opts := evidence.Options{Allowances: s.Allowances, Overrides: s.Overrides}
	running := slices.DeleteFunc(slices.Clone(s.Rules), func(r Rule) bool { return s.Overrides[r.ID].Off })
	if len(running) == 0 {
		return opts, nil
	}
	all, err := compile(running)
	if err != nil {
		return evidence.Options{}, err
	}
	opts.Hook = hook(all)
	return opts, nil
}

func ownRules(cfg *config.Config) ([]Rule, error) {
	folder := filepath.Join(cfg.DataDir, Folder)
	if _, err := os.Stat(folder); errors.Is(err, fs.ErrNotExist) {
		return ReadFiles(cfg.Rules.Paths...)
	}
	return ReadFiles(append([]string{folder}, cfg.Rules.Paths...)...)
}
