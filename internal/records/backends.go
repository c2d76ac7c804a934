package records

import (
	"context"
	"path/filepath"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/index"
	"github.com/aidr/aidr/internal/store"
)

func openStore(ctx context.Context, cfg *config.Config) (*store.Store, error) {
	return store.Open(ctx, store.Dir(filepath.Join(cfg.DataDir, "store")))
}

func openIndex(ctx context.Context, cfg *config.Config) (*index.Index, error) {
	return index.OpenSQLite(ctx, filepath.Join(cfg.DataDir, "index.db"))
}
