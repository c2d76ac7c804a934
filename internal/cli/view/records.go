package view

import (
	"context"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/records"
)

// Read gives a command that only reads the store and the index. It starts no Temporal.
func Read(ctx context.Context, env *app.Env, read func(*records.Records) error) error {
	cfg, err := env.Config()
	if err != nil {
		return err
	}
	r, err := records.Open(ctx, cfg)
	if err != nil {
		return err
	}
	defer r.Close()
	return read(r)
}
