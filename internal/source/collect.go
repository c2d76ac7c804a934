package source

import (
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/redact"
)

var loadStatement = regexp.MustCompile(`(?m)^load\("([^"]+)"`)

// FromFS snapshots the server whose folder is fsys, with the built-in redaction.
func FromFS(name string, fsys fs.FS) (Snapshot, error) {
	redactor, err := redact.New(nil, config.Redaction{})
	if err != nil {
		return Snapshot{}, err
	}
	snap := Snapshot{Format: Format, Server: name}
	err = fs.WalkDir(fsys, ".", func(p string, d fs.DirEntry, err error) error {
		if err != nil || !d.Type().IsRegular() || !slices.Contains([]string{".py", ".star", ".js", ".ts", ".go"}, path.Ext(p)) {
			return err
		}
		data, err := fs.ReadFile(fsys, p)
		f := File{Path: p, Content: redactor.Text(string(data))}
		for _, m := range loadStatement.FindAllStringSubmatch(f.Content, -1) {
			f.Imports = append(f.Imports, m[1])
		}
		if snap.Entry == "" || p == "server"+path.Ext(p) {
			snap.Entry = p
		}
		snap.Files = append(snap.Files, f)
		return err
	})
	if err != nil {
		return Snapshot{}, fmt.Errorf("read the source of %q: %w", name, err)
	}
	snap.sort()
	return snap, nil
}
