package server

import (
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/aidr/aidr/internal/fleet"
	"github.com/aidr/aidr/internal/index"
	"github.com/aidr/aidr/internal/metrics"
	"github.com/aidr/aidr/schema"
)

type counters struct {
	requests *prometheus.CounterVec
	latency  *prometheus.HistogramVec
	queued   prometheus.Counter
}

func newCounters(m *metrics.Metrics) counters {
	c := counters{
		requests: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "aidr_http_requests_total", Help: "Requests answered, by route and status.",
		}, []string{"route", "status"}),
		latency: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name: "aidr_http_request_seconds", Help: "Time to answer a request, by route.",
		}, []string{"route"}),
		queued: prometheus.NewCounter(prometheus.CounterOpts{
			Name: "aidr_sessions_queued_total", Help: "Sessions that this server took and passed on to be judged.",
		}),
	}
	m.Registry.MustRegister(c.requests, c.latency, c.queued)
	return c
}

func (s *Server) takeCensus() {
	s.Metrics.Census("aidr_sessions", "Sessions by their latest verdict, with rulings applied.", "verdict", 15*time.Second,
		func(ctx context.Context) (map[string]int, error) {
			found, err := s.Index.Count(ctx, index.Filter{})
			counts := map[string]int{}
			for _, o := range []schema.Outcome{schema.Malicious, schema.Suspicious, schema.Inconclusive, schema.Benign} {
				counts[string(o)] = found[o]
			}
			return counts, err
		})
	s.Metrics.Census("aidr_hosts", "Enrolled hosts by state.", "state", 5*time.Minute,
		func(ctx context.Context) (map[string]int, error) {
			hosts, err := s.Fleet.Hosts(ctx, s.Config.Serve.SilentAfter)
			counts := map[string]int{string(fleet.Silent): 0, string(fleet.Behind): 0, string(fleet.Reporting): 0, string(fleet.Revoked): 0}
			for _, h := range hosts {
				counts[string(h.State)]++
			}
			return counts, err
		})
}
