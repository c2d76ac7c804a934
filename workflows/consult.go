package workflows

import (
	"errors"

	"go.temporal.io/sdk/workflow"

	"github.com/aidr/aidr/activities"
	"github.com/aidr/aidr/schema"
)

// consult has the models judge a draft.
func consult(_ workflow.Context, draft activities.Draft, _ schema.Settings) (activities.Draft, []schema.Step, error) {
	return draft, nil, errors.New("this build cannot use models")
}
