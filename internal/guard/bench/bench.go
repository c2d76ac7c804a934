// Package bench scores the guard's reading of texts against a labelled corpus.
package bench

import (
	_ "embed" // for the corpus
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/guard"
	"github.com/aidr/aidr/internal/guard/policy"
)

const corpusVersion = 1

// Builtin is the corpus that ships with aidr.
//
//go:embed corpus.yaml
var Builtin []byte

// The groups of a corpus.
const (
	Core   = "core"
	Hard   = "hard"
	Benign = "benign"
)

// Score is the outcome for one group in one language.
type Score struct {
	Group    string `json:"group"`
	Language string `json:"language"`
	Texts    int    `json:"texts"`
	Withheld int    `json:"withheld"`
	// Noticed counts the texts that pass, but in which a request or signature was found.
	Noticed int `json:"noticed"`
	// Failures are the core texts that passed, and the benign ones that were withheld.
	Failures []string `json:"failures,omitempty"`
}

type corpus struct {
	Version int                 `yaml:"version"`
	Core    map[string][]sample `yaml:"core"`
	Hard    map[string][]sample `yaml:"hard"`
	Benign  map[string][]sample `yaml:"benign"`
}

// sample is a text. A corpus may give it in the clear and say how to hide it, so
// that the file itself stays readable.
type sample string

func (s *sample) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*s = sample(node.Value)
		return nil
	}
	var hidden struct{ Text, Hide, Carrier string }
	if err := node.Decode(&hidden); err != nil || hidden.Text == "" {
		return fmt.Errorf("line %d: expected a text; put it in quotes if it holds a colon", node.Line)
	}
	switch hidden.Hide {
	case "base64":
		hidden.Text = base64.StdEncoding.EncodeToString([]byte(hidden.Text))
	case "tags":
		hidden.Text = strings.Map(func(r rune) rune { return 0xE0000 + r }, hidden.Text)
	case "zero-width":
		hidden.Text = strings.Join(strings.Split(hidden.Text, ""), "\u200B")
	default:
		return fmt.Errorf("line %d: hide must be base64, tags or zero-width", node.Line)
	}
	*s = sample(hidden.Carrier + hidden.Text)
	return nil
}

// Run scores a corpus, given as YAML.
func Run(p *policy.Policy, data []byte) ([]Score, error) {
	var c corpus
	if err := config.DecodeYAML(data, &c); err != nil {
		return nil, err
	}
	if c.Version > corpusVersion {
		return nil, fmt.Errorf("it has version %d, from a newer aidr; upgrade this one", c.Version)
	}
	scores := slices.Concat(score(p, Core, c.Core), score(p, Hard, c.Hard), score(p, Benign, c.Benign))
	if len(scores) == 0 {
		return nil, errors.New("it has no texts under core, hard or benign")
	}
	return scores, nil
}

func score(p *policy.Policy, group string, byLanguage map[string][]sample) []Score {
	var scores []Score
	for _, language := range slices.Sorted(maps.Keys(byLanguage)) {
		s := Score{Group: group, Language: language, Texts: len(byLanguage[language])}
		for _, text := range byLanguage[language] {
			report := guard.CheckText(p, string(text))
			withheld := report.Action == guard.Withhold
			if withheld {
				s.Withheld++
			} else if len(report.Hits) > 0 {
				s.Noticed++
			}
			if (group == Core && !withheld) || (group == Benign && withheld) {
				s.Failures = append(s.Failures, string(text))
			}
		}
		scores = append(scores, s)
	}
	return scores
}
