package server

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"go.temporal.io/api/serviceerror"
	"go.uber.org/zap"

	"github.com/aidr/aidr/internal/fleet"
	"github.com/aidr/aidr/schema"
)

// queryWait bounds the wait for a worker, of which there may be none.
const queryWait = 10 * time.Second

type reanalysis struct {
	// ID is empty if nothing was started.
	ID     string `json:"id,omitempty"`
	State  string `json:"state"`
	Total  int    `json:"total"`
	Done   int    `json:"done"`
	Failed int    `json:"failed"`
}

func (s *Server) reanalysisRoutes() []Route {
	return []Route{
		{"POST /v1/reanalyses", fleet.Admin, s.startReanalysis},
		{"GET /v1/reanalyses/{id}", fleet.Read, s.getReanalysis},
		{"DELETE /v1/reanalyses/{id}", fleet.Admin, s.cancelReanalysis},
	}
}

func (s *Server) startReanalysis(r *Request) (any, error) {
	var in struct {
		schema.Selection
		Rate   float64 `json:"rate"`
		DryRun bool    `json:"dry_run"`
	}
	if err := r.Decode(&in); err != nil {
		return nil, err
	}
	ways := slices.DeleteFunc([]bool{in.All, in.Stale, in.Query != "", in.Server != "", len(in.IDs) > 0}, func(chosen bool) bool { return !chosen })
	if len(ways) != 1 {
		return nil, Errorf(http.StatusBadRequest, "choose the sessions in one way: all, stale, query, server or ids")
	} else if in.Rate < 0 {
		return nil, Errorf(http.StatusBadRequest, "rate cannot be negative")
	}
	settings := s.Settings()
	ids, err := s.Operator.Select(r.Context(), in.Selection, settings)
	if err != nil || in.DryRun || len(ids) == 0 {
		return reanalysis{State: "not_started", Total: len(ids)}, err
	}
	id, run, err := s.Operator.Reanalyze(r.Context(), in.Selection, settings, in.Rate)
	if err != nil {
		return nil, err
	}
	s.Log.Info("re-analysis started", zap.String("WorkflowID", run.GetID()), zap.String("by", r.Token.ID))
	return Reply{http.StatusAccepted, reanalysis{ID: id, State: "running", Total: len(ids)}}, nil
}

func (s *Server) getReanalysis(r *Request) (any, error) {
	ctx, cancel := context.WithTimeout(r.Context(), queryWait)
	defer cancel()
	id := r.PathValue("id")
	described, err := s.Client.DescribeWorkflowExecution(ctx, schema.ReanalysisWorkflowID(id), "")
	if err != nil {
		return nil, unlessUnknown(err)
	}
	var progress schema.ReanalysisProgress
	answer, err := s.Client.QueryWorkflow(ctx, schema.ReanalysisWorkflowID(id), "", schema.QueryProgress)
	if err == nil {
		err = answer.Get(&progress)
	}
	state := strings.ToLower(described.GetWorkflowExecutionInfo().GetStatus().String())
	return reanalysis{ID: id, State: state, Total: progress.Total, Done: progress.Done, Failed: progress.Failed}, err
}

func (s *Server) cancelReanalysis(r *Request) (any, error) {
	return nil, unlessUnknown(s.Client.CancelWorkflow(r.Context(), schema.ReanalysisWorkflowID(r.PathValue("id")), ""))
}

func unlessUnknown(err error) error {
	if _, unknown := errors.AsType[*serviceerror.NotFound](err); unknown {
		return Errorf(http.StatusNotFound, "no such re-analysis")
	}
	return err
}
