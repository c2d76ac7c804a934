package node

import (
	"context"
	"fmt"
	"time"

	"go.temporal.io/sdk/client"

	"github.com/aidr/aidr/internal/embedded"
	"github.com/aidr/aidr/internal/logging"
	"github.com/aidr/aidr/internal/namespace"
)

// attachWait covers an owner that is still starting, and a takeover from one that is stopping.
const attachWait = time.Minute

// connect sets the client, on the data folder's own server.
func (n *Node) connect(ctx context.Context, fail func(error)) error {
	cluster, err := embedded.Join(n.Config.DataDir, n.Log, fail)
	if err != nil {
		return err
	}
	n.onClose(cluster.Close)
	options := cluster.ClientOptions()
	options.Logger = logging.Temporal(n.Log)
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
