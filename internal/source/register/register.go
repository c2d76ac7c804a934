// Package register keeps the list of an installation's servers: each name, the versions
// of its code, and the audit that stands for each. Filing an audit is what condemns a
// server.
package register

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/aidr/aidr/internal/source"
	"github.com/aidr/aidr/internal/source/condemned"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/schema"
)

const prefix = source.Scope + "/register/"

// Server is one name, and all the code that was seen under it.
type Server struct {
	Name string `json:"name"`
	// Versions has the newest first. Each is a change from the next.
	Versions []Version `json:"versions"`
}

// Version is one snapshot of a server.
type Version struct {
	Digest string `json:"digest"`
	// FirstSeen is when it was first audited, and Modified when its files last changed.
	FirstSeen time.Time `json:"first_seen"`
	Modified  time.Time `json:"modified,omitzero"`
	// Condemned reports that the guard quarantines the server for this code.
	Condemned bool `json:"condemned"`
	// Audit is the latest, with the user's overrides and allowances applied.
	Audit schema.Audit `json:"audit"`
}

// entry is one audit, filed under one name. Each has its own record, so that no two
// workers edit one.
type entry struct {
	Format   int          `json:"format"`
	First    time.Time    `json:"first"`
	Last     time.Time    `json:"last"`
	Modified time.Time    `json:"modified,omitzero"`
	Audit    schema.Audit `json:"audit"`
}

// List returns every server that was audited, in order of name.
func List(ctx context.Context, st *store.Store) ([]Server, error) {
	entries, err := readAll(ctx, st)
	if err != nil {
		return nil, err
	}
	barred, err := condemned.Load(ctx, st)
	if err != nil {
		return nil, err
	}
	versions := map[string][]Version{}
	for _, e := range entries {
		name, digest := e.Audit.Server, e.Audit.Digest
		i := slices.IndexFunc(versions[name], func(v Version) bool { return v.Digest == digest })
		if i < 0 {
			i, versions[name] = len(versions[name]), append(versions[name], Version{Digest: digest, FirstSeen: e.First})
		}
		v := &versions[name][i]
		if v.Modified = e.Modified; v.Audit.Method != schema.ByInspector || v.Audit.Verdict != schema.Malicious || e.Audit.Method == schema.ByInspector {
			v.Audit = e.Audit
		}
		v.Condemned = slices.ContainsFunc(barred.Servers, func(c condemned.Entry) bool { return c.Server == name && c.Digest == digest })
		if e.First.Before(v.FirstSeen) {
			v.FirstSeen = e.First
		}
	}
	servers := make([]Server, 0, len(versions))
	for name, list := range versions {
		slices.SortFunc(list, func(a, b Version) int {
			return cmp.Or(b.FirstSeen.Compare(a.FirstSeen), b.Modified.Compare(a.Modified))
		})
		servers = append(servers, Server{name, list})
	}
	slices.SortFunc(servers, func(a, b Server) int { return strings.Compare(a.Name, b.Name) })
	return servers, nil
}

// Diff is a unified diff between two stored snapshots, or store.ErrNotFound.
func Diff(ctx context.Context, st *store.Store, from, to string) (string, error) {
	before, err := source.Load(ctx, st, from)
	if err != nil {
		return "", err
	}
	after, err := source.Load(ctx, st, to)
	if err != nil {
		return "", err
	}
	return source.Diff(before, after), nil
}

// Has reports whether an audit of server under settings is filed.
func Has(ctx context.Context, st *store.Store, server schema.Server, settings schema.Settings) (bool, error) {
	return st.Has(ctx, key(server, settings))
}

// File makes audit the one that stands for its server, and puts the server on the
// condemned list or takes it off.
func File(ctx context.Context, st *store.Store, server schema.Server, audit schema.Audit, settings schema.Settings, now time.Time) error {
	e := entry{First: now.UTC()}
	err := st.Read(ctx, key(server, settings), &e)
	if err != nil && !errors.Is(err, store.ErrNotFound) && !errors.Is(err, store.ErrUnreadable) {
		return err
	}
	if err := sentence(ctx, st, audit); err != nil {
		return err
	}
	return st.Write(ctx, key(server, settings), entry{source.Format, e.First, now.UTC(), server.Modified, audit})
}

// sentence brings the condemned list in line with audit. A failure to judge acquits
// nobody, and the rules alone do not overrule the Inspector.
func sentence(ctx context.Context, st *store.Store, audit schema.Audit) error {
	if audit.Verdict == schema.Malicious {
		return condemned.Add(ctx, st, audit)
	}
	list, err := condemned.Load(ctx, st)
	i := slices.IndexFunc(list.Servers, func(e condemned.Entry) bool { return e.Server == audit.Server && e.Digest == audit.Digest })
	if err != nil || i < 0 || audit.Failure != "" || list.Servers[i].Method == schema.ByInspector && audit.Method != schema.ByInspector {
		return err
	}
	return condemned.Remove(ctx, st, audit.Server, audit.Digest)
}

// readAll returns entries in the order that they were last filed.
func readAll(ctx context.Context, st *store.Store) ([]entry, error) {
	keys, err := st.Keys(ctx, prefix)
	if err != nil {
		return nil, err
	}
	entries := make([]entry, len(keys))
	for i, key := range keys {
		if err := st.Read(ctx, key, &entries[i]); err != nil {
			return nil, err
		}
		if found := entries[i].Format; found > source.Format {
			return nil, fmt.Errorf("%s has format %d, from a newer aidr; upgrade this one", key, found)
		}
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return a.Last.Compare(b.Last) })
	return entries, nil
}

func key(server schema.Server, settings schema.Settings) string {
	return prefix + schema.Digest(server.Name)[:16] + "-" + source.AuditID(server.Digest, settings)
}
