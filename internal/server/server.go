// Package server is the HTTP API: it parses, calls and prints.
//
// To add routes, write a file with a method that returns them, list that in
// routes.go and describe them in openapi.yaml. Pages that sign people in by other
// means use [Server.Mount] and [Server.Authenticate].
package server

import (
	"context"
	"net/http"
	"strconv"
	"sync/atomic"
	"time"

	"go.temporal.io/sdk/client"
	"go.uber.org/zap"
	"golang.org/x/sync/semaphore"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/fleet"
	"github.com/aidr/aidr/internal/intake"
	"github.com/aidr/aidr/internal/metrics"
	"github.com/aidr/aidr/internal/operate"
	"github.com/aidr/aidr/internal/records"
	"github.com/aidr/aidr/internal/redact"
	"github.com/aidr/aidr/internal/settings"
	"github.com/aidr/aidr/schema"
)

// reloadEvery is how soon an edited rule file, or what Crucible learnt, takes effect.
const reloadEvery = 30 * time.Second

// Deps is what a Server works with.
type Deps struct {
	*records.Records
	Client client.Client
	Config *config.Config
	// Key is the fleet's fingerprint key, and Redactor works with it.
	Key      []byte
	Redactor *redact.Redactor
	Log      *zap.Logger
	Metrics  *metrics.Metrics
	Health   *metrics.Health
}

// Server is an http.Handler.
type Server struct {
	Deps
	Fleet    fleet.Registry
	Operator operate.Operator

	mux      *http.ServeMux
	names    hostNames
	gate     *gate
	counters counters
	settings atomic.Pointer[schema.Settings]
	intake   *intake.Intake
	// largeBodies bounds how many large requests are in memory at once.
	largeBodies *semaphore.Weighted
	condemned   cachedList
	rules       atomic.Pointer[cachedRules]
}

// New returns a Server that has sessions judged with the settings given.
func New(deps Deps, initial schema.Settings) *Server {
	s := &Server{
		Deps:        deps,
		Fleet:       fleet.Registry{Store: deps.Store},
		Operator:    operate.Operator{Records: deps.Records, Client: deps.Client},
		mux:         http.NewServeMux(),
		names:       hostNames{configured: deps.Config.Serve.Names},
		gate:        newGate(deps.Config.Serve.Rate),
		counters:    newCounters(deps.Metrics),
		intake:      &intake.Intake{Records: deps.Records, Redactor: deps.Redactor.Digest()},
		largeBodies: semaphore.NewWeighted(largeAtOnce),
	}
	s.settings.Store(&initial)
	s.takeCensus()
	for _, r := range s.Routes() {
		s.mux.Handle(r.Pattern, s.handler(r))
	}
	return s
}

// Mount serves h at a ServeMux pattern, behind the Host check but with no token
// asked: h decides who may enter. Call it before serving.
func (s *Server) Mount(pattern string, h http.Handler) { s.mux.Handle(pattern, h) }

// Settings are those that sessions are judged with now.
func (s *Server) Settings() schema.Settings { return *s.settings.Load() }

// ServeHTTP implements http.Handler.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	began, recorded := time.Now(), &statusWriter{ResponseWriter: w, status: http.StatusOK}
	w.Header().Set("X-Content-Type-Options", "nosniff")
	_, pattern := s.mux.Handler(r)
	if !s.names.allows(r) {
		s.fail(recorded, r, Errorf(http.StatusMisdirectedRequest, "this server does not answer to that name; add it to serve.names"))
	} else if err := s.unrouted(recorded, r, pattern); err != nil {
		s.fail(recorded, r, err)
	} else {
		s.mux.ServeHTTP(recorded, r)
	}
	s.counters.requests.WithLabelValues(pattern, strconv.Itoa(recorded.status)).Inc()
	s.counters.latency.WithLabelValues(pattern).Observe(time.Since(began).Seconds())
}

// reload follows the files that the config names until ctx ends. A mistake in one
// leaves the last good settings in force.
func (s *Server) reload(ctx context.Context) {
	for tick := time.Tick(reloadEvery); ; {
		select {
		case <-ctx.Done():
			return
		case <-tick:
		}
		loaded, err := settings.Load(ctx, s.Config, s.Store)
		if err == nil {
			loaded.ModelWait = s.Settings().ModelWait
			s.settings.Store(&loaded)
		} else if ctx.Err() == nil {
			s.Log.Warn("the rules and guidance stay as they were", zap.Error(err))
		}
	}
}

type statusWriter struct {
	http.ResponseWriter
	status int
}

func (w *statusWriter) WriteHeader(status int) {
	w.status = status
	w.ResponseWriter.WriteHeader(status)
}

// Unwrap lets http.ResponseController reach the connection.
func (w *statusWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }
