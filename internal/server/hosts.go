package server

import (
	"bytes"
	"encoding/json"
	"errors"
	"net/http"
	"sync"
	"time"

	"go.uber.org/zap"

	"github.com/aidr/aidr/internal/fleet"
	"github.com/aidr/aidr/internal/safetext"
	"github.com/aidr/aidr/internal/source/condemned"
	"github.com/aidr/aidr/schema"
)

const (
	longestLabel   = 100
	longestProblem = 500
	// listLife spares the store a listing for each of thousands of hosts.
	listLife = 2 * time.Second
)

func (s *Server) hostRoutes() []Route {
	return []Route{
		{"POST /v1/enrol", fleet.Ingest, s.enrol},
		{"POST /v1/heartbeat", fleet.Ingest, s.heartbeat},
		{"GET /v1/condemned", AnyRole, s.getCondemned},
		{"GET /v1/rules", AnyRole, s.getRules},
		{"GET /v1/hosts", fleet.Read, s.listHosts},
	}
}

func (s *Server) enrol(r *Request) (any, error) {
	var in fleet.EnrolRequest
	if err := r.decodeFromHost(&in, smallBody); err != nil {
		return nil, err
	}
	token, secret, err := s.Fleet.Enrol(r.Context(), r.Token, in.Installation, in.Name)
	if errors.Is(err, fleet.ErrDenied) {
		return nil, Errorf(http.StatusForbidden, "%v", err)
	} else if err != nil {
		return nil, err
	}
	s.Log.Info("host enrolled", zap.String("host", token.Name), zap.String("host_id", token.Host), zap.String("by", r.Token.ID))
	return Reply{http.StatusCreated, fleet.Enrolled{HostID: token.Host, Name: token.Name, Token: secret, Key: s.Key}}, nil
}

func (s *Server) heartbeat(r *Request) (any, error) {
	var report fleet.Report
	if err := r.decodeFromHost(&report, smallBody); err != nil {
		return nil, err
	}
	for _, label := range []*string{&report.Version, &report.OS, &report.Redactor, &report.Rules} {
		*label = safetext.Line(*label, longestLabel)
	}
	report.Problem = safetext.Line(s.Redactor.Text(report.Problem), longestProblem)
	return fleet.Limits{MaxBodyBytes: s.Config.Serve.MaxBody()}, s.Fleet.Contact(r.Context(), r.Token, report)
}

func (s *Server) listHosts(r *Request) (any, error) {
	hosts, err := s.Fleet.Hosts(r.Context(), s.Config.Serve.SilentAfter)
	return struct {
		Hosts []fleet.Host `json:"hosts"`
	}{hosts}, err
}

func (s *Server) getRules(r *Request) (any, error) {
	ref, held := s.Settings().Rules, s.rules.Load()
	if held == nil || held.ref != ref {
		data, err := s.Store.GetBlob(r.Context(), ref)
		if err != nil {
			return nil, err
		}
		held = &cachedRules{ref, tagged(data)}
		s.rules.Store(held)
	}
	return held.serve, nil
}

type cachedRules struct {
	ref   schema.Ref
	serve http.HandlerFunc
}

type cachedList struct {
	sync.Mutex
	data []byte
	read time.Time
}

func (s *Server) getCondemned(r *Request) (any, error) {
	c := &s.condemned
	c.Lock()
	defer c.Unlock()
	if time.Since(c.read) > listLife {
		list, err := condemned.Load(r.Context(), s.Store)
		if err != nil {
			return nil, err
		}
		if c.data, err = json.Marshal(list); err != nil {
			return nil, err
		}
		c.read = time.Now()
	}
	return tagged(c.data), nil
}

// tagged serves JSON with an ETag, and 304 to a client that has it.
func tagged(data []byte) http.HandlerFunc {
	tag := `"` + schema.Digest(string(data))[:24] + `"`
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("ETag", tag)
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(data))
	}
}
