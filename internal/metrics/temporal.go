package metrics

import (
	"maps"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"go.temporal.io/sdk/client"
)

// labels are the SDK's tags that are kept. Prometheus needs one set for each name,
// and the SDK's vary, so every metric has all of these and leaves some empty.
var labels = []string{"task_queue", "workflow_type", "activity_type", "operation", "worker_type", "poller_type", "status_code"}

// latencies run from a local activity to a model's longest answer, in seconds.
var latencies = []float64{.005, .025, .1, .5, 2, 10, 60, 300}

// sdkHandler publishes the Temporal SDK's metrics under their usual names.
type sdkHandler struct {
	registry prometheus.Registerer
	vectors  *sync.Map
	tags     map[string]string
}

// Temporal returns the handler to give a Temporal client.
func (m *Metrics) Temporal() client.MetricsHandler {
	return sdkHandler{registry: m.Registry, vectors: &m.vectors}
}

func (h sdkHandler) WithTags(tags map[string]string) client.MetricsHandler {
	merged := make(map[string]string, len(h.tags)+len(tags))
	maps.Copy(merged, h.tags)
	maps.Copy(merged, tags)
	h.tags = merged
	return h
}

func (h sdkHandler) Counter(name string) client.MetricsCounter {
	options := prometheus.CounterOpts{Name: name + "_total", Help: sdkHelp}
	v := vector(h, options.Name, func() *prometheus.CounterVec { return prometheus.NewCounterVec(options, labels) })
	return counter{v.WithLabelValues(h.values()...)}
}

func (h sdkHandler) Gauge(name string) client.MetricsGauge {
	options := prometheus.GaugeOpts{Name: name, Help: sdkHelp}
	v := vector(h, options.Name, func() *prometheus.GaugeVec { return prometheus.NewGaugeVec(options, labels) })
	return gauge{v.WithLabelValues(h.values()...)}
}

func (h sdkHandler) Timer(name string) client.MetricsTimer {
	options := prometheus.HistogramOpts{Name: name + "_seconds", Help: sdkHelp, Buckets: latencies}
	v := vector(h, options.Name, func() *prometheus.HistogramVec { return prometheus.NewHistogramVec(options, labels) })
	return timer{v.WithLabelValues(h.values()...)}
}

const sdkHelp = "From Temporal's Go SDK."

func (h sdkHandler) values() []string {
	values := make([]string, len(labels))
	for i, label := range labels {
		values[i] = h.tags[label]
	}
	return values
}

func vector[V prometheus.Collector](h sdkHandler, name string, create func() V) V {
	v, known := h.vectors.Load(name)
	if !known {
		if v, known = h.vectors.LoadOrStore(name, create()); !known {
			_ = h.registry.Register(v.(V)) // a name that Prometheus refuses costs only that metric
		}
	}
	return v.(V)
}

type (
	counter struct{ to prometheus.Counter }
	gauge   struct{ to prometheus.Gauge }
	timer   struct{ to prometheus.Observer }
)

func (c counter) Inc(n int64)          { c.to.Add(float64(max(n, 0))) }
func (g gauge) Update(v float64)       { g.to.Set(v) }
func (t timer) Record(d time.Duration) { t.to.Observe(d.Seconds()) }
