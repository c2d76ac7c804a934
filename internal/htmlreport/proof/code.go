package proof

import (
	"context"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/source"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/schema"
)

const (
	linesAround = 1
	lineRoom    = 400
)

// Code is the cited lines of one file of a server.
type Code struct {
	Snapshot, File string
	// First is the first of the cited lines.
	First int
	Lines []Line
}

// Line is a line of source. One with no number stands for lines left out.
type Line struct {
	Number int
	Cited  bool
	Text
}

// Sources loads the code that findings cite, each snapshot once. With no store, or
// no snapshot in it, a citation's own quote stands in.
type Sources struct {
	Store *store.Store

	loaded map[string]source.Snapshot
}

// Code gathers the citations of code by file, in the order of their first mention.
func (s *Sources) Code(ctx context.Context, citations []schema.Citation) []Code {
	var files []Code
	for _, c := range citations {
		if c.File == "" || slices.ContainsFunc(files, func(f Code) bool { return f.Snapshot == c.Snapshot && f.File == c.File }) {
			continue
		}
		same := slices.DeleteFunc(slices.Clone(citations), func(o schema.Citation) bool { return o.Snapshot != c.Snapshot || o.File != c.File })
		slices.SortFunc(same, func(a, b schema.Citation) int { return a.Line - b.Line })
		files = append(files, Code{c.Snapshot, c.File, same[0].Line, excerpt(s.lines(ctx, c), same)})
	}
	return files
}

func (s *Sources) lines(ctx context.Context, c schema.Citation) []string {
	snap, known := s.loaded[c.Snapshot]
	if !known && s.Store != nil && c.Snapshot != "" {
		if s.loaded == nil {
			s.loaded = map[string]source.Snapshot{}
		}
		snap, _ = source.Load(ctx, s.Store, c.Snapshot) // the quotes stand in
		s.loaded[c.Snapshot] = snap
	}
	if f := snap.File(c.File); f != nil {
		return SplitLines(f.Content)
	}
	return nil
}

// SplitLines splits a file as its lines are numbered.
func SplitLines(content string) []string {
	return strings.Split(strings.TrimSuffix(strings.ReplaceAll(content, "\r\n", "\n"), "\n"), "\n")
}

func excerpt(lines []string, citations []schema.Citation) (shown []Line) {
	last := 0
	add := func(n int, text string) {
		if n <= last {
			return
		} else if last > 0 && n > last+1 {
			shown = append(shown, Line{})
		}
		cited := slices.ContainsFunc(citations, func(c schema.Citation) bool { return c.Line == n })
		if last = n; cited || strings.TrimSpace(text) != "" {
			shown = append(shown, Line{n, cited, Mark(text, nil, lineRoom)})
		}
	}
	for _, c := range citations {
		if c.Line < 1 || c.Line > len(lines) {
			add(max(c.Line, 1), c.Quote)
			continue
		}
		for n := max(1, c.Line-linesAround); n <= min(len(lines), c.Line+linesAround); n++ {
			add(n, lines[n-1])
		}
	}
	return shown
}
