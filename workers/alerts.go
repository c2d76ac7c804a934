package workers

import (
	"go.temporal.io/sdk/worker"

	"github.com/aidr/aidr/activities"
)

func registerAlerts(_ worker.Registry, _ string, _ *activities.Deps) {}
