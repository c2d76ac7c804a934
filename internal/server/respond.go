package server

import (
	"cmp"
	"math"
	"net/http"

	"github.com/aidr/aidr/internal/fleet"
	"github.com/aidr/aidr/internal/indicator"
	"github.com/aidr/aidr/internal/respond"
)

const mostHunted = 10_000

func (s *Server) respondRoutes() []Route {
	return []Route{
		// A hunt is a POST so that a credential stays out of URLs, and so of proxies' logs.
		{"POST /v1/hunt", fleet.Read, s.hunt},
		{"GET /v1/secrets", fleet.Read, s.listSecrets},
		{"GET /v1/sessions/{id}/impact", fleet.Read, s.getImpact},
	}
}

func (s *Server) hunt(r *Request) (any, error) {
	params := r.Params()
	filter := params.Filter()
	filter.Limit, filter.Offset = params.Int("limit", usualPage, 1, largestPage), params.Int("offset", 0, 0, math.MaxInt32)
	var in struct {
		Values []string `json:"values"`
		Secret string   `json:"secret"`
	}
	if err := cmp.Or(params.Err(), r.Decode(&in)); err != nil {
		return nil, err
	} else if len(in.Values) > mostHunted || len(in.Values) == 0 && in.Secret == "" {
		return nil, Errorf(http.StatusBadRequest, "give a secret, or from 1 to %d values", mostHunted)
	}
	var needles []*indicator.Needle
	if in.Secret != "" {
		var err error
		if needles, err = respond.SecretNeedles(s.Redactor, in.Secret); err != nil {
			return nil, Errorf(http.StatusBadRequest, "%v", err)
		}
	}
	for i, value := range in.Values {
		n, err := respond.Needle(s.Redactor, value)
		if err != nil {
			return nil, Errorf(http.StatusBadRequest, "value %d: %v", i+1, err)
		}
		needles = append(needles, n)
	}
	return respond.Hunt(r.Context(), s.Index, needles, filter)
}

func (s *Server) listSecrets(r *Request) (any, error) {
	params := r.Params()
	filter := params.Filter()
	filter.Limit, filter.Offset = params.Int("limit", usualPage, 1, largestPage), params.Int("offset", 0, 0, math.MaxInt32)
	if err := params.Err(); err != nil {
		return nil, err
	}
	secrets, err := respond.Secrets(r.Context(), s.Index, filter)
	return struct {
		Secrets []respond.Secret `json:"secrets"`
	}{secrets}, err
}

func (s *Server) getImpact(r *Request) (any, error) {
	v, err := s.Index.Get(r.Context(), r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	return respond.Assess(r.Context(), s.Records, v)
}
