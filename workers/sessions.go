package workers

import (
	"go.temporal.io/sdk/worker"

	"github.com/aidr/aidr/activities"
	"github.com/aidr/aidr/schema"
	"github.com/aidr/aidr/workflows"
)

func registerSessions(r worker.Registry, queue string, deps *activities.Deps) {
	if queue != schema.QueueCPU {
		return
	}
	r.RegisterWorkflow(workflows.Session)
	r.RegisterWorkflow(workflows.Trial)
	r.RegisterWorkflow(workflows.Reanalysis)
	r.RegisterActivity(&activities.Reanalyses{Deps: deps})
	r.RegisterActivity(&activities.Sessions{Deps: deps})
}
