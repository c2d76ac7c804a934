package source

import (
	"encoding/json"
	"fmt"
	"slices"
)

// PatternFormat is the version of the Pattern format and of the features' meanings.
const PatternFormat = 1

// Fact is the shape of one thing that a tool does. Its features hold no name,
// address or text from the code, so they survive renaming and rewording.
type Fact struct {
	// Tool is empty for code that runs at start-up or belongs to no one tool.
	Tool string `json:"tool,omitempty"`
	File string `json:"file"`
	Line int    `json:"line"`
	// Features are sorted, and each reads "aspect:value", such as "sink:dns".
	Features []string `json:"features"`
}

// Pattern convicts any server that has one Fact with all of its features.
type Pattern struct {
	// Format is PatternFormat. Zero reads as 1.
	Format    int      `json:"format"`
	ID        string   `json:"id"`
	Features  []string `json:"features"`
	Technique string   `json:"technique"`
	// Origin says where the pattern came from, such as a Crucible run.
	Origin string `json:"origin"`
}

// Matches reports whether fact has every feature of p.
func (p Pattern) Matches(fact Fact) bool {
	lacks := func(feature string) bool { return !slices.Contains(fact.Features, feature) }
	return len(p.Features) > 0 && !slices.ContainsFunc(p.Features, lacks)
}

// ParsePatterns reads a JSON array of patterns. No data means none.
func ParsePatterns(data json.RawMessage) ([]Pattern, error) {
	if len(data) == 0 {
		return nil, nil
	}
	var patterns []Pattern
	if err := json.Unmarshal(data, &patterns); err != nil {
		return nil, fmt.Errorf("read the source patterns: %w", err)
	}
	for _, p := range patterns {
		if p.Format > PatternFormat {
			return nil, fmt.Errorf("source pattern %q has format %d, and this aidr reads up to %d; upgrade aidr", p.ID, p.Format, PatternFormat)
		}
		if p.ID == "" || len(p.Features) == 0 {
			return nil, fmt.Errorf("source pattern %q needs an id and at least one feature", p.ID)
		}
	}
	return patterns, nil
}
