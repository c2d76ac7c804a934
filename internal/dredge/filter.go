package dredge

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/aidr/aidr/schema"
)

// filter is the part of Options that chooses sessions.
type filter struct {
	since    time.Time
	sources  []string
	patterns [][]string // each split at its slashes
}

func newFilter(opts Options) (*filter, error) {
	f := &filter{since: opts.Since, sources: opts.Sources}
	for _, pattern := range opts.Ignore {
		parts, err := splitPattern(pattern)
		if err != nil {
			return nil, fmt.Errorf("ignore pattern %q: %w", pattern, err)
		}
		if len(parts) > 0 {
			f.patterns = append(f.patterns, parts)
		}
	}
	return f, nil
}

// splitPattern anchors a pattern that starts at /, ~ or a dot, and lets any other match anywhere.
func splitPattern(pattern string) ([]string, error) {
	pattern = filepath.ToSlash(strings.TrimSpace(pattern))
	if _, err := path.Match(pattern, ""); err != nil || pattern == "" {
		return nil, err
	}
	var err error
	switch first, rest, _ := strings.Cut(pattern, "/"); {
	case first == "~":
		pattern, err = os.UserHomeDir()
		pattern += "/" + rest
	case first == "." || first == "..":
		pattern, err = filepath.Abs(pattern)
	case first != "" && !filepath.IsAbs(pattern):
		pattern = "**/" + pattern
	}
	return splitPath(pattern), err
}

func splitPath(name string) []string {
	return strings.FieldsFunc(filepath.ToSlash(name), func(r rune) bool { return r == '/' })
}

// ignores reports whether a pattern matches name or a folder above it.
func (f *filter) ignores(name string) bool {
	if len(f.patterns) == 0 || name == "" {
		return false
	}
	parts := splitPath(name)
	return slices.ContainsFunc(f.patterns, func(pattern []string) bool { return matches(pattern, parts) })
}

func matches(pattern, parts []string) bool {
	switch {
	case len(pattern) == 0:
		return true
	case pattern[0] == "**":
		return matches(pattern[1:], parts) || (len(parts) > 0 && matches(pattern, parts[1:]))
	case len(parts) == 0:
		return false
	}
	ok, _ := path.Match(pattern[0], parts[0]) // checked by splitPattern
	return ok && matches(pattern[1:], parts[1:])
}

func (f *filter) wants(source string) bool {
	return len(f.sources) == 0 || slices.Contains(f.sources, source)
}

func (f *filter) keeps(e *schema.AgentEvent) bool {
	recent := func(m schema.Message) bool { return !m.Timestamp.Before(f.since) }
	return f.wants(e.Source) && !f.ignores(e.CWD) && (!e.Timestamp.Before(f.since) || slices.ContainsFunc(e.Messages, recent))
}

func (f *filter) String() string { return fmt.Sprint(f.since.Unix(), f.sources, f.patterns) }
