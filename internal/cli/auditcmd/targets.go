package auditcmd

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/mcpconfig"
	"github.com/aidr/aidr/internal/source"
)

// target is a server to audit.
type target struct {
	source.Found
	// namesake marks a folder that only shares its name with a configured server, which
	// must not be condemned for it.
	namesake bool
}

func (a *auditRun) targets(ctx context.Context, finder *source.Finder) ([]target, error) {
	cwd, _ := os.Getwd() // without it, a project's own servers are missed
	configured, broken := mcpconfig.Everywhere(cwd)
	if a.path != "" {
		t, err := a.given(ctx, finder, configured)
		return []target{t}, err
	}
	if a.incomplete = broken != nil; a.incomplete {
		for line := range strings.Lines(broken.Error()) {
			a.env.Warnf("%s", strings.TrimSpace(line))
		}
	}
	all, err := finder.All(ctx, configured)
	targets := make([]target, len(all))
	for i, found := range all {
		targets[i].Found = found
	}
	return targets, err
}

// given snapshots the path on the command line, and works out which server it is.
func (a *auditRun) given(ctx context.Context, finder *source.Finder, configured []mcpconfig.Server) (target, error) {
	path, err := filepath.Abs(a.path)
	if err != nil {
		return target{}, err
	}
	found, err := finder.Path(ctx, cmp.Or(a.name, nameOf(path)), path)
	if err != nil {
		return target{}, err
	} else if found.Digest == "" {
		return target{}, fmt.Errorf("nothing to audit in %s", found.Missing)
	} else if a.name != "" {
		return target{Found: found}, nil
	}
	known := finder.Places(configured)
	if i := slices.IndexFunc(known, func(k source.Found) bool { return k.Folder == found.Folder }); i >= 0 &&
		!slices.ContainsFunc(known, func(k source.Found) bool { return k.Folder == found.Folder && k.Name != known[i].Name }) {
		found.Name = known[i].Name
		return target{Found: found}, nil
	}
	namesake := slices.ContainsFunc(known, func(k source.Found) bool { return k.Name == found.Name && k.Folder != found.Folder })
	if namesake {
		a.env.Notef("This is not the code of your configured server %q, so that server is left as it is.", found.Name)
	}
	return target{found, namesake}, nil
}

// nameOf names a server after its folder, or after its file if that says more.
func nameOf(path string) string {
	generic := []string{"server", "main", "__main__", "index", "app", "cli", "src", "dist", "build", "lib", "bin"}
	name := filepath.Base(path)
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		name = strings.TrimSuffix(name, filepath.Ext(name))
	}
	for slices.Contains(generic, name) && filepath.Dir(path) != filepath.Dir(filepath.Dir(path)) {
		path = filepath.Dir(path)
		name = filepath.Base(path)
	}
	return name
}
