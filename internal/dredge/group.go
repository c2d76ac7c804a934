package dredge

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/dredge/opencode"
	"github.com/aidr/aidr/internal/dredge/transcript"
)

// group gathers files into Units, by their names and places.
func group(files map[string]file) []*Unit {
	g := grouper{files: files, units: map[string]*Unit{}, openings: map[string]string{}, forkOf: map[string]string{}, owners: map[string]string{}}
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
	files map[string]file
	units map[string]*Unit // by key
	order []*Unit
	// A session's key is its path without extensions. An opening is what its forks
	// know it by: Codex's or Cline's session id, or a folder and Claude Code's first uuid.
	openings  map[string]string // to keys
	forkOf    map[string]string // keys to openings
	owners    map[string]string // subagents' files that lie beside their sessions', to session ids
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
	case strings.HasSuffix(name, ".messages.json"):
		base := strings.TrimSuffix(stem, ".messages")
		g.openings[filepath.Base(base)], g.forkOf[stem] = stem, peek(g.files[base+".json"], longPeek, "forkedFromSessionId")
	case !strings.Contains(name, ".jsonl"):
	case strings.HasPrefix(name, "rollout-"):
		const idLen = 36
		g.openings[stem[max(0, len(stem)-idLen):]] = stem
		g.forkOf[stem] = peek(g.files[path], shortPeek, "forked_from_id", "parent_thread_id")
	case strings.HasPrefix(name, "agent-"):
		if _, nested := cutAt(path, "subagents"); !nested {
			g.owners[path] = peek(g.files[path], shortPeek, "sessionId")
		}
	default:
		if uuid := peek(g.files[path], longPeek, "uuid"); uuid != "" {
			opening := filepath.Join(filepath.Dir(path), uuid)
			g.forkOf[stem], g.openings[opening] = opening, cmp.Or(g.openings[opening], stem)
		}
	}
}

func (g *grouper) place(f file) {
	dir, name := filepath.Dir(f.path), filepath.Base(f.path)
	parent, nested := cutAt(f.path, "subagents")
	switch {
	case f.err != nil:
		g.join(f.path, f)
	case g.redundant(f):
	case strings.HasSuffix(name, "-wal"):
		g.attach(strings.TrimSuffix(f.path, "-wal"), f)
	case filepath.Base(dir) == "tool-results" && !f.named && (f.agent != "" || g.hasSession(filepath.Dir(dir))):
		g.attach(filepath.Dir(dir), f)
	case nested && (strings.HasPrefix(name, "agent-") || strings.Contains(parent, "agent-transcripts")):
		g.join(parent, f)
	case g.owners[f.path] != "":
		g.join(filepath.Join(dir, g.owners[f.path]), f)
	case filepath.Base(filepath.Dir(dir)) == "agent-transcripts":
		g.join(dir, f)
	case filepath.Base(filepath.Dir(dir)) == "chats" || filepath.Base(dir) == "chats":
		g.join(geminiKey(f.path), f)
	default:
		g.join(withoutExtensions(f.path), f)
		for _, parts := range opencode.PartFolders(f.path) {
			g.attach(withoutExtensions(f.path), summarise(parts))
		}
	}
}

func (g *grouper) hasSession(key string) bool {
	return slices.ContainsFunc([]string{".jsonl", ".jsonl.gz", ".jsonl.zst"}, func(ext string) bool { return g.files[key+ext].path != "" })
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
	const maxForks = 64 // ends a loop
	for n := 0; n < maxForks && g.openings[g.forkOf[key]] != "" && g.openings[g.forkOf[key]] != key; n++ {
		key = g.openings[g.forkOf[key]]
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
