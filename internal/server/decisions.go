package server

import (
	"bytes"
	"net/http"
	"time"

	"github.com/aidr/aidr/internal/fleet"
)

const (
	mostDecisions = 500
	usualSpan     = 7 * 24 * time.Hour
)

func (s *Server) decisionRoutes() []Route {
	return []Route{
		{"POST /v1/decisions", fleet.Ingest, s.putDecisions},
		{"GET /v1/decisions", fleet.Read, s.listDecisions},
	}
}

func (s *Server) putDecisions(r *Request) (any, error) {
	var in fleet.DecisionList
	if err := r.decodeFromHost(&in, s.Config.Serve.MaxBody()); err != nil {
		return nil, err
	} else if len(in.Decisions) > mostDecisions {
		return nil, Errorf(http.StatusBadRequest, "send at most %d decisions at once", mostDecisions)
	}
	for i, d := range in.Decisions {
		if d.ID == "" || max(len(d.ID), len(d.Kind), len(d.EntryHash)) > longestLabel || !bytes.HasPrefix(d.Record, []byte("{")) {
			return nil, Errorf(http.StatusBadRequest, "decision %d needs a short id, and an object as its record", i+1)
		}
	}
	for _, d := range in.Decisions {
		d.Record = s.Redactor.JSON(d.Record)
		if err := s.Fleet.PutDecision(r.Context(), r.Token, d); err != nil {
			return nil, err
		}
	}
	return nil, nil
}

func (s *Server) listDecisions(r *Request) (any, error) {
	params := r.Params()
	filter := fleet.DecisionFilter{
		HostID: params.String("host_id"), Since: params.Time("since"), Until: params.Time("until"),
		Limit: params.Int("limit", usualPage, 1, largestPage),
	}
	if err := params.Err(); err != nil {
		return nil, err
	}
	switch {
	case !filter.Since.IsZero():
	case filter.Until.IsZero():
		filter.Since = time.Now().Add(-usualSpan)
	default:
		filter.Since = filter.Until.Add(-usualSpan)
	}
	decisions, err := s.Fleet.Decisions(r.Context(), filter)
	return fleet.DecisionList{Decisions: decisions}, err
}
