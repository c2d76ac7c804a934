package server

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"sync"
	"time"

	"go.uber.org/zap"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/trust"
)

const (
	shutdownGrace = 15 * time.Second
	renewEvery    = time.Minute
)

// Listener is a bound address, with its certificate if it has one.
type Listener struct {
	net.Listener
	files config.ServerTLS

	mu     sync.Mutex
	pair   *tls.Certificate
	loaded time.Time
}

// Listen binds the API's address. It refuses to take tokens in the clear from a network.
func Listen(cfg config.Serve) (*Listener, error) {
	l := &Listener{files: cfg.TLS}
	if cfg.TLS.Cert != "" {
		if _, err := l.certificate(); err != nil {
			return nil, err
		}
	} else if !trust.Loopback(hostOf(cfg.Listen)) && !cfg.BehindProxy {
		return nil, fmt.Errorf("%s is beyond loopback, which needs TLS: set serve.tls.cert and serve.tls.key, or serve.behind_proxy if a proxy ends TLS", cfg.Listen)
	}
	var err error
	if l.Listener, err = net.Listen("tcp", cfg.Listen); err != nil {
		return nil, fmt.Errorf("%w; choose another address with --listen", err)
	}
	return l, nil
}

// URL is where a client on this machine finds the server.
func (l *Listener) URL() string {
	scheme, address := "http://", l.Addr().String()
	if l.files.Cert != "" {
		scheme = "https://"
	}
	if host, port, _ := net.SplitHostPort(address); net.ParseIP(host).IsUnspecified() {
		address = "localhost:" + port
	}
	return scheme + address
}

// certificate reads the files again now and then, so that a renewal needs no restart.
// If they are half replaced, the earlier pair serves on.
func (l *Listener) certificate() (*tls.Certificate, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if time.Since(l.loaded) > renewEvery {
		pair, err := tls.LoadX509KeyPair(l.files.Cert, l.files.Key)
		if l.loaded = time.Now(); err == nil {
			l.pair = &pair
		} else if l.pair == nil {
			return nil, fmt.Errorf("serve.tls: %w", err)
		}
	}
	return l.pair, nil
}

// Serve answers on l until ctx ends, and then lets requests under way finish.
func (s *Server) Serve(ctx context.Context, l *Listener) error {
	web := &http.Server{
		Handler: s, ErrorLog: zap.NewStdLog(s.Log),
		ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10,
	}
	serve := func() error { return web.Serve(l) }
	if l.files.Cert != "" {
		web.TLSConfig = &tls.Config{MinVersion: tls.VersionTLS12, GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) {
			pair, err := l.certificate()
			if err == nil {
				s.names.certificate.Store(pair.Leaf)
			}
			return pair, err
		}}
		serve = func() error { return web.ServeTLS(l, "", "") }
	}
	ctx, stop := context.WithCancel(ctx)
	var background sync.WaitGroup
	background.Go(func() { s.reload(ctx) })
	background.Go(func() {
		<-ctx.Done()
		grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
		defer cancel()
		if web.Shutdown(grace) != nil {
			_ = web.Close() // hosts send again what was cut off
		}
	})
	err := serve()
	stop()
	background.Wait()
	if errors.Is(err, http.ErrServerClosed) {
		return nil
	}
	return err
}
