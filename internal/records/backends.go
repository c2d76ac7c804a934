package records

import (
	"context"
	"path/filepath"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/fleet"
	"github.com/aidr/aidr/internal/index"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/internal/store/s3"
)

// OpenStore opens the configured store. One that is a fleet's gives the data folder its key.
func OpenStore(ctx context.Context, cfg *config.Config) (*store.Store, error) {
	if !cfg.Store.Shared() {
		return store.Open(ctx, store.Dir(filepath.Join(cfg.DataDir, "store")))
	}
	bucket, err := s3.Open(ctx, cfg.Store)
	if err != nil {
		return nil, err
	}
	st, err := store.Open(ctx, bucket)
	if err != nil {
		return nil, err
	}
	return st, fleet.ShareKey(ctx, st, cfg.DataDir)
}

// OpenIndex opens the configured index as it is.
func OpenIndex(ctx context.Context, cfg *config.Config) (*index.Index, error) {
	if !cfg.Index.Shared() {
		return index.OpenSQLite(ctx, filepath.Join(cfg.DataDir, "index.db"))
	}
	url, err := config.Secret("index.url", cfg.Index.URL, cfg.Index.URLEnv)
	if err != nil {
		return nil, err
	}
	return index.OpenPostgres(ctx, url)
}
