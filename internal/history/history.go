// Package history keeps the Temporal histories behind each verdict in the store,
// where they outlive the namespace's retention.
package history

import (
	"context"
	"fmt"

	historypb "go.temporal.io/api/history/v1"
	"google.golang.org/protobuf/proto"

	"github.com/aidr/aidr/internal/store"
)

// Format is the version of an Archive.
const Format = 1

// Archive is the runs that made one revision: the Session's, then its children's.
type Archive struct {
	Format int   `json:"format"`
	Runs   []Run `json:"runs"`
}

// Run is one run of a workflow.
type Run struct {
	WorkflowID string `json:"workflow_id"`
	RunID      string `json:"run_id"`
	Type       string `json:"type"`
	// Events is a temporal.api.history.v1.History in protobuf's wire form.
	Events []byte `json:"events"`
}

// History decodes the run's events.
func (r Run) History() (*historypb.History, error) {
	h := new(historypb.History)
	if err := proto.Unmarshal(r.Events, h); err != nil {
		return nil, fmt.Errorf("the history of %s is damaged: %w", r.WorkflowID, err)
	}
	return h, nil
}

// Load returns a revision's archive, or store.ErrNotFound if it is not made yet.
func Load(ctx context.Context, st *store.Store, id string, revision int) (Archive, error) {
	var a Archive
	if err := st.Read(ctx, key(id, revision), &a); err != nil {
		return Archive{}, err
	}
	if a.Format > Format {
		return Archive{}, fmt.Errorf("the history has format %d, and this aidr reads up to %d; upgrade aidr", a.Format, Format)
	}
	return a, nil
}

func key(id string, revision int) string {
	return fmt.Sprintf("%s/history-%08d", store.SessionScope(id), revision)
}
