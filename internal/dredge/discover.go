package dredge

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/mcpconfig"
)

// Options narrows a search. The zero value finds everything but the guard's recordings.
type Options struct {
	// DataDir holds the guard's recordings. The rest of it is never searched.
	DataDir string
	// Extra paths are searched beside the agents' folders, when no path is given.
	Extra []string
	// Since leaves out sessions that were last active before it.
	Since time.Time
	// Sources, unless empty, are the only ones kept.
	Sources []string
	// Ignore holds patterns of files, and of sessions' working folders, to leave out.
	Ignore []string
}

// OptionsFrom returns the Options that the settings ask for.
func OptionsFrom(cfg *config.Config) Options {
	return Options{DataDir: cfg.DataDir, Extra: cfg.Dredge.Paths, Ignore: slices.Clone(cfg.Dredge.Ignore)}
}

// Found is the result of a search.
type Found struct {
	// Units is in order of path. A folder that cannot be listed is a Unit whose Read fails.
	Units  []Unit
	Looked []Location
}

// Discover lists the Units under paths, or with none, those of this user's agents
// and the guard. A path that does not exist is an error. It opens no file, but for
// the first bytes of JSON Lines, which tell forks and subagents.
func Discover(ctx context.Context, paths []string, opts Options) (Found, error) {
	filter, err := newFilter(opts)
	if err != nil {
		return Found{}, err
	}
	looked, err := places(paths, opts, filter)
	if err != nil {
		return Found{}, err
	}
	w := &walker{filter: filter, dataDir: opts.DataDir, entered: map[string]bool{}, files: map[string]file{}}
	for i := range looked {
		if err := w.search(ctx, &looked[i], len(paths) > 0); err != nil {
			return Found{}, err
		}
	}
	units := group(w.files)
	for _, u := range units {
		u.filter = filter
		u.seal()
	}
	found := Found{Looked: looked}
	for _, u := range units {
		if !u.ModTime.Before(opts.Since) || u.files[0].err != nil {
			found.Units = append(found.Units, *u)
		}
	}
	return found, nil
}

func places(paths []string, opts Options, filter *filter) ([]Location, error) {
	var looked []Location
	if len(paths) == 0 {
		looked = slices.DeleteFunc(locations(mcpconfig.UserHomes(), opts.DataDir), func(l Location) bool {
			return l.Agent != GuardAgent && !filter.wants(l.Agent)
		})
		paths = opts.Extra
	}
	for _, path := range paths {
		looked = append(looked, Location{Path: path})
	}
	for i := range looked {
		var err error
		if looked[i].Path, err = filepath.Abs(looked[i].Path); err != nil {
			return nil, fmt.Errorf("find transcripts: %w", err)
		}
	}
	return looked, nil
}

type walker struct {
	filter  *filter
	dataDir string
	entered map[string]bool // real names of folders, so that links neither loop nor double
	files   map[string]file
}

func (w *walker) search(ctx context.Context, l *Location, named bool) error {
	info, err := os.Stat(l.Path)
	absent := errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
	switch l.Exists = !absent; {
	case absent && named:
		return fmt.Errorf("%s does not exist; name a transcript or a folder of them", l.Path)
	case absent, w.filter.ignores(l.Path):
	case err != nil:
		w.files[l.Path] = file{path: l.Path, agent: l.Agent, err: err}
	case info.IsDir():
		w.walk(ctx, l, l.Path, realPath(l.Path), nil)
	default:
		f := w.add(l, l.Path, info)
		f.named, f.expected = true, true
		if !info.Mode().IsRegular() {
			f.pipe, f.modTime = true, time.Now() // it is new each time
		}
		w.files[l.Path] = f
		w.addCompanions(ctx, l)
	}
	return ctx.Err()
}

// addCompanions adds what belongs to a file that was named alone.
func (w *walker) addCompanions(ctx context.Context, l *Location) {
	if info, err := os.Stat(l.Path + "-wal"); err == nil {
		w.add(l, l.Path+"-wal", info)
	}
	for _, name := range []string{"subagents", "tool-results"} {
		dir := filepath.Join(withoutExtensions(l.Path), name)
		if info, err := os.Stat(dir); err == nil && info.IsDir() {
			w.walk(ctx, l, dir, realPath(dir), nil)
		}
	}
}

func (w *walker) walk(ctx context.Context, l *Location, dir, resolved string, parts []string) {
	if w.entered[resolved] || ctx.Err() != nil {
		return
	}
	w.entered[resolved] = true
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		w.files[dir] = file{path: dir, agent: l.Agent, err: err}
	}
	for _, entry := range entries {
		name := entry.Name()
		path, below := filepath.Join(dir, name), append(slices.Clip(parts), name)
		if name == ".git" || name == "node_modules" || path == w.dataDir || w.filter.ignores(path) {
			continue
		}
		switch info, err := os.Stat(path); {
		case errors.Is(err, fs.ErrNotExist): // deleted since, or a link to nothing
		case err != nil:
			w.files[path] = file{path: path, agent: l.Agent, err: err}
		case !l.takes(below, info.IsDir()):
		case info.Mode().IsRegular():
			w.add(l, path, info)
		case entry.IsDir():
			w.walk(ctx, l, path, filepath.Join(resolved, name), below)
		case info.IsDir():
			w.walk(ctx, l, path, realPath(path), below)
		}
	}
}

func (w *walker) add(l *Location, path string, info fs.FileInfo) file {
	f, seen := w.files[path]
	if !seen {
		f = file{path: path, size: info.Size(), modTime: info.ModTime(), agent: l.Agent, expected: l.expects(info.Name())}
		w.files[path] = f
		l.Files++
	}
	return f
}

func realPath(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}
