// Package cluster connects to an external Temporal cluster.
package cluster

import (
	"context"
	"fmt"
	"time"

	"go.temporal.io/sdk/client"
	"go.uber.org/zap"
	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/logging"
	"github.com/aidr/aidr/internal/namespace"
	"github.com/aidr/aidr/internal/trust"
)

const (
	setUpWait  = 90 * time.Second
	answerWait = 30 * time.Second
	// longestPause is the most that passes before a cluster that came back is tried again.
	longestPause = 5 * time.Second
)

// Dial connects, and sets the namespace up if it is not. metrics may be nil.
func Dial(ctx context.Context, cfg config.Temporal, log *zap.Logger, metrics client.MetricsHandler) (client.Client, error) {
	ctx, cancel := context.WithTimeout(ctx, setUpWait)
	defer cancel()
	c, err := connect(ctx, cfg, log, metrics)
	if err != nil {
		return nil, err
	}
	if err := namespace.SetUp(ctx, c, cfg.Namespace); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

func connect(ctx context.Context, cfg config.Temporal, log *zap.Logger, metrics client.MetricsHandler) (client.Client, error) {
	options, err := clientOptions(cfg)
	if err != nil {
		return nil, err
	}
	options.Logger, options.MetricsHandler = logging.Temporal(log), metrics
	c, err := client.DialContext(ctx, options)
	if err != nil {
		return nil, fmt.Errorf("connect to Temporal at %s: %w; check that it runs, and the temporal section of the config", cfg.Address, err)
	}
	return c, nil
}

func clientOptions(cfg config.Temporal) (client.Options, error) {
	pauses := backoff.DefaultConfig
	pauses.MaxDelay = longestPause
	options := client.Options{HostPort: cfg.Address, Namespace: cfg.Namespace}
	options.ConnectionOptions.GetSystemInfoTimeout = answerWait
	options.ConnectionOptions.DialOptions = []grpc.DialOption{
		grpc.WithConnectParams(grpc.ConnectParams{Backoff: pauses, MinConnectTimeout: 20 * time.Second}),
	}
	key, err := config.Secret("temporal.api_key", cfg.APIKey, cfg.APIKeyEnv)
	if err != nil {
		return options, err
	} else if key != "" {
		options.Credentials = client.NewAPIKeyStaticCredentials(key)
	}
	if cfg.TLS != nil {
		if options.ConnectionOptions.TLS, err = trust.Client(*cfg.TLS); err != nil {
			return options, fmt.Errorf("temporal.tls: %w", err)
		}
	}
	return options, nil
}
