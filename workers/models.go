package workers

import (
	"go.temporal.io/sdk/worker"

	"github.com/aidr/aidr/activities"
	"github.com/aidr/aidr/schema"
	"github.com/aidr/aidr/workflows"
)

func registerModels(r worker.Registry, queue string, deps *activities.Deps) {
	switch queue {
	case schema.QueueCPU:
		r.RegisterWorkflow(workflows.Investigation)
		fallthrough // for Conclude, a local activity
	case schema.QueueSifter, schema.QueueInspector:
		r.RegisterActivity(activities.NewModels(deps))
	}
}
