// Package metrics offers one process's Prometheus metrics and health checks. They
// hold counts and states, and nothing from a session.
package metrics

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/aidr/aidr/internal/version"
)

// Metrics is safe for concurrent use.
type Metrics struct {
	// Registry takes the process's own collectors.
	Registry *prometheus.Registry
	vectors  sync.Map
}

// New returns metrics that describe the process and its build.
func New() *Metrics {
	m := &Metrics{Registry: prometheus.NewRegistry()}
	build := prometheus.NewGauge(prometheus.GaugeOpts{
		Name: "aidr_build_info", Help: "Always 1, with the version.", ConstLabels: prometheus.Labels{"version": version.String()},
	})
	build.Set(1)
	m.Registry.MustRegister(build, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return m
}

// Handler answers a scrape.
func (m *Metrics) Handler() http.Handler {
	return promhttp.HandlerFor(m.Registry, promhttp.HandlerOpts{ErrorHandling: promhttp.ContinueOnError})
}

// Listen serves /metrics, /healthz and /readyz at address until stop is called, and
// returns the address that it took.
func (m *Metrics) Listen(address string, health *Health) (_ net.Addr, stop func(), err error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, nil, fmt.Errorf("listen for metrics: %w; choose another address with --metrics-listen", err)
	}
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", m.Handler())
	mux.HandleFunc("GET /healthz", health.Live)
	mux.HandleFunc("GET /readyz", health.Ready)
	server := &http.Server{Handler: mux, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute}
	go func() { _ = server.Serve(listener) }() // it ends only when stopped, and probes notice if not
	return listener.Addr(), func() { _ = server.Close() }, nil
}

// Census publishes a gauge with one label, whose values count gives. Counting may be
// slow, so it is done at most once in every period, and only when scraped.
func (m *Metrics) Census(name, help, label string, period time.Duration, count func(context.Context) (map[string]int, error)) {
	m.Registry.MustRegister(&census{desc: prometheus.NewDesc(name, help, []string{label}, nil), period: period, count: count})
}

type census struct {
	desc   *prometheus.Desc
	period time.Duration
	count  func(context.Context) (map[string]int, error)

	mu     sync.Mutex
	counts map[string]int
	taken  time.Time
}

func (c *census) Describe(out chan<- *prometheus.Desc) { out <- c.desc }

func (c *census) Collect(out chan<- prometheus.Metric) {
	const patience = 8 * time.Second // within Prometheus's usual 10
	c.mu.Lock()
	defer c.mu.Unlock()
	if time.Since(c.taken) > c.period {
		ctx, cancel := context.WithTimeout(context.Background(), patience)
		defer cancel()
		counts, err := c.count(ctx)
		if err != nil {
			out <- prometheus.NewInvalidMetric(c.desc, errors.New("cannot count"))
			return
		}
		c.counts, c.taken = counts, time.Now()
	}
	for value, n := range c.counts {
		out <- prometheus.MustNewConstMetric(c.desc, prometheus.GaugeValue, float64(n), value)
	}
}
