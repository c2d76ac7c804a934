package dredge

import (
	"bytes"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/dredge/opencode"
	"github.com/aidr/aidr/internal/dredge/transcript"
)

// group gathers files into Units, by their names and places.
func group(files map[string]file) []*Unit {
	g := grouper{files: files, units: map[string]*Unit{}, openings: map[string]string{}, sessions: map[string]string{}}
	paths := slices.Sorted(maps.Keys(files))
	for _, path := range paths {
		g.note(path)
	}
	for _, path := range paths {
		g.place(files[path])
	}
	var units []*Unit
	for _, u := range g.order {
		if len(u.files) > 0 {
			// A session's own file goes before its subagents'.
			slices.SortStableFunc(u.files, func(a, b file) int { return depth(a.path) - depth(b.path) })
			u.fuller = g.fuller(u.files[0].path)
			units = append(units, u)
		}
	}
	return units
}

type grouper struct {
	files     map[string]file
	units     map[string]*Unit // by key
	order     []*Unit
	openings  map[string]string // a folder and a first record's uuid, to the key of the first session with them
	sessions  map[string]string // a session's path without extensions, to its key
	databases []string
	desktops  []string // folders of Claude Desktop sessions that have a full transcript
}

func (g *grouper) note(path string) {
	name, stem := filepath.Base(path), withoutExtensions(path)
	if dir, ok := cutAt(path, ".claude/projects"); ok && strings.Contains(dir, "local-agent-mode-sessions") {
		g.desktops = append(g.desktops, dir)
	}
	switch {
	case name == "state.vscdb" || (strings.HasPrefix(name, "opencode") && strings.HasSuffix(name, ".db")):
		g.databases = append(g.databases, path)
	case strings.Contains(name, ".jsonl") && !strings.HasPrefix(name, "agent-") && !strings.HasPrefix(name, "rollout-"):
		if uuid := peek(g.files[path], "uuid"); uuid != "" {
			opening := filepath.Join(filepath.Dir(path), uuid)
			if g.openings[opening] == "" {
				g.openings[opening] = stem
			}
			g.sessions[stem] = g.openings[opening]
		}
	}
}

func (g *grouper) place(f file) {
	dir, name := filepath.Dir(f.path), filepath.Base(f.path)
	session, spilled := cutAt(f.path, "tool-results")
	parent, nested := cutAt(f.path, "subagents")
	switch {
	case f.err != nil:
		g.join(f.path, f)
	case g.redundant(f):
	case strings.HasSuffix(name, "-wal"):
		g.attach(strings.TrimSuffix(f.path, "-wal"), f)
	case spilled && !f.named:
		g.attach(session, f)
	case nested:
		g.join(parent, f)
	case strings.HasPrefix(name, "agent-") && strings.Contains(name, ".jsonl") && peek(f, "sessionId") != "":
		g.join(filepath.Join(dir, peek(f, "sessionId")), f)
	case filepath.Base(filepath.Dir(dir)) == "chats" || filepath.Base(dir) == "chats":
		g.join(geminiKey(f.path), f)
	default:
		g.join(withoutExtensions(f.path), f)
		for _, parts := range opencode.PartFolders(f.path) {
			g.attach(withoutExtensions(f.path), summarise(parts))
		}
	}
}

// redundant reports whether another file that was found holds the same, or the file holds nothing.
func (g *grouper) redundant(f file) bool {
	packed := strings.HasSuffix(f.path, ".zst") || strings.HasSuffix(f.path, ".gz")
	twin, hasTwin := g.files[strings.TrimSuffix(f.path, filepath.Ext(f.path))]
	switch name := filepath.Base(f.path); {
	case f.named:
		return false
	case name == "audit.jsonl":
		return slices.Contains(g.desktops, filepath.Dir(f.path))
	case name == "state.vscdb.backup", strings.HasSuffix(name, "-shm"), strings.HasSuffix(name, ".meta.json"):
		return true
	default:
		return opencode.IsPart(f.path) || (packed && hasTwin && twin.size > 0 && strings.HasPrefix(name, "rollout-"))
	}
}

func (g *grouper) join(key string, f file) {
	u := g.unit(key)
	u.files = append(u.files, f)
}

func (g *grouper) attach(key string, f file) {
	u := g.unit(key)
	u.extras = append(u.extras, f)
}

func (g *grouper) unit(key string) *Unit {
	if family, ok := g.sessions[key]; ok {
		key = family
	}
	if g.units[key] == nil {
		g.units[key] = new(Unit)
		g.order = append(g.order, g.units[key])
	}
	return g.units[key]
}

// fuller lists the databases that may hold the session in an older or thinner store.
func (g *grouper) fuller(path string) []string {
	for _, store := range []string{"agent-transcripts", "storage/session"} {
		if _, ok := cutAt(path, store); ok {
			return g.databases
		}
	}
	return nil
}

// geminiKey joins chats/session-<time>-<first 8 of the id> with its subagents in chats/<id>/.
func geminiKey(path string) string {
	const idPrefix = 8
	dir, stem := filepath.Dir(path), transcript.Stem(path)
	if id := filepath.Base(dir); id != "chats" && len(id) >= idPrefix {
		return filepath.Join(filepath.Dir(dir), id[:idPrefix])
	}
	if strings.HasPrefix(stem, "session-") {
		return filepath.Join(dir, stem[len(stem)-idPrefix:])
	}
	return path
}

// peek returns the first string member of that name near the start of a file.
func peek(f file, member string) string {
	if f.err != nil || f.size < 2 { // nor is a pipe to be read twice
		return ""
	}
	r, err := os.Open(f.path)
	if err != nil {
		return "" // Read reports it
	}
	defer func() { _ = r.Close() }()
	var head []byte
	for _, size := range []int64{2 << 10, 62 << 10} {
		more := make([]byte, min(size, f.size))
		n, _ := io.ReadFull(r, more)
		head = append(head, more[:n]...)
		if _, rest, ok := bytes.Cut(head, []byte(`"`+member+`":`)); ok {
			rest, quoted := bytes.CutPrefix(bytes.TrimLeft(rest, " "), []byte(`"`))
			if value, _, closed := bytes.Cut(rest, []byte(`"`)); quoted && closed {
				return transcript.BaseName(string(value))
			}
		}
	}
	return ""
}

// summarise stands for all the files in a folder, in a Unit's stamp.
func summarise(dir string) file {
	sum := file{path: dir}
	_ = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil {
			return nil //nolint:nilerr // Read reports it
		}
		if info, err := entry.Info(); err == nil {
			if sum.size += info.Size(); info.ModTime().After(sum.modTime) {
				sum.modTime = info.ModTime()
			}
		}
		return nil
	})
	return sum
}

// cutAt returns the part of a path above the last folders with these names.
func cutAt(path, folders string) (before string, ok bool) {
	i := strings.LastIndex(filepath.ToSlash(path), "/"+folders+"/")
	if i < 0 {
		return "", false
	}
	return path[:i], true
}

func withoutExtensions(path string) string {
	return filepath.Join(filepath.Dir(path), transcript.Stem(path))
}

func depth(path string) int {
	n := strings.Count(path, string(filepath.Separator))
	if strings.HasPrefix(filepath.Base(path), "agent-") {
		n++
	}
	return n
}
