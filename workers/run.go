package workers

import (
	"context"
	"errors"
	"io"
	"os"
	"time"

	"github.com/aidr/aidr/activities"
	"github.com/aidr/aidr/internal/cluster"
	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/logging"
	"github.com/aidr/aidr/internal/records"
	"github.com/aidr/aidr/internal/redact"
)

const (
	runGrace     = 30 * time.Second
	runModelWait = time.Hour
)

// Options configure Run. The zero value reads the files that the aidr command does.
type Options struct {
	// ConfigFile is aidr's YAML file. Empty means config.yaml in the data folder.
	ConfigFile string
	// DataDir is the data folder. Empty means $AIDR_DATA_DIR, or ~/.aidr.
	DataDir string
	// Queues are schema's Queue constants. Empty means all of them.
	Queues []string
	// Log takes JSON lines. Nil means standard error.
	Log io.Writer
}

// Run is 'aidr worker' for a program of your own. It works on the external Temporal
// cluster that the config names until ctx ends, gives running activities 30 seconds to
// finish, and returns nil. It does not link the Temporal server.
func Run(ctx context.Context, opts Options) (err error) {
	queues, err := cluster.Queues(opts.Queues)
	if err != nil {
		return err
	}
	if opts.Log == nil {
		opts.Log = os.Stderr
	}
	failed := make(chan error, len(queues))
	deps := &activities.Deps{Log: logging.New(opts.Log), ModelWait: runModelWait, Fail: func(err error) { failed <- err }}
	if deps.Config, err = opts.config(); err != nil {
		return err
	}
	if deps.Records, err = records.Open(ctx, deps.Config); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, deps.Records.Close()) }()
	deps.Store, deps.Index = deps.Records.Store, deps.Records.Index
	installation, err := config.LoadInstallation(deps.Config.DataDir)
	if err != nil {
		return err
	}
	if deps.Redactor, err = redact.New(installation.Key, deps.Config.Redaction); err != nil {
		return err
	}
	if deps.Client, err = cluster.Dial(ctx, deps.Config.Temporal, deps.Log, nil); err != nil {
		return err
	}
	defer deps.Client.Close()
	pool, err := Start(deps, runGrace, queues...)
	if err != nil {
		return err
	}
	defer pool.Stop()
	select {
	case <-ctx.Done():
		return nil
	case err := <-failed:
		return err
	}
}

func (o Options) config() (*config.Config, error) {
	dir, err := config.DataDir(o.DataDir)
	if err != nil {
		return nil, err
	}
	cfg, err := config.Load(dir, o.ConfigFile)
	if err == nil && !cfg.Temporal.External() {
		return nil, errors.New("the config has no temporal.address, which a worker in your own program needs")
	}
	return cfg, err
}
