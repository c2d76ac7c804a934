package workers

import (
	"go.temporal.io/sdk/worker"

	"github.com/aidr/aidr/activities"
	"github.com/aidr/aidr/schema"
	"github.com/aidr/aidr/workflows"
)

func registerAlerts(r worker.Registry, queue string, deps *activities.Deps) {
	if queue == schema.QueueCPU {
		r.RegisterWorkflow(workflows.Alert)
		r.RegisterActivity(&activities.Alerts{Deps: deps})
	}
}
