package source

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/redact"
	"github.com/aidr/aidr/internal/source/ir"
	"github.com/aidr/aidr/internal/source/locate"
	"github.com/aidr/aidr/internal/source/parse"
	"github.com/aidr/aidr/schema"
)

// The limits of one snapshot.
const (
	maxFiles      = 4000
	maxTotalBytes = 48 << 20
)

// ErrNoCode reports a folder with nothing that the audit reads.
var ErrNoCode = errors.New("it holds no Python, JavaScript, TypeScript, Go or Starlark")

var (
	// aside matches what is not part of a running server, unless the server imports it.
	aside = regexp.MustCompile(`^(\..+|node_modules|venv|site-packages|__pycache__|vendor|tests?|__tests__|testdata|examples?|docs?|coverage|.+\.(dist|egg)-info)$|` +
		`^(test_.*|conftest)\.py$|_test\.(go|py)$|\.(test|spec|d|config)\.[cm]?[jt]sx?$`)
	entryName = regexp.MustCompile(`^(server|main|__main__|index|app|cli)\.\w+$`)
	// foreignCode is code that runs but is not read.
	foreignCode = regexp.MustCompile(`\.(node|wasm|so|pyd|pyc)$`)
)

// FromFS snapshots the server whose folder is fsys, with the built-in redaction.
func FromFS(name string, fsys fs.FS) (Snapshot, error) {
	redactor, err := redact.New(nil, config.Redaction{})
	if err != nil {
		return Snapshot{}, err
	}
	c, err := collect(fsys, locate.Place{}, redactor)
	if err != nil {
		return Snapshot{}, fmt.Errorf("read the source of %q: %w", name, err)
	}
	c.snap.Server = name
	return c.snap, nil
}

// collector gathers a server's files by following its imports.
type collector struct {
	folder   *folder
	redactor *redact.Redactor
	snap     Snapshot
	queue    []string
	queued   map[string]bool
	bytes    int
	// stamps are those of the files that were read and the folders that were listed.
	stamps map[string]stamp
}

// stamp changes when a file does.
type stamp struct {
	modified, size int64
	folder         bool
}

func stampOf(info fs.FileInfo) stamp {
	return stamp{info.ModTime().UnixNano(), info.Size(), info.IsDir()}
}

// collect snapshots what entry imports. With no entry it starts from the manifest's,
// and with no manifest from every file of code.
func collect(fsys fs.FS, place locate.Place, redactor *redact.Redactor) (*collector, error) {
	c := &collector{
		folder: &folder{fsys, place.Only, map[string][]string{}}, redactor: redactor, snap: Snapshot{Format: Format},
		queued: map[string]bool{}, stamps: map[string]stamp{},
	}
	if _, err := fs.ReadDir(fsys, "."); err != nil {
		return nil, err
	}
	about := readManifest(c.folder)
	c.start(place, about)
	if len(c.queue) == 0 {
		return nil, ErrNoCode
	}
	c.snap.Entry = c.queue[0]
	c.add(about.hookFiles(c.folder)...)
	c.add(slices.DeleteFunc(slices.Clone(manifestNames), func(name string) bool { return !c.folder.Has(name) })...)
	for i := 0; i < len(c.queue); i++ {
		if i == maxFiles || c.bytes > maxTotalBytes {
			c.gap("%s and %s more are past the limit of %d files or %d MiB", c.queue[i], count(len(c.queue)-i-1, "file"), maxFiles, maxTotalBytes>>20)
			break
		}
		c.take(c.queue[i])
	}
	c.snap.sort()
	return c, nil
}

func (c *collector) start(place locate.Place, about manifest) {
	if place.Entry != "" {
		c.add(place.Entry)
		// Python runs the packages around a module before the module.
		for dir := path.Dir(place.Entry); dir != "." && path.Ext(place.Entry) == ".py"; dir = path.Dir(dir) {
			if init := path.Join(dir, "__init__.py"); c.folder.Has(init) {
				c.add(init)
			}
		}
		return
	}
	c.add(about.entries(c.folder)...)
	if len(c.queue) == 0 || about.python.Project.Name != "" {
		c.addFolder(".")
		return
	}
	// A checkout holds the source of what its manifest starts, which may be newer.
	for _, name := range slices.Concat(c.folder.Files("."), c.folder.Files("src")) {
		if c.isEntry(name) {
			c.add(name)
		}
	}
}

func (c *collector) add(paths ...string) {
	for _, p := range paths {
		if !c.queued[p] {
			c.queued[p], c.queue = true, append(c.queue, p)
		}
	}
}

func isCode(name string) bool { return path.Ext(name) != ".json" && parse.LanguageOf(name, "") != 0 }

func (c *collector) isEntry(name string) bool {
	return isCode(name) && entryName.MatchString(path.Base(name))
}

// addFolder adds the code under dir, the likeliest entry first.
func (c *collector) addFolder(dir string) {
	var found []string
	_ = fs.WalkDir(c.folder.fsys, dir, func(p string, d fs.DirEntry, err error) error {
		switch {
		case err != nil:
			c.gap("%s could not be listed: %v", p, cause(err))
		case d.IsDir() && p != dir && (aside.MatchString(d.Name()) || !c.folder.owns(p)):
			return fs.SkipDir
		case d.IsDir():
			if info, err := d.Info(); err == nil {
				c.stamps[p] = stampOf(info)
			}
		case len(found) > maxFiles:
			return fs.SkipAll
		case isCode(p) && c.folder.owns(p) && !aside.MatchString(d.Name()):
			found = append(found, p)
		}
		return nil
	})
	rank := func(p string) int {
		switch depth := strings.Count(p, "/"); {
		case strings.HasPrefix(path.Base(p), "server."):
			return 2 * depth
		case c.isEntry(p):
			return 2*depth + 1
		}
		return maxFiles
	}
	slices.SortStableFunc(found, func(a, b string) int { return rank(a) - rank(b) })
	c.add(found...)
}

func (c *collector) take(name string) {
	content, info, err := c.folder.read(name)
	if info != nil {
		c.stamps[name] = stampOf(info)
	}
	if err != nil {
		c.gap("%s %v", name, cause(err))
		return
	}
	c.bytes += len(content)
	var parsed *ir.File
	switch isManifest := slices.Contains(manifestNames, path.Base(name)); {
	case isManifest:
	case parse.LanguageOf(name, content) == 0 || foreignCode.MatchString(name):
		c.gap("%s is not in a language that the audit reads", name)
		return
	default:
		parsed, _ = parse.File(name, content) // the audit reports what does not parse
	}
	file := File{Path: name, Content: redactCode(c.redactor, content, parsed)}
	if parsed != nil {
		file.Imports = c.imports(parsed)
		c.add(file.Imports...)
	}
	c.snap.Files = append(c.snap.Files, file)
}

func (c *collector) gap(format string, args ...any) {
	c.snap.Gaps = append(c.snap.Gaps, schema.Gap{Reason: fmt.Sprintf(format, args...)})
}

// cause drops the path from an error, since it differs from host to host.
func cause(err error) error {
	if pathErr := (*fs.PathError)(nil); errors.As(err, &pathErr) {
		return fmt.Errorf("could not be read: %w", pathErr.Err)
	}
	return err
}

// modified is when the newest file was last changed.
func (c *collector) modified() time.Time {
	var newest int64
	for _, s := range c.stamps {
		if !s.folder {
			newest = max(newest, s.modified)
		}
	}
	return time.Unix(0, newest).UTC()
}
