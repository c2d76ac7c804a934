package fleetcmd

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/spf13/cobra"
	"go.uber.org/zap"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/cluster"
	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/node"
	"github.com/aidr/aidr/internal/pay"
	"github.com/aidr/aidr/internal/server"
	"github.com/aidr/aidr/internal/source/condemned"
)

const publishEvery = 10 * time.Second

type serveRun struct {
	service
	listen  string
	apiOnly bool
}

func serveCommand(env *app.Env) *cobra.Command {
	r := &serveRun{service: service{env: env}}
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run the web console and the HTTP API, with workers, in one process",
		Long: "With no config, Temporal, the store and the index are in the data folder, and the API is on\n" +
			"loopback. It prints a link to the console. The API needs a token: see 'aidr token create --help'.",
		Example: "  aidr serve\n  aidr serve --config fleet.yaml --api-only",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return r.start(cmd.Context()) },
	}
	cmd.Flags().StringVar(&r.listen, "listen", "", "the API's `address` (default serve.listen, or 127.0.0.1:7420)")
	cmd.Flags().BoolVar(&r.apiOnly, "api-only", false, "leave judging to 'aidr worker'")
	r.addFlags(cmd)
	return cmd
}

func (r *serveRun) start(ctx context.Context) (err error) {
	cfg, err := r.env.Config()
	if err != nil {
		return err
	}
	if cfg.Serve.Listen, err = config.ListenAddress("--listen", cmp.Or(r.listen, cfg.Serve.Listen)); err != nil {
		return err
	}
	listener, err := server.Listen(cfg.Serve) // first, since it fails soonest
	if err != nil {
		return err
	}
	defer listener.Close()
	queues := cluster.AllQueues()
	if r.apiOnly {
		queues = []string{}
	}
	var authority *pay.Authority
	err = r.run(ctx, queues, func(ctx context.Context, n *node.Node) (err error) {
		if authority, err = pay.Open(cfg); err != nil {
			return err
		}
		if err := n.Workers.AddCases(authority); err != nil {
			return err
		}
		return r.serve(ctx, n, listener, authority)
	})
	if authority != nil { // only now have its workers stopped
		err = errors.Join(err, authority.Close())
	}
	return err
}

func (r *serveRun) serve(ctx context.Context, n *node.Node, listener *server.Listener, authority *pay.Authority) error {
	installation, err := r.env.Installation()
	if err != nil {
		return err
	}
	s := server.New(server.Deps{
		Records: n.Records, Client: n.Client, Config: n.Config, Key: installation.Key, Redactor: n.Redactor,
		Log: n.Log, Metrics: r.metrics, Health: r.health,
	}, n.Settings)

	n.Log.Info("serving", zap.String("url", listener.URL()))
	if some, err := s.Fleet.HasTokens(ctx); err != nil {
		return err
	} else if !some {
		n.Log.Warn("there is no token yet, so the API refuses every request; make one with: " + r.env.Hint("token create NAME --role admin"))
	}
	if err := r.openConsole(ctx, n, s, authority, listener.URL()); err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	var background sync.WaitGroup
	defer background.Wait()
	defer stop()
	background.Go(func() { publishCondemned(ctx, n) })
	return s.Serve(ctx, listener)
}

// publishCondemned keeps a guard on this machine up to date.
func publishCondemned(ctx context.Context, n *node.Node) {
	var published condemned.List
	for tick := time.Tick(publishEvery); ; {
		// A failure is met again at the next tick, and the health check tells of it.
		list, err := condemned.Load(ctx, n.Store)
		if err == nil && (published.Format == 0 || !slices.Equal(list.Servers, published.Servers)) && list.WriteFile(n.Config.DataDir) == nil {
			published = list
		}
		select {
		case <-tick:
		case <-ctx.Done():
			return
		}
	}
}
