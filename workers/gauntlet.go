package workers

import (
	"go.temporal.io/sdk/worker"

	"github.com/aidr/aidr/activities"
)

func registerGauntlet(_ worker.Registry, _ string, _ *activities.Deps) {}
