package transcript

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/aidr/aidr/internal/dredge/jsonv"
)

// MissingSpill is the reason for the gap that a lost side file leaves.
const MissingSpill = "a tool result is partial: the file that it was moved to cannot be read"

// Beside reads a file that belongs to a transcript. The name may come from the
// transcript, so neither it nor a link may lead out of dir.
func (e Env) Beside(dir, name string) ([]byte, error) {
	if !e.Local {
		return nil, fs.ErrNotExist
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()
	switch info, err := root.Stat(name); {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("not a regular file")
	case info.Size() > MaxLine:
		return nil, errors.New("larger than the limit of 64 MiB")
	}
	file, err := root.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, MaxLine))
}

// Sidecar reads a JSON file in the transcript's folder. One that cannot be read is missing.
func (f *File) Sidecar(name string) jsonv.Value {
	data, _ := f.Beside(filepath.Dir(f.Path), name)
	v, _ := jsonv.Parse(data)
	return v
}

// BaseName is the last part of a path written on any system.
func BaseName(path string) string { return path[strings.LastIndexAny(path, `/\`)+1:] }

// Stem is a file's name without its folder and the extensions of JSON and compression.
func Stem(path string) string {
	name := filepath.Base(path)
	for _, ext := range []string{".gz", ".zst", ".jsonl", ".json"} {
		name = strings.TrimSuffix(name, ext)
	}
	return name
}
