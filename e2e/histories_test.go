package e2e_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.temporal.io/api/temporalproto"

	"github.com/aidr/aidr/internal/history"
	"github.com/aidr/aidr/internal/model/modeltest"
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
