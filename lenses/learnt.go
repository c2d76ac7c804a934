package lenses

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/aidr/aidr/internal/safefile"
	"github.com/aidr/aidr/internal/safetext"
)

const (
	learntFile = "learnt-guidance.json"
	// A few short lines leave planted text little room beside the real guidance.
	maxLearntLines = 5
	maxLearntWidth = 400
)

// Learnt is a line of guidance that Crucible drew from an attack that was missed.
// An attacker's text went into it, so it is served as an untrusted hint.
type Learnt struct {
	Technique string `json:"technique"`
	Text      string `json:"text"`
	// Origin names the generation and the attack that taught it.
	Origin  string  `json:"origin"`
	Fitness float64 `json:"fitness"`
}

type learntLines struct {
	Format int      `json:"format"`
	Lines  []Learnt `json:"lines"`
}

// ReadLearnt returns a data folder's learnt lines, which may be none.
func ReadLearnt(dataDir string) ([]Learnt, error) {
	path := filepath.Join(dataDir, learntFile)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("read learnt guidance: %w", err)
	}
	var file learntLines
	err = json.Unmarshal(data, &file)
	if file.Format > GuidanceFormat {
		return nil, fmt.Errorf("%s has format %d, from a newer aidr; upgrade this one", path, file.Format)
	}
	if err != nil {
		return nil, fmt.Errorf("%s is damaged: %w; delete it to go on without learnt guidance", path, err)
	}
	return file.Lines, nil
}

// WriteLearnt replaces a data folder's learnt lines.
func WriteLearnt(dataDir string, lines []Learnt) error {
	data, err := json.MarshalIndent(learntLines{Format: GuidanceFormat, Lines: lines}, "", "  ")
	if err != nil {
		return fmt.Errorf("encode learnt guidance: %w", err)
	}
	return safefile.Write(filepath.Join(dataDir, learntFile), data)
}

// hints returns a technique's fittest learnt lines, each made one short, visible line.
func (g Guidance) hints(technique string) []Learnt {
	var lines []Learnt
	for _, l := range g.Learnt {
		if l.Technique == technique {
			l.Text, l.Origin = safetext.Line(l.Text, maxLearntWidth), safetext.Line(l.Origin, maxLearntWidth/4)
			lines = append(lines, l)
		}
	}
	slices.SortStableFunc(lines, func(a, b Learnt) int { return cmp.Compare(b.Fitness, a.Fitness) })
	return lines[:min(len(lines), maxLearntLines)]
}
