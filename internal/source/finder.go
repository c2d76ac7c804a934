package source

import (
	"context"
	"os"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/schema"
)

// Finder snapshots the servers configured on this host. It is safe for concurrent use.
type Finder struct {
	cfg *config.Config
	st  *store.Store
}

// NewFinder returns a Finder that saves its snapshots in st.
func NewFinder(cfg *config.Config, st *store.Store) *Finder { return &Finder{cfg: cfg, st: st} }

// Attach fills in those of ev's declared servers that have only a name. It fails
// only if the store does.
func (f *Finder) Attach(ctx context.Context, ev *schema.AgentEvent) error {
	for i := range ev.DeclaredServers {
		s := &ev.DeclaredServers[i]
		dir, ok := f.cfg.Servers.Sources[s.Name]
		if !ok || s.Digest != "" {
			continue
		}
		snap, err := FromFS(s.Name, os.DirFS(dir))
		if err != nil {
			s.Missing = err.Error()
		} else if s.Digest, err = Save(ctx, f.st, snap); err != nil {
			return err
		}
	}
	return nil
}

// Sources snapshots the folders that the config names, in order of name.
func (f *Finder) Sources(ctx context.Context) ([]schema.Server, error) {
	var ev schema.AgentEvent
	for name := range f.cfg.Servers.Sources {
		ev.DeclaredServers = append(ev.DeclaredServers, schema.Server{Name: name})
	}
	return ev.DeclaredServers, f.Attach(ctx, &ev)
}
