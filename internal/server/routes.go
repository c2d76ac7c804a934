package server

import (
	_ "embed"
	"net/http"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/fleet"
)

// OpenAPI describes the routes.
//
//go:embed openapi.yaml
var OpenAPI []byte

// Roles of routes that are not one token role's.
const (
	// Public routes take no token, and so tell nothing about sessions or hosts.
	Public fleet.Role = "public"
	// AnyRole routes take every token.
	AnyRole fleet.Role = "any"
)

// Route is one operation of the API.
type Route struct {
	// Pattern is a method and a path, as http.ServeMux takes them.
	Pattern string
	Role    fleet.Role
	// Handle returns the body to send as JSON, nil for 204, a Reply for another status,
	// or an http.Handler that writes for itself. See Errorf for its errors.
	Handle func(*Request) (any, error)
}

// Routes lists the whole API.
func (s *Server) Routes() []Route {
	return slices.Concat(
		s.serviceRoutes(),
		s.hostRoutes(),
		s.ingestRoutes(),
		s.snapshotRoutes(),
		s.sessionRoutes(),
		s.respondRoutes(),
		s.reanalysisRoutes(),
		s.decisionRoutes(),
		s.tokenRoutes(),
	)
}

func (s *Server) serviceRoutes() []Route {
	serve := func(h http.HandlerFunc) func(*Request) (any, error) {
		return func(*Request) (any, error) { return h, nil }
	}
	return []Route{
		{"GET /healthz", Public, serve(s.Health.Live)},
		{"GET /readyz", Public, serve(s.Health.Ready)},
		{"GET /metrics", fleet.Read, serve(s.Metrics.Handler().ServeHTTP)},
		{"GET /v1/openapi.yaml", Public, serve(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "application/yaml")
			_, _ = w.Write(OpenAPI) // the client has gone
		})},
	}
}

// unrouted returns the error for a request that no API route takes, so that it is
// JSON like every other, and not a page of whatever is mounted at the root.
func (s *Server) unrouted(w http.ResponseWriter, r *http.Request, pattern string) error {
	if pattern != "" && (!strings.HasPrefix(r.URL.Path, "/v1/") || strings.Contains(pattern, "/v1/")) {
		return nil
	}
	var methods []string
	for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodDelete} {
		if _, other := s.mux.Handler(&http.Request{Method: method, URL: r.URL, Host: r.Host}); strings.Contains(other, "/v1/") {
			methods = append(methods, method)
		}
	}
	if len(methods) > 0 {
		w.Header().Set("Allow", strings.Join(methods, ", "))
		return Errorf(http.StatusMethodNotAllowed, "this path takes %s", strings.Join(methods, " or "))
	}
	return Errorf(http.StatusNotFound, "no such route; /v1/openapi.yaml lists them")
}
