package opencode

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/aidr/aidr/internal/dredge/jsonv"
	"github.com/aidr/aidr/internal/dredge/transcript"
)

// storageOf returns the storage folder that a file is a session of, or "".
func storageOf(path string) string {
	dir := filepath.Dir(filepath.Dir(path))
	if filepath.Base(dir) != "session" || !strings.HasPrefix(filepath.Base(path), "ses_") {
		return ""
	}
	return filepath.Dir(dir)
}

// folders says where a session's messages are, and the folders of their parts,
// below the storage folder. The earliest versions kept both under session/.
func folders(path string) (messages, parts string) {
	id := strings.TrimSuffix(filepath.Base(path), ".json")
	if filepath.Base(filepath.Dir(path)) == "info" {
		return filepath.Join("session", "message", id), filepath.Join("session", "part", id)
	}
	return filepath.Join("message", id), "part"
}

// PartFolders lists the folders that hold the rest of a session of the JSON store.
// For any other file it returns nil.
func PartFolders(path string) []string {
	storage := storageOf(path)
	if storage == "" {
		return nil
	}
	messages, parts := folders(path)
	dirs := []string{filepath.Join(storage, messages)}
	for _, id := range ids(dirs[0]) {
		dirs = append(dirs, filepath.Join(storage, parts, id))
	}
	return dirs
}

// IsPart reports whether a file is a message or part of the JSON store, which is read with its session.
func IsPart(path string) bool {
	name := filepath.Base(path)
	return (strings.HasPrefix(name, "msg_") || strings.HasPrefix(name, "prt_")) && strings.Contains(filepath.ToSlash(path), "/storage/")
}

// ids lists a folder's JSON files. Their names sort by time.
func ids(dir string) []string {
	entries, _ := os.ReadDir(dir) // a session may have no messages, and a message no parts
	var names []string
	for _, e := range entries {
		if id, ok := strings.CutSuffix(e.Name(), ".json"); ok {
			names = append(names, id)
		}
	}
	return names
}

func readStorage(f *transcript.File, t *transcript.Thread) {
	storage := storageOf(f.Path)
	if storage == "" {
		f.Lose("the session's messages are in other files; give the whole storage folder")
		return
	}
	read := func(dir, id string) jsonv.Value {
		data, err := f.Beside(storage, filepath.Join(dir, id+".json"))
		if err != nil {
			t.Gap(0, "a message's file cannot be read")
			return jsonv.Value{}
		}
		return t.Row(data)
	}
	messages, partRoot := folders(f.Path)
	for _, id := range ids(filepath.Join(storage, messages)) {
		var parts []jsonv.Value
		for _, part := range ids(filepath.Join(storage, partRoot, id)) {
			parts = append(parts, read(filepath.Join(partRoot, id), part))
		}
		addMessage(t, read(messages, id), parts)
	}
}
