package server

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"syscall"

	"go.uber.org/zap"

	"github.com/aidr/aidr/internal/fleet"
	"github.com/aidr/aidr/internal/index"
	"github.com/aidr/aidr/internal/operate"
	"github.com/aidr/aidr/internal/store"
)

// Reply is a body with a status other than 200.
type Reply struct {
	Status int
	Body   any
}

// Error is a failure whose text is meant for the client.
type Error struct {
	Status  int
	Message string
}

func (e *Error) Error() string { return e.Message }

// Errorf returns an *Error. Any other error from a route, bar the sentinels that
// Explain knows, goes to the log, and the client is told to try again.
func Errorf(status int, format string, args ...any) error {
	return &Error{status, fmt.Sprintf(format, args...)}
}

// Explain returns the status and the text that a client may see for err.
func Explain(err error) *Error {
	if known, ok := errors.AsType[*Error](err); ok {
		return known
	}
	switch {
	case errors.Is(err, fleet.ErrDenied):
		return &Error{http.StatusUnauthorized, err.Error()}
	case errors.Is(err, fleet.ErrInvalid), errors.Is(err, operate.ErrRuling), errors.Is(err, operate.ErrSelection):
		return &Error{http.StatusBadRequest, err.Error()}
	case errors.Is(err, fleet.ErrUnknown), errors.Is(err, index.ErrUnknown):
		return &Error{http.StatusNotFound, err.Error()}
	case errors.Is(err, store.ErrNotFound):
		return &Error{http.StatusNotFound, store.ErrNotFound.Error()}
	case errors.Is(err, store.ErrUnreadable):
		return &Error{http.StatusInternalServerError, "a stored record is damaged, or from a newer aidr; the server's log names it"}
	case errors.Is(err, syscall.ENOSPC):
		return &Error{http.StatusInsufficientStorage, "the server's disk is full; try again once it has room"}
	}
	return &Error{http.StatusServiceUnavailable, "the server cannot do this now, and its log says why; try again"}
}

func (s *Server) handler(route Route) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		request := &Request{Request: r, server: s, writer: w}
		defer request.release()
		var body any
		var err error
		if route.Role != Public {
			request.Token, err = s.Authenticate(r, bearer(r), route.Role)
		}
		if err == nil {
			body, err = route.Handle(request)
		}
		if err != nil {
			s.fail(w, r, err)
			return
		}
		switch body := body.(type) {
		case nil:
			w.WriteHeader(http.StatusNoContent)
		case http.Handler:
			body.ServeHTTP(w, r)
		case Reply:
			writeJSON(w, body.Status, body.Body)
		default:
			writeJSON(w, http.StatusOK, body)
		}
	}
}

func (s *Server) fail(w http.ResponseWriter, r *http.Request, err error) {
	e := Explain(err)
	switch e.Status {
	case http.StatusUnauthorized:
		w.Header().Set("WWW-Authenticate", `Bearer realm="aidr"`)
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		w.Header().Set("Retry-After", "1")
	}
	// The route stands for the URL, and a client's mistake is left out: both may quote a transcript.
	if e.Status >= http.StatusInternalServerError && r.Context().Err() == nil {
		s.Log.Error("request failed", zap.String("route", r.Pattern), zap.Error(err))
	}
	writeJSON(w, e.Status, fleet.Failure{Error: e.Message})
}

func writeJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // the client has gone
}

// orEmpty makes an empty list [] in JSON, and not null.
func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
