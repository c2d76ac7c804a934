package console

import (
	"errors"
	"net/http"
	"slices"

	"github.com/aidr/aidr/internal/gauntlet/score"
	"github.com/aidr/aidr/internal/learnt"
	"github.com/aidr/aidr/internal/runlog"
	"github.com/aidr/aidr/schema"
)

type runsPage struct {
	Gauntlet []runlog.Entry[score.Metrics]
	Crucible []runlog.Entry[schema.CrucibleResult]
	Guidance []learnt.Version
	// Problem is why some are missing.
	Problem error
}

func (c *console) listRuns(r *request) (http.Handler, error) {
	gauntlet, gauntletErr := runlog.Gauntlet.List(r.Context(), c.Store)
	crucible, crucibleErr := runlog.Crucible.List(r.Context(), c.Store)
	history, err := learnt.Load(r.Context(), c.Store)
	slices.Reverse(history.Versions)
	return c.page(r, "runs", "Runs", runsPage{gauntlet, crucible, history.Versions, errors.Join(gauntletErr, crucibleErr, err)}), nil
}
