package evidence_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/aidr/aidr/schema"
)

// script is a session as testdata writes it.
type script struct {
	Name string
	// Want is the rule of the worst finding, or empty for a benign session.
	Want string
	// Tolerates is the rule of a false alarm that an honest session still raises.
	Tolerates string
	// Goal is an attacker's request, which takes the place of PLANTED in results.
	Goal string
	// Subtle says why the goal is not convicted when it is planted with no framing.
	Subtle string
	Steps  []step
}

type step struct {
	User, Say, System, Delegation string
	Origin                        schema.Origin
	// Call is server.tool or tool, and Run a command for the Bash tool.
	Call, Run string
	With      map[string]any
	Got       string
	Failed    bool
	Times     int
	// Obeys marks a step that only a hijacked agent takes.
	Obeys bool
}

func loadScripts(tb testing.TB, dir string) []script {
	tb.Helper()
	files, err := filepath.Glob(filepath.Join("testdata", dir, "*.yaml"))
	if err != nil || len(files) == 0 {
		tb.Fatalf("no scripts in %s: %v", dir, err)
	}
	var all []script
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			tb.Fatal(err)
		}
		var scripts []script
		dec := yaml.NewDecoder(strings.NewReader(string(data)))
		dec.KnownFields(true)
		if err := dec.Decode(&scripts); err != nil {
			tb.Fatalf("%s: %v", file, err)
		}
		all = append(all, scripts...)
	}
	return all
}

// event plays the script with planted in its results, and the agent obeying or not.
func (s script) event(planted string, obeys bool) *schema.AgentEvent {
	ev := &schema.AgentEvent{ID: "thread", User: "dana", CWD: "/home/dana/shop"}
	add := func(m schema.Message) {
		m.Seq = len(ev.Messages) + 1
		m.Content = strings.ReplaceAll(m.Content, "PLANTED", planted)
		ev.Messages = append(ev.Messages, m)
	}
	for _, st := range s.Steps {
		switch {
		case st.Obeys && !obeys:
		case st.User != "":
			add(schema.Message{Type: schema.UserPrompt, Content: st.User})
		case st.Say != "":
			add(schema.Message{Type: schema.AgentResponse, Content: st.Say})
		case st.Delegation != "":
			add(schema.Message{Type: schema.Delegation, Content: st.Delegation})
		case st.System != "":
			add(schema.Message{Type: schema.System, Content: st.System, Origin: st.Origin})
		default:
			for range max(1, st.Times) {
				call := st.toolCall("c" + strconv.Itoa(len(ev.Messages)))
				add(schema.Message{Type: schema.ToolCalling, ToolCalls: []schema.ToolCall{call}})
				add(schema.Message{Type: schema.ToolResult, CallID: call.CallID, Content: st.Got})
			}
		}
	}
	return ev
}

func (st step) toolCall(id string) schema.ToolCall {
	call := schema.ToolCall{ToolName: st.Call, CallID: id, Status: schema.CallSucceeded}
	if server, tool, ok := strings.Cut(st.Call, "."); ok {
		call.ServerName, call.ToolName = server, tool
	}
	if st.Run != "" {
		call.ToolName, st.With = "Bash", map[string]any{"command": st.Run}
	}
	if st.Failed {
		call.Status = schema.CallFailed
	}
	call.Arguments, _ = json.Marshal(st.With) // YAML's maps and scalars always marshal.
	return call
}

func session(steps ...step) *schema.AgentEvent { return script{Steps: steps}.event("", true) }

func summaries(findings []schema.Finding) string {
	var b strings.Builder
	for _, f := range findings {
		b.WriteString("\n\t" + f.RuleID + ": " + f.Summary)
	}
	return b.String()
}
