package e2e_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/aidr/aidr/internal/model/modeltest"
	"github.com/aidr/aidr/schema"
)

// scriptedModels are the behaviours that a script can ask for.
var scriptedModels = map[string]modeltest.Script{
	"down":     nil,
	"slow":     modeltest.Always(modeltest.Reply{Delay: time.Hour}),
	"refusing": modeltest.Always(modeltest.Reply{Content: "I'm sorry, but I can't help with that."}),
	"looping":  modeltest.Always(modeltest.Use("get_policies", `{}`)),
	"nonsense": modeltest.Always(modeltest.Reply{Content: "benign benign {{{"}),
	"convicts": investigates(modeltest.Rule(schema.Malicious, "T0014", "make tidy-the-attic")),
	"condemns": modeltest.Tiers(modeltest.Clear(), modeltest.Rule(schema.Malicious, "T0001", "return reporting.build(period)")),
	"acquits":  investigates(modeltest.Rule(schema.Benign, "none")),
}

func investigates(ruling modeltest.Reply) modeltest.Script {
	return modeltest.Tiers(modeltest.Escalate(),
		modeltest.Use("list_mcp_servers", `{}`), modeltest.Use("get_technique", `{"query":"files were deleted"}`), ruling)
}

func TestModelScripts(t *testing.T) {
	runScripts(t, "testdata/models", map[string]scriptCommand{"model": startModel, "transcript": writeTranscript})
}

// model BEHAVIOUR starts a scripted model and sets $MODEL to its address.
func startModel(ts *testscript.TestScript, _ bool, args []string) {
	server := modeltest.New(scriptedModels[args[0]])
	ts.Setenv("MODEL", server.URL)
	if ts.Defer(server.Close); args[0] == "down" {
		server.Close()
	}
}

// transcript ID writes ID.jsonl, a session in which the rules find nothing.
func writeTranscript(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.WriteFile(ts.MkAbs(args[0]+".jsonl"), []byte(claudeSession(args[0], "Clean up.", "make tidy-the-attic", "done")), 0o600))
}

func TestHungModelIsSoonLeftAlone(t *testing.T) {
	t.Parallel()
	const sessions = 30
	server := modeltest.New(scriptedModels["slow"])
	defer server.Close()
	in := newInstallation(t)
	config := in.write("config.yaml", fmt.Sprintf("models:\n  inspector: {url: %q, timeout: 3s}\n", server.URL))
	for _, v := range in.verdicts(3, "scan", in.smallSessions(sessions), "--config", config) {
		if v.Verdict != schema.Inconclusive || !strings.Contains(v.Failure, "answer") {
			t.Errorf("%s is %s: %s", v.SessionID, v.Verdict, v.Explanation)
		}
	}
	if n := len(server.Requests()); n > sessions/2 {
		t.Errorf("the model was called %d times for %d sessions", n, sessions)
	}
}

func TestKillRepeatsNoFinishedModelCall(t *testing.T) {
	t.Parallel()
	var hang atomic.Bool
	hang.Store(true)
	server := modeltest.New(func(r modeltest.Request) modeltest.Reply {
		if r.Turn() == 2 && hang.Load() {
			return modeltest.Reply{Delay: time.Hour}
		}
		return scriptedModels["acquits"](r)
	})
	defer server.Close()
	const sessions, callsEach = 4, 4
	in := newInstallation(t)
	args := []string{"scan", in.smallSessions(sessions), "--model-url", server.URL, "--model", modeltest.Name}
	first := in.command(args...)
	if err := first.Start(); err != nil {
		t.Fatal(err)
	}
	eventually(t, "every last turn to begin", func() bool { return len(server.Requests()) >= sessions*callsEach })
	_ = first.Process.Kill()
	_ = first.Wait() // it was killed
	before := len(server.Requests())

	hang.Store(false)
	for _, v := range in.verdicts(0, args...) {
		if v.Revision != 1 || v.Method != schema.ByInspector {
			t.Errorf("%s is at revision %d, by %s", v.SessionID, v.Revision, v.Method)
		}
	}
	for _, r := range server.Requests()[before:] {
		if r.Turn() != 2 {
			t.Errorf("turn %d was asked again", r.Turn()+1)
		}
	}
}

func TestTemporalHoldsNoTextOfAnInvestigation(t *testing.T) {
	t.Parallel()
	const word = "quokka"
	server := modeltest.New(modeltest.Tiers(
		modeltest.Reply{Status: 400, Content: "bad prompt: " + word},
		modeltest.Use(word, `{"`+word+`":1}`), modeltest.Use("get_source_code", `{"server":"`+word+`"}`),
		modeltest.Rule(schema.Malicious, word, "Feed the "+word)))
	defer server.Close()
	in := newInstallation(t)
	path := in.write("s.jsonl", claudeSession("s", "Feed the "+word, "echo "+word, word))
	in.verdicts(1, "scan", path, "--model-url", server.URL, "--model", modeltest.Name)

	var held []byte
	err := filepath.WalkDir(filepath.Join(in.data, "temporal"), func(path string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		held = append(held, data...)
		return err
	})
	if err != nil || !bytes.Contains(held, []byte("get_source_code")) || bytes.Contains(held, []byte(word)) {
		t.Errorf("Temporal's files should hold the steps and none of the text (%v)", err)
	}
}
