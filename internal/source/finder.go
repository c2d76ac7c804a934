package source

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/mcpconfig"
	"github.com/aidr/aidr/internal/redact"
	"github.com/aidr/aidr/internal/source/locate"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/schema"
)

// recheckAfter is how long a Finder trusts what it found, before it looks at the disk again.
const recheckAfter = 5 * time.Second

// Finder snapshots the servers configured on this host. It is safe for concurrent use.
type Finder struct {
	cfg      *config.Config
	st       *store.Store
	redactor func() (*redact.Redactor, error)
	sighted  sync.Map

	mu         sync.Mutex
	emptied    time.Time
	configured map[[2]string][]mcpconfig.Server
	found      map[string]Found
	taken      map[string]taken
}

// Found is a server and where its code was looked for.
type Found struct {
	schema.Server
	// Folder holds the code. It is empty if none was found.
	Folder string
	// Remote reports a server that has no code on this machine to look for.
	Remote bool
	// Key names the installation, whatever its code is now.
	Key string
}

// taken is a snapshot, and the files that it was taken from.
type taken struct {
	server schema.Server
	stamps map[string]stamp
}

// NewFinder returns a Finder that saves its snapshots in st.
func NewFinder(cfg *config.Config, st *store.Store) *Finder {
	return &Finder{cfg: cfg, st: st, taken: map[string]taken{}, redactor: sync.OnceValues(func() (*redact.Redactor, error) {
		return redact.New(nil, cfg.Redaction)
	})}
}

// Attach fills in those of ev's declared servers that have only a name. It fails
// only if the store does.
func (f *Finder) Attach(ctx context.Context, ev *schema.AgentEvent) error {
	for i, declared := range ev.DeclaredServers {
		if declared.Digest != "" || declared.Missing != "" {
			continue
		}
		found, err := f.named(ctx, declared.Name, ev)
		if err != nil {
			return err
		}
		if err := f.noteFirstSight(ctx, found); err != nil {
			return err
		}
		found.Name = declared.Name
		ev.DeclaredServers[i] = found.Server
	}
	return nil
}

// noteFirstSight lets the first audit show a change that came after a scan.
func (f *Finder) noteFirstSight(ctx context.Context, found Found) error {
	if _, noted := f.sighted.Load(found.Key); noted || found.Digest == "" {
		return nil
	}
	err := f.st.Create(ctx, sightingKey(found), sighting{Format, found.Digest, time.Now().UTC()})
	if err != nil && !errors.Is(err, store.ErrExists) {
		return err
	}
	f.sighted.Store(found.Key, true)
	return nil
}

func (f *Finder) named(ctx context.Context, name string, ev *schema.AgentEvent) (Found, error) {
	if path, ok := f.cfg.Servers.Sources[name]; ok {
		return f.Path(ctx, name, path)
	}
	if server, ok := mcpconfig.Find(f.agentServers(ev.Source, ev.CWD), name); ok {
		return f.server(ctx, server)
	}
	return Found{Server: schema.Server{Missing: "not configured on this machine"}}, nil
}

func (f *Finder) agentServers(agent, cwd string) []mcpconfig.Server {
	if !slices.Contains(mcpconfig.Agents(), agent) {
		return nil
	}
	f.lock()
	defer f.mu.Unlock()
	servers, ok := f.configured[[2]string{agent, cwd}]
	if !ok {
		servers, _ = mcpconfig.Load(agent, cwd) // 'aidr audit' reports the broken files
		f.configured[[2]string{agent, cwd}] = servers
	}
	return servers
}

// Sources snapshots the folders that aidr's config names, in order of name.
func (f *Finder) Sources(ctx context.Context) ([]schema.Server, error) {
	all, err := f.All(ctx, nil)
	servers := make([]schema.Server, len(all))
	for i, found := range all {
		servers[i] = found.Server
	}
	return servers, err
}

// All snapshots the folders that aidr's config names, and then the agents' servers. One
// that several agents start in the same way is listed once.
func (f *Finder) All(ctx context.Context, agents []mcpconfig.Server) (all []Found, err error) {
	add := func(found Found, failure error) {
		if err = errors.Join(err, failure); failure == nil && !slices.ContainsFunc(all, func(have Found) bool { return have == found }) {
			all = append(all, found)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(f.cfg.Servers.Sources)) {
		add(f.Path(ctx, name, f.cfg.Servers.Sources[name]))
	}
	for _, server := range agents {
		if _, overridden := f.cfg.Servers.Sources[server.Name]; !overridden && !server.Disabled {
			add(f.server(ctx, server))
		}
	}
	return all, err
}

// Places lists the names and folders that All would, and reads no code.
func (f *Finder) Places(agents []mcpconfig.Server) (places []Found) {
	add := func(name string, place locate.Place) {
		places = append(places, Found{Server: schema.Server{Name: name}, Folder: place.Root})
	}
	for name, path := range f.cfg.Servers.Sources {
		place, _ := locate.Path(path) // one that is missing has no folder
		add(name, place)
	}
	for _, server := range agents {
		if _, overridden := f.cfg.Servers.Sources[server.Name]; !overridden {
			place, _ := locate.Server(server, mcpconfig.UserHomes())
			add(server.Name, place)
		}
	}
	return places
}

// Path snapshots a folder, or what an entry file imports.
func (f *Finder) Path(ctx context.Context, name, path string) (Found, error) {
	return f.find(ctx, name, []string{path}, func() (locate.Place, error) {
		place, err := locate.Path(path)
		if err != nil {
			err = fmt.Errorf("%s: %w", path, err)
		}
		return place, err
	})
}

func (f *Finder) server(ctx context.Context, s mcpconfig.Server) (Found, error) {
	launch := append([]string{s.Command, s.URL}, s.Args...)
	found, err := f.find(ctx, s.Name, append(launch, s.Dir), func() (locate.Place, error) { return locate.Server(s, mcpconfig.UserHomes()) })
	// A new version of a package is in a new folder, and is still the same server.
	if found.Key = schema.Digest(s.Name, s.Command); !strings.Contains(s.Command, "px") && !strings.Contains(s.Command, "uvx") {
		found.Key = schema.Digest(s.Name, found.Folder)
	}
	return found, err
}

func (f *Finder) find(ctx context.Context, name string, launch []string, where func() (locate.Place, error)) (Found, error) {
	f.lock()
	defer f.mu.Unlock()
	key := schema.Digest(append(launch, name)...)
	if found, ok := f.found[key]; ok {
		return found, nil
	}
	place, missing := where()
	found := Found{Folder: place.Root, Remote: errors.Is(missing, locate.ErrRemote), Key: schema.Digest(name, place.Root, place.Entry)}
	if missing != nil {
		found.Missing = missing.Error()
	} else {
		var err error
		if found.Server, err = f.snapshot(ctx, name, place); err != nil {
			return Found{}, err
		}
	}
	found.Name = name
	f.found[key] = found
	return found, nil
}

// lock takes the lock, and forgets what may be stale.
func (f *Finder) lock() {
	f.mu.Lock()
	if time.Since(f.emptied) > recheckAfter {
		f.emptied, f.configured, f.found = time.Now(), map[[2]string][]mcpconfig.Server{}, map[string]Found{}
	}
}

// snapshot saves the code at a place, unless no file of it has changed since the last time.
func (f *Finder) snapshot(ctx context.Context, name string, place locate.Place) (schema.Server, error) {
	key := filepath.Join(place.Root, place.Entry)
	if last, ok := f.taken[key]; ok && unchanged(place.Root, last.stamps) {
		return last.server, nil
	}
	redactor, err := f.redactor()
	if err != nil {
		return schema.Server{}, err
	}
	root, err := os.OpenRoot(place.Root)
	if err != nil {
		return schema.Server{Missing: fmt.Sprintf("%s %v", place.Root, cause(err))}, nil
	}
	defer func() { _ = root.Close() }()
	c, err := collect(root.FS(), place, redactor)
	if err != nil {
		return schema.Server{Missing: fmt.Sprintf("%s: %v", place.Root, cause(err))}, nil
	}
	c.snap.Server = name
	server := schema.Server{Modified: c.modified()}
	if server.Digest, err = Save(ctx, f.st, c.snap); err == nil {
		f.taken[key] = taken{server, c.stamps}
	}
	return server, err
}

func unchanged(root string, stamps map[string]stamp) bool {
	for name, before := range stamps {
		if info, err := os.Stat(filepath.Join(root, name)); err != nil || stampOf(info) != before {
			return false
		}
	}
	return true
}
