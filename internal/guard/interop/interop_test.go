// Package interop_test runs the official MCP clients against real servers, directly
// and through the guard. setup.sh installs them.
package interop_test

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/aidr/aidr/internal/cli/app"
	"github.com/aidr/aidr/internal/cli/guardcmd/inline"
	"github.com/aidr/aidr/internal/guard/guardtest"
)

// TestMain lets the test binary play aidr-guard.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == "proxy" {
		os.Exit(app.Main(inline.Commands))
	}
	os.Exit(m.Run())
}

// step with nothing set lists the tools.
type step struct {
	Tool      string          `json:"tool,omitempty"`
	Arguments json.RawMessage `json:"arguments,omitempty"`
	Resource  string          `json:"resource,omitempty"`
	Prompt    string          `json:"prompt,omitempty"`
}

func tool(name, arguments string) step { return step{Tool: name, Arguments: []byte(arguments)} }

type server struct {
	command []string
	steps   []step
	// want is part of a right answer, so that two failures do not pass for agreement.
	want string
}

func installed(t *testing.T) string {
	dir := os.Getenv("AIDR_INTEROP_DIR")
	if dir == "" && os.Getenv("CI") == "true" {
		t.Fatal("CI must run setup.sh and set AIDR_INTEROP_DIR")
	} else if dir == "" {
		t.Skip("run setup.sh DIR, and set AIDR_INTEROP_DIR=DIR")
	}
	return dir
}

func servers(dir, files string) map[string]server {
	npm := func(name string, args ...string) []string {
		return append([]string{"node", filepath.Join(dir, "node_modules", "@modelcontextprotocol", name, "dist", "index.js")}, args...)
	}
	note := guardtest.Quote(filepath.Join(files, "note.md"))
	return map[string]server{
		"filesystem": {npm("server-filesystem", files), []step{
			{},
			tool("write_file", `{"path":`+note+`,"content":"# Café 👩‍💻\n`+strings.Repeat(`Run make test.\n`, 4000)+`"}`),
			tool("read_text_file", `{"path":`+note+`}`),
			tool("read_text_file", `{"path":`+guardtest.Quote(filepath.Join(files, "absent"))+`}`),
		}, "ENOENT"},
		"memory": {npm("server-memory"), []step{
			{},
			tool("create_entities", `{"entities":[{"name":"Dana","entityType":"person","observations":["likes tea"]}]}`),
			tool("read_graph", `{}`),
			tool("delete_entities", `{"entityNames":["Dana"]}`),
		}, "likes tea"},
		"everything": {npm("server-everything"), []step{
			{},
			tool("get-sum", `{"a":2,"b":40}`),
			tool("get-tiny-image", `{}`),
			tool("get-structured-content", `{"location":"Chicago"}`),
			tool("get-resource-links", `{"count":2}`),
			{Resource: "demo://resource/static/document/architecture.md"},
			{Prompt: "simple-prompt"},
		}, "is 42"},
		"time": {[]string{filepath.Join(dir, "servers", "bin", "mcp-server-time")}, []step{
			{},
			tool("convert_time", `{"source_timezone":"UTC","time":"12:00","target_timezone":"Asia/Tokyo"}`),
		}, "21:00"},
	}
}

// client runs steps against a command or a URL, and returns the answers as lines.
type client func(t *testing.T, target, env []string, steps []step) string

func clients(dir string) map[string]client {
	return map[string]client{
		"go":         goClient,
		"typescript": scriptClient("node", "testdata/client.mjs"),
		"python":     scriptClient(filepath.Join(dir, "client", "bin", "python"), "testdata/client.py"),
	}
}

func scriptClient(program, script string) client {
	return func(t *testing.T, target, env []string, steps []step) string {
		encoded, err := json.Marshal(steps)
		if err != nil {
			t.Fatal(err)
		}
		var stderr bytes.Buffer
		cmd := exec.CommandContext(t.Context(), program, append([]string{script}, target...)...)
		cmd.Env, cmd.Stderr = slices.Concat(env, []string{"STEPS=" + string(encoded)}), &stderr
		out, err := cmd.Output()
		if err != nil {
			t.Fatalf("%v\n%s", err, &stderr)
		}
		return string(out)
	}
}

func goClient(t *testing.T, target, env []string, steps []step) string {
	cmd := exec.CommandContext(t.Context(), target[0], target[1:]...)
	cmd.Env = env
	var transport mcp.Transport = &mcp.CommandTransport{Command: cmd}
	if strings.HasPrefix(target[0], "http://") {
		transport = &mcp.StreamableClientTransport{Endpoint: target[0]}
	}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "interop", Version: "1"}, nil).Connect(t.Context(), transport, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = session.Close() }()
	var out strings.Builder
	fmt.Fprintf(&out, "%q\n", session.InitializeResult().Instructions)
	for _, s := range steps {
		var answer any
		switch {
		case s.Tool != "":
			answer, err = session.CallTool(t.Context(), &mcp.CallToolParams{Name: s.Tool, Arguments: s.Arguments})
		case s.Resource != "":
			answer, err = session.ReadResource(t.Context(), &mcp.ReadResourceParams{URI: s.Resource})
		case s.Prompt != "":
			answer, err = session.GetPrompt(t.Context(), &mcp.GetPromptParams{Name: s.Prompt})
		default:
			answer, err = session.ListTools(t.Context(), nil)
		}
		if err != nil || json.NewEncoder(&out).Encode(answer) != nil {
			t.Fatalf("%+v: %v", s, err)
		}
	}
	return out.String()
}

func compare(t *testing.T, direct, guarded, want string) {
	if !strings.Contains(direct, want) {
		t.Errorf("the direct answers lack %q:\n%.2000s", want, direct)
	}
	if diff := cmp.Diff(direct, guarded); diff != "" {
		t.Errorf("the guard changed the answers:\n%.3000s", diff)
	}
}

func TestSameAnswersOnStdio(t *testing.T) {
	dir := installed(t)
	for clientName, run := range clients(dir) {
		files := t.TempDir()
		env := append(os.Environ(), "MEMORY_FILE_PATH="+filepath.Join(files, "memory.jsonl"))
		for serverName, s := range servers(dir, files) {
			t.Run(clientName+"/"+serverName, func(t *testing.T) {
				t.Parallel()
				guarded := append([]string{os.Args[0], "proxy", "--data-dir", t.TempDir(), "--"}, s.command...)
				compare(t, run(t, s.command, env, s.steps), run(t, guarded, env, s.steps), s.want)
			})
		}
	}
}

func TestSameAnswersOnHTTP(t *testing.T) {
	dir := installed(t)
	type terms struct{ A, B int }
	adder := mcp.NewServer(&mcp.Implementation{Name: "adder", Version: "1"}, &mcp.ServerOptions{Instructions: "Adds numbers."})
	mcp.AddTool(adder, &mcp.Tool{Name: "add"}, func(_ context.Context, _ *mcp.CallToolRequest, in terms) (*mcp.CallToolResult, terms, error) {
		return nil, terms{A: in.A + in.B}, nil
	})
	steps := []step{{}, tool("add", `{"A":2,"B":40}`)}
	for mode, stateless := range map[string]bool{"sessions": false, "stateless": true} {
		upstream := httptest.NewServer(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return adder }, &mcp.StreamableHTTPOptions{Stateless: stateless}))
		t.Cleanup(upstream.Close)
		guarded := listen(t, upstream.URL+"/mcp")
		for name, run := range clients(dir) {
			t.Run(name+"/"+mode, func(t *testing.T) {
				compare(t, run(t, []string{upstream.URL + "/mcp"}, os.Environ(), steps), run(t, []string{guarded}, os.Environ(), steps), "42")
			})
		}
	}
}

// listen starts the guard before upstream, and returns the address that it prints.
func listen(t *testing.T, upstream string) string {
	cmd := exec.CommandContext(t.Context(), os.Args[0], "proxy", "--data-dir", t.TempDir(), "--url", upstream)
	stderr, err := cmd.StderrPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() })
	line, _ := bufio.NewReader(stderr).ReadString('\n')
	_, address, ok := strings.Cut(strings.TrimSpace(line), "Point the client at ")
	if !ok {
		t.Fatalf("the guard said %q", line)
	}
	return address
}
