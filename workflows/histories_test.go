package workflows_test

import (
	"log/slog"
	"path/filepath"
	"testing"

	"go.temporal.io/sdk/log"
	"go.temporal.io/sdk/worker"

	"github.com/aidr/aidr/workflows"
)

// A failure here means that workflows which are running would break on an upgrade.
// Put the change behind workflow.GetVersion, and keep the old history beside a new one.
func TestRecordedHistoriesReplay(t *testing.T) {
	paths, err := filepath.Glob("testdata/histories/*.json")
	if err != nil || len(paths) == 0 {
		t.Fatalf("found no histories (%v)", err)
	}
	replayer, err := worker.NewWorkflowReplayerWithOptions(worker.WorkflowReplayerOptions{DisableDeadlockDetection: true})
	if err != nil {
		t.Fatal(err)
	}
	for _, w := range []any{
		workflows.Alert, workflows.Case, workflows.Crucible, workflows.GauntletRun, workflows.Investigation, workflows.Trial, workflows.Reanalysis, workflows.ServerAudit, workflows.Session,
	} {
		replayer.RegisterWorkflow(w)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			if err := replayer.ReplayWorkflowHistoryFromJSONFile(log.NewStructuredLogger(slog.New(slog.DiscardHandler)), path); err != nil {
				t.Error(err)
			}
		})
	}
}
