package source

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/aidr/aidr/internal/store"
)

// Limits that keep a diff readable when a bundle is rebuilt.
const (
	maxDiffLines = 400
	maxDiffWidth = 240
)

// Change is how a server's code differs from what was last audited.
type Change struct {
	// From is the earlier digest, and Since when it was last seen.
	From  string    `json:"from"`
	Since time.Time `json:"since"`
	// Diff is a unified diff of the redacted files, cut short if it is long.
	Diff string `json:"diff"`
}

// sighting is the code that an installation of a server was last seen with.
type sighting struct {
	Format int       `json:"format"`
	Digest string    `json:"digest"`
	At     time.Time `json:"at"`
}

// Track records the code that a server has now. It returns nil if that is new to aidr, or as it was.
func Track(ctx context.Context, st *store.Store, server Found, now time.Time) (*Change, error) {
	key := sightingKey(server)
	var last sighting
	if err := st.Read(ctx, key, &last); err != nil && !errors.Is(err, store.ErrNotFound) {
		return nil, err
	}
	if err := checkFormat("the record of server "+server.Name, last.Format); err != nil {
		return nil, err
	}
	var change *Change
	if last.Digest != "" && last.Digest != server.Digest {
		before, err := Load(ctx, st, last.Digest)
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return nil, err
		}
		after, err := Load(ctx, st, server.Digest)
		if err != nil {
			return nil, err
		}
		change = &Change{From: last.Digest, Since: last.At, Diff: Diff(before, after)}
	}
	return change, st.Write(ctx, key, sighting{Format, server.Digest, now.UTC()})
}

func sightingKey(server Found) string { return Scope + "/seen/" + server.Key }

// Diff is a unified diff from one snapshot to another.
func Diff(before, after Snapshot) string {
	old, current := newSnapshotTree(before).contents, newSnapshotTree(after).contents
	paths := slices.Concat(slices.Collect(maps.Keys(old)), slices.Collect(maps.Keys(current)))
	slices.Sort(paths)
	var lines []string
	for _, p := range slices.Compact(paths) {
		for line := range strings.Lines(string(diff.Diff("a/"+p, []byte(old[p]), "b/"+p, []byte(current[p])))) {
			if len(line) > maxDiffWidth {
				line = strings.ToValidUTF8(line[:maxDiffWidth], "") + "…\n"
			}
			if !strings.HasPrefix(line, "diff ") {
				lines = append(lines, line)
			}
		}
	}
	if len(lines) > maxDiffLines {
		lines = append(lines[:maxDiffLines], "… and "+count(len(lines)-maxDiffLines, "more line")+"\n")
	}
	return strings.Join(lines, "")
}
