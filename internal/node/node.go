// Package node gives a command all that it needs to run workflows: the records,
// the settings, a Temporal client and workers.
package node

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"runtime/debug"
	"slices"
	"time"

	"go.temporal.io/sdk/client"

	"github.com/aidr/aidr/activities"
	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/history"
	"github.com/aidr/aidr/internal/intake"
	"github.com/aidr/aidr/internal/logging"
	"github.com/aidr/aidr/internal/records"
	"github.com/aidr/aidr/internal/redact"
	"github.com/aidr/aidr/internal/settings"
	"github.com/aidr/aidr/internal/source"
	"github.com/aidr/aidr/schema"
	"github.com/aidr/aidr/workers"
)

const (
	serviceModelWait = time.Hour
	serviceGrace     = 30 * time.Second
	commandGrace     = time.Second
	archivePatience  = 2 * time.Second
	alertPatience    = 10 * time.Second
	// gcPercent saves a third of the collector's work, for a quarter more heap.
	gcPercent = 150
)

// Options say what sort of process this is. The zero value is a command that does
// its work and exits.
type Options struct {
	// Service is for a process that keeps running. It waits for a model that is
	// down, and gives running activities time to finish when it stops.
	Service bool
	// Queues are polled in place of the CPU, Sifter and Inspector queues, if not nil.
	Queues []string
	// Log takes the log, in place of the data folder's file.
	Log io.Writer
	// Metrics takes the Temporal client's and the workers' metrics, if not nil.
	Metrics client.MetricsHandler
}

// Node is one process's share of an installation.
type Node struct {
	*activities.Deps
	Settings schema.Settings
	Workers  *workers.Pool
	// Namespace is the one that Client works in.
	Namespace string

	closers []func() error
	alerts  raised
}

// Run opens a node, does work with it, archives the histories of what was judged,
// and closes it.
func Run(ctx context.Context, env *app.Env, opts Options, work func(context.Context, *Node) error) error {
	ctx, n, err := Open(ctx, env, opts)
	if err != nil {
		return err
	}
	err = work(ctx, n)
	if _, finished := errors.AsType[app.Exit](err); err != nil && !finished {
		err = cmp.Or(context.Cause(ctx), n.diskFull(), err)
	} else if ctx.Err() == nil {
		if archived := n.Archive(ctx); archived != nil {
			env.Warnf("some histories will be archived by the next command: %v", archived)
		}
		if left := n.alerts.wait(ctx, alertPatience); left > 0 {
			env.Warnf("%s could not be delivered yet, and the next scan tries again; '%s' shows why", app.Count(left, "alert"), env.Hint("alerts test"))
		}
	}
	if closed := n.Close(); closed != nil {
		env.Warnf("%v", closed)
	}
	return err
}

// Open starts a node. The context that it returns ends, with the cause, if the
// node can no longer work.
func Open(ctx context.Context, env *app.Env, opts Options) (context.Context, *Node, error) {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	ctx, fail := context.WithCancelCause(ctx)
	n := &Node{Deps: &activities.Deps{Fail: fail}}
	n.onClose(func() error { fail(nil); return nil })
	if err := n.open(ctx, env, opts, fail); err != nil {
		return nil, nil, errors.Join(cmp.Or(n.diskFull(), err), n.Close())
	}
	if !opts.Service {
		n.watchDisk(ctx, fail)
	}
	return ctx, n, nil
}

func (n *Node) open(ctx context.Context, env *app.Env, opts Options, fail func(error)) (err error) {
	if n.Config, err = env.Config(); err != nil {
		return err
	}
	if err := config.MakeDataDir(n.Config.DataDir); err != nil {
		return err
	}
	if opts.Log == nil {
		file, err := logging.OpenFile(n.Config.DataDir)
		if err != nil {
			return err
		}
		opts.Log = file
		n.onClose(file.Close)
	}
	n.Log = logging.New(opts.Log)
	if n.Records, err = records.Open(ctx, n.Config); err != nil {
		return err
	}
	n.onClose(n.Records.Close)
	n.Store, n.Index = n.Records.Store, n.Records.Index
	installation, err := env.Installation() // after the store, which may have brought the fleet's key
	if err != nil {
		return err
	}
	if n.Redactor, err = redact.New(installation.Key, n.Config.Redaction); err != nil {
		return err
	}
	if n.Settings, err = settings.Load(ctx, n.Config, n.Store); err != nil {
		return err
	}
	grace := commandGrace
	if opts.Service {
		grace, n.ModelWait, n.Settings.ModelWait = serviceGrace, serviceModelWait, serviceModelWait
	} else {
		n.Raised = n.alerts.add
	}
	if err := n.connect(ctx, opts.Metrics, fail); err != nil {
		return err
	}
	if opts.Queues == nil {
		opts.Queues = []string{schema.QueueCPU, schema.QueueSifter, schema.QueueInspector}
	}
	if n.Workers, err = workers.Start(n.Deps, grace, opts.Queues...); err != nil {
		return err
	}
	n.onClose(func() error { n.Workers.Stop(); return nil })
	return nil
}

// Intake takes in transcripts that were collected on this host.
func (n *Node) Intake() *intake.Intake {
	return &intake.Intake{
		Records: n.Records, Client: n.Client, Settings: n.Settings,
		Redactor: n.Redactor.Digest(), Finder: source.NewFinder(n.Config, n.Store),
	}
}

// Archive stores the histories of the verdicts made so far. A command that judged
// calls it before Close, since no worker may be left to do so.
func (n *Node) Archive(ctx context.Context) error {
	return history.Archiver{Records: n.Records, Client: n.Client}.Drain(ctx, archivePatience)
}

// Close stops the workers, and the server if this process runs it.
func (n *Node) Close() error {
	var err error
	for _, closer := range slices.Backward(n.closers) {
		err = errors.Join(err, closer())
	}
	n.closers = nil
	return err
}

func (n *Node) onClose(closer func() error) { n.closers = append(n.closers, closer) }
