// Package console is the web console of 'aidr serve': pages rendered on the server,
// which work with no script and load nothing from anywhere else.
//
// To add a page, write its handler in a file of its own, its template in templates/,
// and list it in routes. A GET needs the role read, and a POST admin unless its route
// says otherwise.
package console

import (
	"errors"
	"net/http"

	"go.uber.org/zap"

	"github.com/aidr/aidr/internal/console/signin"
	"github.com/aidr/aidr/internal/console/temporalui"
	"github.com/aidr/aidr/internal/fleet"
	"github.com/aidr/aidr/internal/pay"
	"github.com/aidr/aidr/internal/server"
)

// largestForm has room for a text to test, or a list to hunt for.
const largestForm = 4 << 20

// Options are what the console needs beyond the API's server.
type Options struct {
	// Pay is this host's ledger of payments.
	Pay *pay.Authority
	// Namespace is the one that the server's client works in.
	Namespace string
	// TemporalUI is served at temporalui.Path, behind the sign-in.
	TemporalUI http.Handler
}

type console struct {
	*server.Server
	Options
	desk    signin.Desk
	origins *http.CrossOriginProtection
	hosts   memo[[]fleet.Host]
	queues  memo[[]backlog]
}

// request is an HTTP request whose visitor is known.
type request struct {
	*http.Request
	signin.Visitor
	writer http.ResponseWriter
}

// A handler returns a page, a redirect or any other reply. See server.Explain for its errors.
type handler func(*request) (http.Handler, error)

type route struct {
	pattern string
	role    fleet.Role
	handle  handler
}

// Mount adds the console's pages to s, whose check of the Host header covers them too.
func Mount(s *server.Server, opts Options) {
	c := &console{Server: s, Options: opts, desk: signin.Desk{Store: s.Store}, origins: http.NewCrossOriginProtection()}
	for _, r := range c.routes() {
		s.Mount(r.pattern, c.serve(r))
	}
}

func (c *console) routes() []route {
	return []route{
		{"GET /signin", server.Public, c.signInForm},
		{"POST /signin", server.Public, c.signIn},
		{"POST /signout", server.Public, c.signOut},
		{"GET /{$}", fleet.Read, c.overview},
		{"GET /queue", fleet.Read, c.queue},
		{"POST /queue", fleet.Admin, c.actOnQueue},
		{"GET /sessions/{id}", fleet.Read, c.session},
		{"GET /sessions/{id}/messages/{seq}", fleet.Read, c.message},
		{"GET /sessions/{id}/revisions/{revision}/steps/{step}", fleet.Read, c.step},
		{"POST /sessions/{id}/ruling", fleet.Admin, c.rule},
		{"POST /sessions/{id}/reanalysis", fleet.Admin, c.reanalyzeSession},
		{"GET /reanalyses/{id}", fleet.Read, c.reanalysis},
		{"POST /reanalyses/{id}/cancel", fleet.Admin, c.cancelReanalysis},
		{"GET /sessions/{id}/impact", fleet.Read, c.impact},
		{"GET /hunt", fleet.Read, c.hunt},
		{"POST /hunt", fleet.Read, c.hunt},
		{"GET /secrets", fleet.Read, c.listSecrets},
		{"GET /servers", fleet.Read, c.listServers},
		{"GET /runs", fleet.Read, c.listRuns},
		{"GET /hosts", fleet.Read, c.listHosts},
		{"GET /code/{digest}", fleet.Read, c.code},
		{"GET /guard", fleet.Read, c.listDecisions},
		{"POST /guard", fleet.Read, c.listDecisions},
		{"GET /guard/{id}", fleet.Read, c.decision},
		{"POST /guard/{id}/permit", fleet.Admin, c.permit},
		{"GET /payments", fleet.Read, c.listPayments},
		{"GET /payments/case", fleet.Read, c.payment},
		{"POST /payments/case", fleet.Admin, c.settle},
		{temporalui.Path + "/", fleet.Read, func(*request) (http.Handler, error) { return c.TemporalUI, nil }},
		{"/", fleet.Read, func(*request) (http.Handler, error) { return nil, notFound("there is no such page") }},
	}
}

func (c *console) serve(route route) http.HandlerFunc {
	return func(w http.ResponseWriter, plain *http.Request) {
		h := w.Header()
		h.Set("Cache-Control", "no-store")
		h.Set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'")
		h.Set("Cross-Origin-Opener-Policy", "same-origin")
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("Referrer-Policy", "same-origin")
		r := &request{Request: plain, writer: w}
		reply, err := c.answer(route, r)
		if errors.Is(err, signin.ErrRefused) {
			reply = toSignIn(r)
		} else if err != nil {
			reply = c.problem(r, err)
		}
		reply.ServeHTTP(w, plain)
	}
}

func (c *console) answer(route route, r *request) (_ http.Handler, err error) {
	if c.crossSite(r.Request) {
		return nil, server.Errorf(http.StatusForbidden, "this request came from another site, and was refused")
	}
	if route.role != server.Public {
		if r.Visitor, err = c.visitor(r); err != nil {
			return nil, err
		} else if !r.Role.Allows(route.role) {
			return nil, server.Errorf(http.StatusForbidden, "this needs the role %s, and yours is %s", route.role, r.Role)
		}
	}
	if r.Header.Get("Content-Type") == "application/x-www-form-urlencoded" {
		if r.Body = http.MaxBytesReader(r.writer, r.Body, largestForm); r.ParseForm() != nil {
			return nil, badRequest("the form cannot be read, or is over %d MiB", largestForm>>20)
		}
	}
	return route.handle(r)
}

// crossSite lets another site link to a page, and do nothing else. Another port of
// this host is another site, though the browser would send it our cookie.
func (c *console) crossSite(r *http.Request) bool {
	site := r.Header.Get("Sec-Fetch-Site")
	foreign := site == "cross-site" || site == "same-site"
	return c.origins.Check(r) != nil || (foreign && r.Header.Get("Sec-Fetch-Dest") != "document")
}

func (c *console) problem(r *request, err error) http.Handler {
	e := server.Explain(err)
	if e.Status >= http.StatusInternalServerError && r.Context().Err() == nil {
		c.Log.Error("page failed", zap.String("route", r.Pattern), zap.Error(err))
	}
	p := c.page(r, "problem", http.StatusText(e.Status), sentence(e.Message))
	p.status = e.Status
	return p
}

// audit logs what a visitor read or did.
func (c *console) audit(r *request, what string, fields ...zap.Field) {
	c.Log.Info(what, append(fields, zap.String("by", r.Name), zap.String("token", r.TokenID))...)
}

// params reads the query string with the API's names and checks.
func (r *request) params() *server.Params { return (&server.Request{Request: r.Request}).Params() }

// field is a field of the posted form.
func (r *request) field(name string) string { return r.PostForm.Get(name) }

func badRequest(format string, args ...any) error {
	return server.Errorf(http.StatusBadRequest, format, args...)
}

func notFound(format string, args ...any) error {
	return server.Errorf(http.StatusNotFound, format, args...)
}
