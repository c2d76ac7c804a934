package corpus

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"github.com/aidr/aidr/internal/source"
)

const (
	manifestFile = "manifest.json"
	serverFiles  = "servers/[^.]*.json"
	sessionFiles = "sessions/[^.]*.json"
)

var unsafeInName = regexp.MustCompile(`[^A-Za-z0-9_-]+`)

// Unpack writes s into a new or empty folder, a file for each session and server.
func (s *Set) Unpack(dir string) error {
	if entries, _ := os.ReadDir(dir); len(entries) > 0 { // any other trouble shows when writing
		return fmt.Errorf("%s is not empty; name a new folder", dir)
	}
	write := func(folder, name string, v any) error {
		name = unsafeInName.ReplaceAllString(name, "_") // a pack is untrusted
		return writeJSON(filepath.Join(dir, folder, name[:min(len(name), 120)]+".json"), "  ", v)
	}
	for digest, snap := range s.Snapshots {
		if err := write("servers", source.ShortDigest(digest)+"-"+snap.Server, snap); err != nil {
			return err
		}
	}
	for i, sample := range s.Samples {
		if err := write("sessions", fmt.Sprintf("%05d-%s", i+1, sample.TaskID), sample); err != nil {
			return err
		}
	}
	return writeJSON(filepath.Join(dir, manifestFile), "  ", s.manifest())
}

// readUnpacked does not hold the folder to its manifest's digest: it is there to be edited.
func readUnpacked(dir string) (*Set, error) {
	folder := os.DirFS(dir)
	data, err := fs.ReadFile(folder, manifestFile)
	if err != nil {
		return nil, err
	}
	m, err := readManifest(NewDecoder(bytes.NewReader(data)))
	if err != nil {
		return nil, err
	}
	set := &Set{Name: m.Name}
	set.addFiles(folder, serverFiles)
	set.addFiles(folder, sessionFiles)
	return set, nil
}

func (s *Set) addFiles(folder fs.FS, pattern string) {
	names, _ := fs.Glob(folder, pattern) // the patterns are valid
	for _, name := range names {
		if err := s.addFile(folder, name); err != nil {
			s.Problems = append(s.Problems, fmt.Errorf("%s: %w", name, err))
		}
	}
}

func (s *Set) addFile(folder fs.FS, name string) error {
	data, err := fs.ReadFile(folder, name)
	if err != nil {
		return err
	}
	// Indenting reached into the calls' arguments, which a detector reads as they are.
	var compact bytes.Buffer
	if err := json.Compact(&compact, bytes.TrimPrefix(data, []byte("\ufeff"))); err != nil {
		return err
	}
	var line packLine
	var into any = &line.Session
	if filepath.Dir(name) == "servers" {
		into = &line.Server
	}
	if err := json.Unmarshal(compact.Bytes(), into); err != nil {
		return err
	}
	return s.addLine(line)
}
