// Package source finds the code of MCP servers, keeps redacted snapshots of it,
// and audits them. It never runs or downloads a server.
//
// A [Finder] turns a configured server into a [Snapshot]. [Audit] compares what
// each of its tools says with what its code reaches, and [SessionFindings]
// carries the result to the sessions that used it.
package source

import (
	"slices"
	"strings"

	"github.com/aidr/aidr/schema"
)

// Format is the version of the stored snapshot and audit formats.
const Format = 1

// Snapshot is a server's own code, redacted.
type Snapshot struct {
	Format int `json:"format"`
	// Server is the name that the server is configured under.
	Server string `json:"server"`
	// Entry is the path of the file that the server starts from.
	Entry string `json:"entry"`
	// Files are sorted by path.
	Files []File `json:"files"`
	// Gaps are the parts of the code that could not be read.
	Gaps []schema.Gap `json:"gaps,omitempty"`
}

// File is one file of a snapshot.
type File struct {
	// Path is relative to the server's folder, with forward slashes.
	Path    string `json:"path"`
	Content string `json:"content"`
	// Imports are the paths of the snapshot's files that this one imports.
	Imports []string `json:"imports,omitempty"`
}

// Digest names the snapshot's code. The server's name is left out, so the same
// code has the same digest on every host.
func (s Snapshot) Digest() string {
	parts := []string{s.Entry}
	for _, f := range s.Files {
		parts = append(parts, f.Path, f.Content)
	}
	for _, gap := range s.Gaps {
		parts = append(parts, gap.Reason)
	}
	return schema.Digest(parts...)
}

// File returns the file at path, or nil.
func (s Snapshot) File(path string) *File {
	i := slices.IndexFunc(s.Files, func(f File) bool { return f.Path == path })
	if i < 0 {
		return nil
	}
	return &s.Files[i]
}

func (s *Snapshot) sort() {
	slices.SortFunc(s.Files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
}
