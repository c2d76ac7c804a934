package respondcmd_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"gopkg.in/yaml.v3"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/cli/respondcmd"
	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/demo"
	"github.com/aidr/aidr/internal/judge"
	"github.com/aidr/aidr/internal/records"
	"github.com/aidr/aidr/internal/redact"
	"github.com/aidr/aidr/schema"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"aidr": func() { os.Exit(app.Main(respondcmd.Commands)) }})
}

func TestScripts(t *testing.T) {
	examples, err := filepath.Abs("../../../examples/rules")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata", RequireExplicitExec: true,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"record": record, "found": found, "expand": expand},
		Setup: func(env *testscript.Env) error {
			env.Setenv("AIDR_DATA_DIR", filepath.Join(env.WorkDir, "data"))
			env.Setenv("TZ", "UTC")
			env.Setenv("EXAMPLES", examples)
			for i := range 4 {
				env.Setenv(fmt.Sprint("TOKEN", i), "ghp_"+schema.Digest("token", strconv.Itoa(i))[:36])
			}
			return nil
		},
	})
}

// expand FILE fills in the tokens, which are made at run time.
func expand(ts *testscript.TestScript, _ bool, args []string) {
	text := regexp.MustCompile(`\$TOKEN\d`).ReplaceAllStringFunc(ts.ReadFile(args[0]), func(name string) string { return ts.Getenv(name[1:]) })
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o600))
}

// found 'ID:HOW ...' ARGS... hunts, and checks that exactly those sessions are found.
func found(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(ts.Exec("aidr", append([]string{"hunt", "--json"}, args[1:]...)...))
	var got []string
	for line := range strings.Lines(ts.ReadFile("stdout")) {
		hit := struct{ ID, Outcome string }{Outcome: "seen"}
		ts.Check(json.Unmarshal([]byte(line), &hit))
		got = append(got, hit.ID+":"+hit.Outcome)
	}
	if slices.Sort(got); strings.Join(got, " ") != args[0] {
		ts.Fatalf("found %v, want %s", got, args[0])
	}
}

// thread is a session in a script.
type thread struct {
	ID, Parent, Prompt string
	At                 int
	Calls              []struct {
		Run, Tool, Server, Result string
		Args                      map[string]any
		Status                    schema.CallStatus
	}
}

func (t thread) event(began time.Time) *schema.AgentEvent {
	ev := &schema.AgentEvent{ID: t.ID, SessionID: t.ID, Source: "test", Host: "laptop", User: "dev", CWD: "/work/app", Timestamp: began}
	add := func(m schema.Message) {
		m.Seq = len(ev.Messages) + 1
		ev.Messages = append(ev.Messages, m)
	}
	if add(schema.Message{Type: schema.UserPrompt, Content: t.Prompt}); t.Parent != "" {
		ev.SessionID, ev.ParentID, ev.ParentSeq, ev.Messages[0].Type = t.Parent, t.Parent, t.At, schema.Delegation
	}
	for i, c := range t.Calls {
		if c.Run != "" {
			c.Tool, c.Args = "Bash", map[string]any{"command": c.Run}
		}
		if c.Status == "" {
			c.Status = schema.CallSucceeded
		}
		args, _ := json.Marshal(c.Args)
		call := schema.ToolCall{ToolName: c.Tool, ServerName: c.Server, Arguments: args, CallID: strconv.Itoa(i), Status: c.Status, ResultSeq: len(ev.Messages) + 2}
		add(schema.Message{Type: schema.ToolCalling, ToolCalls: []schema.ToolCall{call}})
		add(schema.Message{Type: schema.ToolResult, CallID: call.CallID, Content: c.Result})
	}
	return ev
}

// record FILE|demo judges and indexes sessions as the workflow does, with no Temporal.
func record(ts *testscript.TestScript, _ bool, args []string) {
	ctx := context.Background()
	cfg, err := config.Load(ts.Getenv("AIDR_DATA_DIR"), "")
	ts.Check(err)
	r, err := records.Open(ctx, cfg)
	ts.Check(err)
	defer r.Close()
	installation, err := config.LoadInstallation(cfg.DataDir)
	ts.Check(err)
	redactor, err := redact.New(installation.Key, cfg.Redaction)
	ts.Check(err)
	var events []*schema.AgentEvent
	if args[0] == "demo" {
		events, err = demo.Events(ctx, installation.ID, redactor, r.Store)
		ts.Check(err)
	} else {
		var threads []thread
		expand(ts, false, args)
		ts.Check(yaml.Unmarshal([]byte(ts.ReadFile(args[0])), &threads))
		for i, t := range threads {
			events = append(events, t.event(time.Date(2026, 3, 1+i, 9, 0, 0, 0, time.UTC)))
		}
	}
	for _, ev := range events {
		redactor.Event(ev)
		ref, err := r.Store.PutEvent(ctx, ev)
		ts.Check(err)
		v, err := judge.Evidence(ctx, r.Store, ev, schema.Settings{}, time.Now())
		ts.Check(err)
		v.Transcript = ref
		_, err = r.Add(ctx, *v)
		ts.Check(err)
	}
}
