package server

import (
	"context"
	"errors"
	"net/http"
	"regexp"
	"slices"

	"github.com/aidr/aidr/internal/fleet"
	"github.com/aidr/aidr/internal/source"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/schema"
)

// receivedPrefix leads from the digest that hosts know to that of the stored
// snapshot. They differ when this server redacted more than the host did.
const receivedPrefix = "fleet/snapshots/"

var digestForm = regexp.MustCompile(`^[0-9a-f]{64}$`)

type received struct {
	Format int    `json:"format"`
	Digest string `json:"digest"`
}

func (s *Server) snapshotRoutes() []Route {
	return []Route{
		{"POST /v1/snapshots/missing", fleet.Ingest, s.missingSnapshots},
		{"PUT /v1/snapshots/{digest}", fleet.Ingest, s.putSnapshot},
	}
}

func (s *Server) missingSnapshots(r *Request) (any, error) {
	var in fleet.Digests
	if err := r.decodeFromHost(&in, smallBody); err != nil {
		return nil, err
	} else if len(in.Digests) > mostServers {
		return nil, Errorf(http.StatusBadRequest, "ask about at most %d digests at once", mostServers)
	}
	missing := []string{}
	for _, digest := range in.Digests {
		if stored, err := s.storedAs(r.Context(), digest); err != nil {
			return nil, err
		} else if stored == "" {
			missing = append(missing, digest)
		}
	}
	return fleet.Digests{Digests: missing}, nil
}

func (s *Server) putSnapshot(r *Request) (any, error) {
	var snap source.Snapshot
	if err := r.decodeFromHost(&snap, s.Config.Serve.MaxBody()); err != nil {
		return nil, err
	}
	digest := r.PathValue("digest")
	switch {
	case snap.Format > source.Format:
		return nil, Errorf(http.StatusBadRequest, "the snapshot has format %d, and this server reads up to %d; upgrade the server", snap.Format, source.Format)
	case snap.Digest() != digest:
		return nil, Errorf(http.StatusBadRequest, "the snapshot's digest is %s, and not the one in the path", snap.Digest())
	case len(snap.Files) == 0 && len(snap.Gaps) == 0:
		return nil, Errorf(http.StatusBadRequest, "the snapshot has no files")
	case slices.ContainsFunc(snap.Files, func(f source.File) bool { return f.Path == "" }):
		return nil, Errorf(http.StatusBadRequest, "one of the snapshot's files has no path")
	}
	snap, err := source.RedactAgain(snap)
	if err != nil {
		return nil, err
	}
	stored, err := source.Save(r.Context(), s.Store, snap)
	if err != nil {
		return nil, err
	}
	return nil, s.Store.Write(r.Context(), receivedPrefix+digest, received{fleet.Format, stored})
}

// resolveSnapshots points servers at stored snapshots, and says so where there is none.
func (s *Server) resolveSnapshots(ctx context.Context, servers []schema.Server) (err error) {
	for i := range servers {
		server := &servers[i]
		if server.Digest == "" {
			continue
		}
		if server.Digest, err = s.storedAs(ctx, server.Digest); err != nil {
			return err
		} else if server.Digest == "" {
			server.Missing = "its host did not send its source"
		}
	}
	return nil
}

// storedAs returns "" for a snapshot that no host has sent.
func (s *Server) storedAs(ctx context.Context, digest string) (string, error) {
	if !digestForm.MatchString(digest) {
		return "", Errorf(http.StatusBadRequest, "a snapshot's digest is 64 lower-case hex digits")
	}
	var found received
	if err := s.Store.Read(ctx, receivedPrefix+digest, &found); err != nil && !errors.Is(err, store.ErrNotFound) {
		return "", err
	}
	return found.Digest, nil
}
