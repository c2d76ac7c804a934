package workers

import (
	"go.temporal.io/sdk/worker"

	"github.com/aidr/aidr/activities"
	"github.com/aidr/aidr/schema"
	"github.com/aidr/aidr/workflows"
)

func registerCrucible(r worker.Registry, queue string, deps *activities.Deps) {
	if queue == schema.QueueCrucible {
		r.RegisterWorkflow(workflows.Crucible)
		r.RegisterActivity(activities.NewCrucibles(deps))
	}
}
