package server

import (
	"math"
	"net/http"
	"time"

	"go.uber.org/zap"

	"github.com/aidr/aidr/internal/fleet"
	"github.com/aidr/aidr/internal/operate"
	"github.com/aidr/aidr/schema"
)

const (
	usualPage    = 100
	largestPage  = 1000
	mostDaysLent = 3650
)

func (s *Server) sessionRoutes() []Route {
	return []Route{
		{"GET /v1/sessions", fleet.Read, s.listSessions},
		{"GET /v1/changes", fleet.Read, s.listChanges},
		{"GET /v1/sessions/{id}", fleet.Read, s.getSession},
		{"GET /v1/sessions/{id}/revisions", fleet.Read, s.getRevisions},
		{"GET /v1/sessions/{id}/transcript", fleet.Read, s.getTranscript},
		{"POST /v1/sessions/{id}/feedback", fleet.Admin, s.feedback},
	}
}

func (s *Server) listSessions(r *Request) (any, error) {
	params := r.Params()
	filter := params.Filter()
	filter.Limit, filter.Offset = params.Int("limit", usualPage, 1, largestPage), params.Int("offset", 0, 0, math.MaxInt32)
	if err := params.Err(); err != nil {
		return nil, err
	}
	verdicts, err := s.Index.List(r.Context(), filter)
	if err != nil {
		return nil, err
	}
	counts, err := s.Index.Count(r.Context(), filter)
	return struct {
		Sessions []schema.Verdict       `json:"sessions"`
		Counts   map[schema.Outcome]int `json:"counts"`
	}{orEmpty(verdicts), counts}, err
}

func (s *Server) listChanges(r *Request) (any, error) {
	params := r.Params()
	filter, cursor := params.Filter(), int64(params.Int("after", 0, 0, math.MaxInt))
	limit := params.Int("limit", usualPage, 1, largestPage)
	if err := params.Err(); err != nil {
		return nil, err
	}
	changes, err := s.Index.Changes(r.Context(), filter, cursor, limit)
	verdicts := make([]schema.Verdict, len(changes))
	for i := range changes {
		verdicts[i], cursor = changes[i].Verdict, changes[i].Cursor
	}
	return struct {
		Sessions []schema.Verdict `json:"sessions"`
		Cursor   int64            `json:"cursor"`
	}{verdicts, cursor}, err
}

func (s *Server) getSession(r *Request) (any, error) {
	return s.Index.Get(r.Context(), r.PathValue("id"))
}

func (s *Server) getRevisions(r *Request) (any, error) {
	v, err := s.Index.Get(r.Context(), r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	revisions, err := s.Store.Verdicts(r.Context(), v.ID)
	if err != nil {
		return nil, err
	}
	rulings, err := s.Store.Rulings(r.Context(), v.ID)
	return struct {
		Revisions []*schema.Verdict `json:"revisions"`
		Rulings   []schema.Ruling   `json:"rulings"`
	}{revisions, rulings}, err
}

func (s *Server) getTranscript(r *Request) (any, error) {
	v, err := s.Index.Get(r.Context(), r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	s.Log.Info("transcript read", zap.String("WorkflowID", schema.SessionWorkflowID(v.ID)), zap.String("by", r.Token.ID))
	return s.Store.GetEvent(r.Context(), v.Transcript)
}

func (s *Server) feedback(r *Request) (any, error) {
	var in struct {
		Decision  schema.Decision `json:"decision"`
		Reason    string          `json:"reason"`
		By        string          `json:"by"`
		Findings  []string        `json:"findings"`
		AllowDays int             `json:"allow_days"`
	}
	if err := r.Decode(&in); err != nil {
		return nil, err
	} else if in.AllowDays < 0 || in.AllowDays > mostDaysLent {
		return nil, Errorf(http.StatusBadRequest, "allow_days takes a number from 0 to %d", mostDaysLent)
	}
	v, err := s.Index.Get(r.Context(), r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	by := r.Token.Name
	if in.By != "" && in.By != by { // a name that the caller gives is only its word
		by = s.Redactor.Text(in.By) + " (through " + by + ")"
	}
	return s.Operator.Rule(r.Context(), v, operate.Feedback{
		Decision: in.Decision, By: by, Reason: s.Redactor.Text(in.Reason), Findings: in.Findings,
		AllowFor: time.Duration(in.AllowDays) * 24 * time.Hour,
	})
}
