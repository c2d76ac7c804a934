// Package learnt keeps the versions of what Crucible has taught the detector. The
// store holds them, so a fleet shares them; Install copies those in force to the
// data folder, where the rules and the lenses are loaded from.
package learnt

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/aidr/aidr/internal/rules"
	"github.com/aidr/aidr/internal/safefile"
	"github.com/aidr/aidr/internal/source"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/lenses"
)

const (
	format = 1
	key    = "crucible/guidance"
)

// Status is whether a version is in force.
type Status string

// The statuses.
const (
	Promoted   Status = "promoted"
	Pending    Status = "pending" // it waits for approval
	RolledBack Status = "rolled back"
)

// Version is what one run added.
type Version struct {
	Number   int              `json:"version"`
	Status   Status           `json:"status"`
	Run      string           `json:"run"`
	At       time.Time        `json:"at"`
	Patterns []source.Pattern `json:"patterns"`
	Lines    []lenses.Learnt  `json:"guidance"`
}

// History is every version, oldest first.
type History struct {
	Format   int       `json:"format"`
	Versions []Version `json:"versions"`
}

// Load returns the history, which may be empty.
func Load(ctx context.Context, st *store.Store) (History, error) {
	var h History
	if err := st.Read(ctx, key, &h); err != nil && !errors.Is(err, store.ErrNotFound) {
		return h, fmt.Errorf("read the learnt guidance: %w", err)
	}
	if h.Format > format {
		return h, fmt.Errorf("the learnt guidance has format %d, from a newer aidr; upgrade this one", h.Format)
	}
	return h, nil
}

// Add numbers v and keeps it. A run adds one version, however often it asks.
func Add(ctx context.Context, st *store.Store, v Version) (number int, err error) {
	h, err := Load(ctx, st)
	if err != nil {
		return 0, err
	}
	if i := slices.IndexFunc(h.Versions, func(old Version) bool { return old.Run == v.Run }); i >= 0 {
		return h.Versions[i].Number, nil
	}
	v.Number = len(h.Versions) + 1
	return v.Number, st.Write(ctx, key, History{format, append(h.Versions, v)})
}

// Move gives a version a new status. Number 0 means the latest whose status is from.
func Move(ctx context.Context, st *store.Store, number int, from, to Status) (Version, error) {
	h, err := Load(ctx, st)
	if err != nil {
		return Version{}, err
	}
	for i, v := range slices.Backward(h.Versions) {
		switch {
		case v.Number != number && (number != 0 || v.Status != from):
		case v.Status == to:
			return v, fmt.Errorf("version %d is already %s", number, to)
		default:
			h.Versions[i].Status = to
			return h.Versions[i], st.Write(ctx, key, h)
		}
	}
	if number == 0 {
		return Version{}, fmt.Errorf("no version is %s; see 'aidr crucible status'", from)
	}
	return Version{}, fmt.Errorf("there is no version %d; see 'aidr crucible status'", number)
}

// With returns the patterns and guidance lines of the versions that have a status.
func (h History) With(status Status) (patterns []source.Pattern, lines []lenses.Learnt) {
	for _, v := range h.Versions {
		if v.Status != status {
			continue
		}
		lines = append(lines, v.Lines...)
		for _, p := range v.Patterns {
			if !slices.ContainsFunc(patterns, func(old source.Pattern) bool { return old.ID == p.ID }) {
				patterns = append(patterns, p)
			}
		}
	}
	return patterns, lines
}

// Install makes a data folder follow the store. With nothing in force, the rules
// are again exactly what they were before any run.
func Install(ctx context.Context, st *store.Store, dataDir string) error {
	h, err := Load(ctx, st)
	if err != nil || len(h.Versions) == 0 {
		return err
	}
	patterns, lines := h.With(Promoted)
	if old, err := lenses.ReadLearnt(dataDir); err != nil || !slices.Equal(old, lines) {
		if err := lenses.WriteLearnt(dataDir, lines); err != nil {
			return err
		}
	}
	path := filepath.Join(dataDir, rules.PatternsFile)
	if len(patterns) == 0 {
		return os.RemoveAll(path)
	}
	data, err := json.MarshalIndent(patterns, "", "  ")
	if old, _ := os.ReadFile(path); err != nil || bytes.Equal(old, data) { //nolint:gosec // in the data folder; an unreadable one is replaced
		return err
	}
	return safefile.Write(path, data)
}
