package fleetcmd

import (
	"cmp"
	"context"
	"errors"

	"github.com/spf13/cobra"
	"go.uber.org/zap"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/metrics"
	"github.com/aidr/aidr/internal/node"
	"github.com/aidr/aidr/internal/version"
)

// service is what serve and worker share: a node that logs to stderr, with metrics
// and health checks.
type service struct {
	env           *app.Env
	metricsListen string

	metrics *metrics.Metrics
	health  *metrics.Health
}

func (s *service) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&s.metricsListen, "metrics-listen", "", "`address` for /metrics, /healthz and /readyz, with no token (default serve.metrics_listen, or none)")
}

// run polls the queues while work runs. An interrupt is how a service ends, and no error.
func (s *service) run(ctx context.Context, queues []string, work func(context.Context, *node.Node) error) error {
	address, err := config.ListenAddress("--metrics-listen", s.metricsListen)
	if err != nil {
		return err
	}
	s.metrics = metrics.New()
	options := node.Options{Service: true, Queues: queues, Log: s.env.Stderr, Metrics: s.metrics.Temporal()}
	return node.Run(ctx, s.env, options, func(ctx context.Context, n *node.Node) error {
		s.health = &metrics.Health{Records: n.Records, Client: n.Client, Log: n.Log}
		if address = cmp.Or(address, n.Config.Serve.MetricsListen); address != "" {
			bound, stop, err := s.metrics.Listen(address, s.health)
			if err != nil {
				return err
			}
			defer stop()
			address = bound.String()
		}
		if c := n.Config; c.Temporal.External() && (!c.Store.Shared() || !c.Index.Shared()) {
			n.Log.Warn("the store or the index is in the data folder, so every process on this namespace must use that same folder")
		}
		n.Log.Info("started", zap.String("version", version.String()), zap.Strings("queues", queues), zap.String("metrics", address))
		defer n.Log.Info("stopping")
		return cmp.Or(work(ctx, n), failure(ctx))
	})
}

// failure is why ctx ended, unless it was merely cancelled or interrupted.
func failure(ctx context.Context) error {
	if cause := context.Cause(ctx); !errors.Is(cause, context.Canceled) {
		return cause
	}
	return nil
}
