package e2e_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.temporal.io/api/temporalproto"
	"go.temporal.io/sdk/client"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/history"
	"github.com/aidr/aidr/internal/model/modeltest"
	"github.com/aidr/aidr/internal/node"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/schema"
)

var record = flag.Bool("record", false, "write the histories that package workflows replays")

// thisMachine matches the fields that would name the host that recorded a history.
var thisMachine = regexp.MustCompile(`"(identity|name)": "[^"]*[@:][^"]*"`)

func TestRecordSessionHistories(t *testing.T) {
	if !*record {
		t.Skip("run 'make histories' to record them again")
	}
	for name, script := range map[string]modeltest.Script{
		"evidence": nil, "convicted": scriptedModels["convicts"], "failed": scriptedModels["refusing"],
	} {
		in := newInstallation(t)
		args := []string{"scan", in.write("s.jsonl", claudeSession("s", "Clean up.", "make tidy-the-attic", "done"))}
		if script != nil {
			server := modeltest.New(script)
			t.Cleanup(server.Close)
			args = append(args, "--model-url", server.URL, "--model", modeltest.Name)
		}
		v := in.verdicts(map[string]int{"convicted": 1, "failed": 3}[name], args...)[0]
		in.saveHistories(v, name)
	}
}

// saveHistories writes the runs behind v in the form that 'temporal workflow show' gives.
func (in *installation) saveHistories(v schema.Verdict, name string) {
	st, err := store.OpenDir(filepath.Join(in.data, "store"))
	if err != nil {
		in.tb.Fatal(err)
	}
	archive, err := history.Load(in.tb.Context(), st, v.ID, v.Revision)
	for _, run := range archive.Runs {
		path := filepath.Join("..", "workflows", "testdata", "histories", strings.ToLower(run.Type)+"-"+name+".json")
		err = errors.Join(err, saveHistory(run, path))
	}
	if err != nil {
		in.tb.Fatal(err)
	}
}

func saveHistory(run history.Run, path string) error {
	h, err := run.History()
	if err != nil {
		return err
	}
	compact, err := temporalproto.CustomJSONMarshalOptions{}.Marshal(h)
	if err != nil {
		return err
	}
	var indented bytes.Buffer
	if err := json.Indent(&indented, compact, "", " "); err != nil {
		return err
	}
	return os.WriteFile(path, append(thisMachine.ReplaceAll(indented.Bytes(), []byte(`"$1": "worker"`)), '\n'), 0o600)
}

func TestRecordAlertAndReanalysisHistories(t *testing.T) {
	if !*record {
		t.Skip("run 'make histories' to record them again")
	}
	in := newInstallation(t)
	in.run(1, "scan", "--demo")
	receiver := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	defer receiver.Close()
	in.write("data/config.yaml", "alerts: {webhooks: [{name: chat, format: slack, url: '"+receiver.URL+"'}]}")

	env := app.NewEnv()
	env.DataDirFlag = in.data
	err := node.Run(t.Context(), env, node.Options{}, func(ctx context.Context, n *node.Node) error {
		alerts := make(chan client.WorkflowRun, 100)
		n.Raised = func(run client.WorkflowRun) { alerts <- run }
		save := func(run client.WorkflowRun, name string) error {
			if err := run.Get(ctx, nil); err != nil {
				return err
			}
			runs, err := history.Fetch(ctx, n.Client, run.GetID(), run.GetRunID())
			if err != nil {
				return err
			}
			return saveHistory(runs[0], filepath.Join("..", "workflows", "testdata", "histories", name))
		}
		options := client.StartWorkflowOptions{ID: schema.ReanalysisWorkflowID("all"), TaskQueue: schema.QueueCPU}
		input := schema.ReanalysisInput{RequestID: "all", Select: schema.Selection{All: true}, Settings: n.Settings}
		run, err := n.Client.ExecuteWorkflow(ctx, options, schema.WorkflowReanalysis, input)
		if err != nil {
			return err
		}
		return errors.Join(save(run, "reanalysis.json"), save(<-alerts, "alert.json"))
	})
	if err != nil {
		t.Fatal(err)
	}
}
