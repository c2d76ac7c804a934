package server

import (
	"net/http"
	"time"

	"go.uber.org/zap"

	"github.com/aidr/aidr/internal/fleet"
)

func (s *Server) tokenRoutes() []Route {
	return []Route{
		{"GET /v1/tokens", fleet.Admin, s.listTokens},
		{"POST /v1/tokens", fleet.Admin, s.createToken},
		{"DELETE /v1/tokens/{id}", fleet.Admin, s.revokeToken},
	}
}

func (s *Server) listTokens(r *Request) (any, error) {
	tokens, err := s.Fleet.Tokens(r.Context())
	return struct {
		Tokens []fleet.Token `json:"tokens"`
	}{tokens}, err
}

func (s *Server) createToken(r *Request) (any, error) {
	var in struct {
		Name    string     `json:"name"`
		Role    fleet.Role `json:"role"`
		Expires time.Time  `json:"expires"`
	}
	if err := r.Decode(&in); err != nil {
		return nil, err
	}
	token, secret, err := s.Fleet.CreateToken(r.Context(), in.Name, in.Role, in.Expires)
	if err != nil {
		return nil, err
	}
	s.Log.Info("token created", zap.String("token", token.ID), zap.String("role", string(token.Role)), zap.String("by", r.Token.ID))
	return Reply{http.StatusCreated, fleet.Issued{Token: token, Secret: secret}}, nil
}

func (s *Server) revokeToken(r *Request) (any, error) {
	token, err := s.Fleet.Revoke(r.Context(), r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	s.Log.Info("token revoked", zap.String("token", token.ID), zap.String("by", r.Token.ID))
	return token, nil
}
