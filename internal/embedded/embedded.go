// Package embedded runs a Temporal server inside the process, on SQLite.
//
// One process owns a data folder's server, by a file lock. Others attach to it,
// and one of them takes over when the owner exits. The server is slow to link, so
// only the command and the end-to-end tests import this package.
package embedded

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"go.temporal.io/sdk/client"
	"go.uber.org/zap"
	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"

	"github.com/aidr/aidr/internal/embedded/folder"
)

const (
	// lockPoll is how soon an attached process notices that the owner has gone.
	lockPoll = 100 * time.Millisecond
	// stopWait bounds a clean stop. The database survives an unclean one.
	stopWait = 3 * time.Second
)

// Cluster is this process's place at a data folder's server.
type Cluster struct {
	dir  folder.Folder
	log  *zap.Logger
	lock *flock.Flock
	tls  *tls.Config

	leave  context.CancelFunc
	left   chan struct{}
	server *server // set once this process owns it; read only after left closes
}

// Join starts the data folder's server, or attaches to the process that runs it.
// If a later takeover fails, it calls failed with the cause.
func Join(dataDir string, log *zap.Logger, failed func(error)) (*Cluster, error) {
	dir := folder.In(dataDir)
	if err := os.MkdirAll(string(dir), 0o700); err != nil {
		return nil, fmt.Errorf("create Temporal's folder: %w", err)
	}
	tlsConfig, err := dir.TLS()
	if err != nil {
		return nil, err
	}
	c := &Cluster{dir: dir, log: log, tls: tlsConfig, lock: flock.New(filepath.Join(string(dir), "lock")), left: make(chan struct{})}
	owner, err := c.lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("lock Temporal's folder: %w; use a --data-dir on a local disk", err)
	}
	if owner {
		if c.server, err = start(dir, log); err != nil {
			return nil, errors.Join(err, c.lock.Unlock())
		}
	}
	ctx, cancel := context.WithCancel(context.Background())
	c.leave = cancel
	go func() {
		defer close(c.left)
		if owner {
			return
		}
		if err := c.takeOver(ctx); err != nil && ctx.Err() == nil {
			failed(err)
		}
	}()
	return c, nil
}

// ClientOptions connect to whichever process owns the server at the time.
func (c *Cluster) ClientOptions() client.Options {
	dial := func(ctx context.Context, _ string) (net.Conn, error) {
		address, err := c.dir.Address()
		if err != nil {
			return nil, err
		}
		return new(net.Dialer).DialContext(ctx, "tcp", address)
	}
	soon := backoff.Config{BaseDelay: 20 * time.Millisecond, Multiplier: 1.5, MaxDelay: 250 * time.Millisecond}
	return client.Options{
		HostPort:  "passthrough:///" + folder.ServerName,
		Namespace: folder.Namespace,
		ConnectionOptions: client.ConnectionOptions{TLS: c.tls, GrpcCompression: new(client.GrpcCompressionNone), DialOptions: []grpc.DialOption{
			grpc.WithContextDialer(dial),
			grpc.WithConnectParams(grpc.ConnectParams{Backoff: soon, MinConnectTimeout: 5 * time.Second}),
			grpc.WithDefaultCallOptions(grpc.WaitForReady(true)),
		}},
	}
}

// Close stops the server if this process owns it, which lets another take over.
func (c *Cluster) Close() error {
	c.leave()
	<-c.left
	if c.server == nil {
		return c.lock.Unlock()
	}
	stopped := make(chan error, 1)
	go func() { stopped <- errors.Join(c.server.stop(), c.lock.Unlock()) }()
	select {
	case err := <-stopped:
		return err
	case <-time.After(stopWait):
		return nil // the lock is held until it has stopped, or the process ends
	}
}

func (c *Cluster) takeOver(ctx context.Context) error {
	_, err := c.lock.TryLockContext(ctx, lockPoll)
	if err == nil {
		c.log.Info("taking over the Temporal server")
		c.server, err = start(c.dir, c.log)
	}
	if err != nil {
		return errors.Join(fmt.Errorf("take over the Temporal server: %w", err), c.lock.Unlock())
	}
	return nil
}
