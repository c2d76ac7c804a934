package node

import (
	"context"
	"fmt"
	"time"

	"go.temporal.io/sdk/client"

	"github.com/aidr/aidr/internal/cluster"
	"github.com/aidr/aidr/internal/embedded"
	"github.com/aidr/aidr/internal/logging"
	"github.com/aidr/aidr/internal/namespace"
)

// attachWait covers an owner that is still starting, and a takeover from one that is stopping.
const attachWait = time.Minute

// connect sets the client, on the configured cluster or else the data folder's own server.
func (n *Node) connect(ctx context.Context, metrics client.MetricsHandler, fail func(error)) (err error) {
	if !n.Config.Temporal.External() {
		return n.connectEmbedded(ctx, metrics, fail)
	}
	if n.Client, err = cluster.Dial(ctx, n.Config.Temporal, n.Log, metrics); err != nil {
		return err
	}
	n.onClose(func() error { n.Client.Close(); return nil })
	n.Namespace = n.Config.Temporal.Namespace
	return nil
}

func (n *Node) connectEmbedded(ctx context.Context, metrics client.MetricsHandler, fail func(error)) error {
	server, err := embedded.Join(n.Config.DataDir, n.Log, fail)
	if err != nil {
		return err
	}
	n.onClose(server.Close)
	options := server.ClientOptions()
	options.Logger, options.MetricsHandler = logging.Temporal(n.Log), metrics
	options.ConnectionOptions.GetSystemInfoTimeout = attachWait
	ctx, cancel := context.WithTimeout(ctx, attachWait)
	defer cancel()
	if n.Client, err = client.DialContext(ctx, options); err != nil {
		return fmt.Errorf("another aidr holds %s and does not answer; end it, or use another --data-dir: %w", n.Config.DataDir, err)
	}
	n.onClose(func() error { n.Client.Close(); return nil })
	n.Namespace = options.Namespace
	return namespace.RegisterAttributes(ctx, n.Client, n.Namespace)
}
