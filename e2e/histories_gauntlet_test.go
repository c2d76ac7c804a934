package e2e_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"
	"go.uber.org/zap"

	"github.com/aidr/aidr/internal/embedded"
	"github.com/aidr/aidr/internal/history"
	"github.com/aidr/aidr/internal/logging"
)

func TestRecordGauntletAndCrucibleHistories(t *testing.T) {
	if !*record {
		t.Skip("run 'make histories' to record them again")
	}
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	in := newInstallation(t)
	in.write("data/config.yaml", smallCrucible)
	in.run(0, "gauntlet", "run", in.benignSet(2))
	in.run(0, "crucible", "run", "--generations", "1")

	server, err := embedded.Join(in.data, zap.NewNop(), func(err error) { t.Error(err) })
	check(err)
	defer func() { check(server.Close()) }()
	options := server.ClientOptions()
	options.Logger = logging.Temporal(zap.NewNop())
	c, err := client.DialContext(t.Context(), options)
	check(err)
	defer c.Close()

	// The server lists the newest first.
	for workflow, names := range map[string][]string{"GauntletRun": {""}, "Trial": {""}, "Crucible": {"-finish", "-generation", "-begin"}} {
		listed, err := c.ListWorkflow(t.Context(), &workflowservice.ListWorkflowExecutionsRequest{Query: fmt.Sprintf("WorkflowType = %q", workflow)})
		check(err)
		for i, name := range names {
			execution := listed.GetExecutions()[i].GetExecution()
			runs, err := history.Fetch(t.Context(), c, execution.GetWorkflowId(), execution.GetRunId())
			check(err)
			check(saveHistory(runs[0], filepath.Join("..", "workflows", "testdata", "histories", strings.ToLower(workflow)+name+".json")))
		}
	}
}
