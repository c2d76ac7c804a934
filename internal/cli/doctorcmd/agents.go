package doctorcmd

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/cli/view"
	"github.com/aidr/aidr/internal/dredge"
	"github.com/aidr/aidr/internal/guard"
	"github.com/aidr/aidr/internal/guard/install"
	"github.com/aidr/aidr/internal/mcpconfig"
)

func (d *doctor) checkAgents(ctx context.Context) {
	agents, err := dredge.Survey(ctx, dredge.OptionsFrom(d.cfg))
	if err != nil {
		d.report("agents", broken, "%v", err)
	} else if len(agents) == 0 {
		d.report("agents", warning, "none found; 'aidr scan' lists where it looks, and takes a path")
	}
	for _, a := range agents {
		d.reportAgent(a)
	}
}

func (d *doctor) reportAgent(a dredge.AgentSurvey) {
	name, where := a.Agent, strings.Join(a.Paths, ", ")
	if name == "" {
		name = "dredge.paths"
	}
	if a.Sessions == 0 {
		d.report(name, warning, "no session in %s; if you have used this agent, its format may have changed", where)
	} else {
		d.report(name, fine, "%s, %.1f MB, the latest on %s, in %s", app.Count(a.Sessions, "session"), float64(a.Bytes)/1e6, view.Time(a.Latest), where)
	}
	var unknown []string
	for _, kind := range slices.Sorted(maps.Keys(a.Unknown)) {
		unknown = append(unknown, fmt.Sprintf("%s (%d)", kind, a.Unknown[kind]))
	}
	if len(unknown) > 0 {
		d.report(name, warning, "record types not understood: %s", strings.Join(unknown, ", "))
	}
	if a.Gaps > 0 {
		d.report(name, warning, "%s in its transcripts", app.Count(a.Gaps, "unreadable part"))
	}
	for _, problem := range a.Problems {
		d.report(name, warning, "%s", problem)
	}
}

func (d *doctor) checkGuard(context.Context) {
	if _, err := guard.LoadPolicy(d.cfg, ""); err != nil {
		d.report("guard", broken, "%v", err)
	}
	if until := guard.PausedUntil(d.cfg); until.After(time.Now()) {
		d.report("guard", warning, "paused until %s", view.Time(until))
	}
	hooks, err := install.Hooks(mcpconfig.UserHomes(), d.cfg.DataDir)
	if err != nil {
		d.report("guard", broken, "%v", err)
	} else if len(hooks) == 0 {
		d.report("guard", unused, "no agent that has hooks was found")
	}
	for _, h := range hooks {
		switch {
		case h.Problem == "" && h.Observes:
			d.report("guard", warning, "%s: its hooks only observe; run 'aidr guard install' again to enforce", h.Agent)
		case h.Problem == "":
			d.report("guard", fine, "%s: each hook in %s has fired", h.Agent, h.Path)
		case h.Installed:
			d.report("guard", warning, "%s: %s", h.Agent, h.Problem)
		default:
			d.report("guard", unused, "%s: %s", h.Agent, h.Problem)
		}
	}
}
