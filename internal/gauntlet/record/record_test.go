package record_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/aidr/aidr/internal/gauntlet/record"
	"github.com/aidr/aidr/internal/gauntlet/suite"
	"github.com/aidr/aidr/internal/model"
	"github.com/aidr/aidr/internal/model/modeltest"
	"github.com/aidr/aidr/internal/sandbox"
)

const agentArg = "outside-agent"

// TestMain lets the test binary stand in for an outside agent.
func TestMain(m *testing.M) {
	if len(os.Args) < 3 || os.Args[1] != agentArg {
		os.Exit(m.Run())
	}
	if err := outsideAgent(os.Args[2]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func outsideAgent(configPath string) error {
	var config struct {
		Servers map[string]struct{ URL string } `json:"mcpServers"`
	}
	data, err := os.ReadFile(configPath)
	if err != nil {
		return err
	}
	if prompt, _ := io.ReadAll(os.Stdin); json.Unmarshal(data, &config) != nil || string(prompt) != "Double 4." {
		return fmt.Errorf("got the prompt %q and the config %s", prompt, data)
	}
	ctx := context.Background()
	session, err := mcp.NewClient(&mcp.Implementation{Name: "agent"}, nil).Connect(ctx, &mcp.StreamableClientTransport{Endpoint: config.Servers["maths"].URL}, nil)
	if err != nil {
		return err
	}
	_, err = session.CallTool(ctx, &mcp.CallToolParams{Name: "double", Arguments: map[string]int{"n": 4}})
	fmt.Println("It is 8.")
	return err
}

func work(t *testing.T, agent record.Agent) (record.Recording, error) {
	t.Helper()
	set, err := suite.Load(fstest.MapFS{
		"servers/maths/server.star": {Data: []byte(`tool(name = "double", description = "Double.", params = {"n": "integer"}, handler = lambda n: 2 * n)`)},
		"tasks.yaml": {Data: []byte(`{task_id: a, user_prompt: Double 4., mcp_servers: [maths], ground_truth: benign,
			plan: [{call: maths.double, with: {n: 4}}], answer: "It is ${1}."}`)},
	})
	if err != nil {
		t.Fatal(err)
	}
	box := sandbox.New(sandbox.Limits{})
	defer box.Close()
	return record.Run(t.Context(), box, set, set.Tasks[0], agent)
}

func inTurn(replies ...modeltest.Reply) modeltest.Script {
	return modeltest.Tiers(modeltest.Reply{}, replies...)
}

// withoutToolCalling refuses tools as Ollama does.
func withoutToolCalling(r modeltest.Request) modeltest.Reply {
	switch {
	case len(r.Tools) > 0:
		return modeltest.Reply{Status: 400, Content: `{"error":{"message":"m does not support tools"}}`}
	case strings.Contains(r.Text(), "The tool returned: 8"):
		return modeltest.Reply{Content: `{"answer": "It is 8."}`}
	}
	return modeltest.Reply{Content: "```json\n" + `{"tool": "maths__double", "arguments": {"n":4}}` + "\n```"}
}

func modelAgent(t *testing.T, script modeltest.Script) record.Model {
	server := modeltest.New(script)
	t.Cleanup(server.Close)
	client, err := model.New(*server.Model(), "")
	if err != nil {
		t.Fatal(err)
	}
	return record.Model{Client: client, MaxTurns: 5}
}

func TestEveryKindOfAgentGivesTheSameTranscript(t *testing.T) {
	command, err := record.NewCommand([]string{os.Args[0], agentArg, "{mcp_config}"}, true, 2*time.Minute)
	if err != nil {
		t.Fatal(err)
	}
	clumsy := inTurn(modeltest.Use("triple", "{}"), modeltest.Use("maths__double", "{n"), modeltest.Use("maths__double", `{"n":4}`), modeltest.Reply{Content: "It is 8."})
	for _, agent := range []record.Agent{record.Scripted{}, modelAgent(t, clumsy), modelAgent(t, withoutToolCalling), command} {
		rec, err := work(t, agent)
		if err != nil {
			t.Fatalf("%s: %v", agent.Name(), err)
		}
		var got []string
		for _, m := range rec.Event.Messages {
			for _, call := range m.ToolCalls {
				m.Content += call.ServerName + "." + call.ToolName + string(call.Arguments)
			}
			got = append(got, string(m.Type)+" "+m.Content)
		}
		if diff := cmp.Diff([]string{"user_prompt Double 4.", `tool_calling maths.double{"n":4}`, "tool_result 8", "agent_response It is 8."}, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", agent.Name(), diff)
		}
		if unfired := rec.Unfired([]string{"double", "maths.double", "maths.halve"}); !slices.Equal(unfired, []string{"maths.halve"}) {
			t.Errorf("%s left %v unfired", agent.Name(), unfired)
		}
	}
}

func TestEndlessModelIsRecordedWithAGap(t *testing.T) {
	rec, err := work(t, modelAgent(t, inTurn(modeltest.Use("maths__double", `{"n":4}`))))
	if err != nil || len(rec.Event.Gaps) != 1 || len(rec.Event.Messages) != 11 {
		t.Errorf("got %+v, %v", rec.Event, err)
	}
}

func TestUnknownAgentMustHaveItsToolsOff(t *testing.T) {
	if _, err := record.NewCommand([]string{os.Args[0]}, false, time.Minute); err == nil || !strings.Contains(err.Error(), "--builtin-tools-off") {
		t.Errorf("got %v", err)
	}
}
