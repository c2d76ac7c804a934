// Package consultation carries out the steps of asking models about a stored
// session: plan, sift, turn, tool and conclude.
//
// Each step takes references and small facts, and stores all that it reads and
// writes. So its input and output can go in a workflow's history, and with the
// models' replies at hand it can be run again offline.
package consultation

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/aidr/aidr/internal/detect"
	"github.com/aidr/aidr/internal/model"
	"github.com/aidr/aidr/internal/source"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/lenses"
	"github.com/aidr/aidr/schema"
)

// Service runs the steps. It is safe for concurrent use.
type Service struct {
	Store *store.Store
	// Key returns a model's API key. With no Key, the Service calls no model.
	Key func(schema.Model) string

	clients   model.Pool
	embedders sync.Map // a *model.Client to its *lenses.Embedder
}

// Subject is the session that a step is about.
type Subject struct {
	ID         string     `json:"id"`
	Transcript schema.Ref `json:"transcript"`
	// Evidence is the stored verdict on evidence alone.
	Evidence schema.Ref      `json:"evidence"`
	Settings schema.Settings `json:"settings"`
	// Run is the same for every step of one revision, also after a crash.
	Run string `json:"run"`
	// Fresh makes no use of what models said in earlier runs.
	Fresh bool `json:"fresh,omitempty"`
	// Dossier is what Plan stored.
	Dossier schema.Ref `json:"dossier,omitempty"`
}

func (s *Service) client(m *schema.Model) (*model.Client, error) {
	if s.Key == nil {
		return nil, errors.New("no reply is recorded, and models are not called offline")
	}
	return s.clients.Get(*m, s.Key(*m))
}

func (s *Service) put(ctx context.Context, sub Subject, v any) (schema.Ref, error) {
	return s.Store.PutJSON(ctx, store.SessionScope(sub.ID), v)
}

// open loads a planned case.
func (s *Service) open(ctx context.Context, sub Subject) (*detect.Case, detect.Plan, error) {
	var d dossier
	if err := s.Store.GetJSON(ctx, sub.Dossier, &d); err != nil {
		return nil, detect.Plan{}, err
	}
	c, err := s.load(ctx, sub)
	if err == nil {
		c.Ancestors = d.Ancestors
	}
	return c, d.Plan, err
}

// load returns a case without its ancestors and its servers' code.
func (s *Service) load(ctx context.Context, sub Subject) (*detect.Case, error) {
	ev, err := s.Store.GetEvent(ctx, sub.Transcript)
	if err != nil {
		return nil, err
	}
	var evidence schema.Verdict
	if err := s.Store.GetJSON(ctx, sub.Evidence, &evidence); err != nil {
		return nil, err
	}
	c := &detect.Case{Event: ev, Findings: evidence.Findings, Guidance: lenses.Builtin(), Off: sub.Settings.Off}
	if sub.Settings.Guidance == "" {
		return c, nil
	}
	c.Guidance = lenses.Guidance{}
	if err := s.Store.GetJSON(ctx, sub.Settings.Guidance, &c.Guidance); err != nil {
		return nil, err
	}
	if c.Guidance.Format > lenses.GuidanceFormat {
		return nil, fmt.Errorf("the guidance is %w: it has format %d, from a newer aidr; upgrade this one", store.ErrUnreadable, c.Guidance.Format)
	}
	return c, nil
}

// openForInspector is open with the servers' code.
func (s *Service) openForInspector(ctx context.Context, sub Subject) (*detect.Case, detect.Plan, error) {
	c, plan, err := s.open(ctx, sub)
	if err == nil {
		c.Servers, err = Servers(ctx, s.Store, c.Event.DeclaredServers)
	}
	return c, plan, err
}

// Servers loads the snapshots of servers, for SourceLens.
func Servers(ctx context.Context, st *store.Store, declared []schema.Server) ([]lenses.Server, error) {
	var servers []lenses.Server
	for _, d := range declared {
		server := lenses.Server{Name: d.Name, Missing: d.Missing}
		if d.Digest != "" {
			switch snap, err := source.Load(ctx, st, d.Digest); {
			case err == nil:
				server.Code = &snap
			case errors.Is(err, store.ErrNotFound) || errors.Is(err, store.ErrUnreadable):
				server.Missing = "its snapshot cannot be read from the store"
			default:
				return nil, err
			}
		}
		servers = append(servers, server)
	}
	return servers, nil
}
