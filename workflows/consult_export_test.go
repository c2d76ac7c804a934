package workflows

import (
	"strconv"

	"go.temporal.io/sdk/workflow"

	"github.com/aidr/aidr/activities"
	"github.com/aidr/aidr/schema"
)

// Consult runs consult alone. The test environment gives all runs one id, so run
// tells them apart.
func Consult(ctx workflow.Context, draft activities.Draft, settings schema.Settings, run int) (out activities.RecordInput, err error) {
	workflow.GetInfo(ctx).OriginalRunID = strconv.Itoa(run)
	out.Draft, out.Steps, err = consult(ctx, draft, settings)
	return out, err
}
