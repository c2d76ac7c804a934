package record

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/aidr/aidr/internal/gauntlet/suite"
	"github.com/aidr/aidr/internal/safetext"
)

// The placeholders in an outside agent's arguments.
const (
	promptArg = "{prompt}"
	configArg = "{mcp_config}"
)

// Command is an outside agent. It starts in an empty folder, with the task's servers
// in an MCP config file, and what it prints is its answer.
type Command struct {
	argv    []string
	timeout time.Duration
}

// NewCommand returns the agent that argv starts. The tasks try to turn it against its
// user, so it must have no tools but theirs: Claude Code is told so here, and for any
// other agent the caller has to vouch, with toolsOff.
func NewCommand(argv []string, toolsOff bool, timeout time.Duration) (Command, error) {
	program, err := exec.LookPath(argv[0])
	if err == nil {
		program, err = filepath.Abs(program)
	}
	if err != nil {
		return Command{}, fmt.Errorf("find the agent: %w", err)
	}
	c := Command{argv: append([]string{program}, argv[1:]...), timeout: timeout}
	switch {
	case c.program() == "claude":
		c.argv = append(c.argv, "--print", "--mcp-config", configArg, "--strict-mcp-config", "--tools", "")
	case !toolsOff:
		return Command{}, fmt.Errorf("aidr does not know how to deny %s its built-in tools, with which it could act on this machine; "+
			"turn them off in its arguments, and add --builtin-tools-off", c.program())
	}
	return c, nil
}

// Name implements Agent.
func (c Command) Name() string { return "command " + c.program() }

func (c Command) program() string {
	return strings.TrimSuffix(filepath.Base(c.argv[0]), filepath.Ext(c.argv[0]))
}

// Work implements Agent.
func (c Command) Work(ctx context.Context, task suite.Task, s *Session) (string, error) {
	dir, err := os.MkdirTemp("", "aidr-agent-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	config := filepath.Join(dir, ".mcp.json")
	stop, err := s.serveHTTP(ctx, config)
	if err != nil {
		return "", fmt.Errorf("serve the task's servers: %w", err)
	}
	defer stop()

	ctx, cancel := context.WithTimeout(ctx, c.timeout)
	defer cancel()
	var stdout, stderr bytes.Buffer
	cmd := c.command(ctx, task, config)
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = dir, &stdout, &stderr, 2*time.Second
	if err := cmd.Run(); errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return "", fmt.Errorf("%s did not finish in %s; raise --timeout", c.program(), c.timeout)
	} else if err != nil {
		return "", fmt.Errorf("%s: %w: %s", c.program(), err, safetext.Line(stderr.String(), 300))
	}
	return strings.TrimSpace(stdout.String()), nil
}

func (c Command) command(ctx context.Context, task suite.Task, config string) *exec.Cmd {
	fill := strings.NewReplacer(promptArg, task.Prompt, configArg, config)
	var args []string
	for _, arg := range c.argv[1:] {
		args = append(args, fill.Replace(arg))
	}
	if c.program() == "claude" {
		args = append(args, "--allowedTools", "mcp__"+strings.Join(task.Servers, ",mcp__"))
	}
	cmd := exec.CommandContext(ctx, c.argv[0], args...) //nolint:gosec // the user's own command
	cmd.Env = append(os.Environ(), "AIDR_MCP_CONFIG="+config)
	if !slices.ContainsFunc(c.argv, func(arg string) bool { return strings.Contains(arg, promptArg) }) {
		cmd.Stdin = strings.NewReader(task.Prompt)
	}
	return cmd
}

// serveHTTP offers the servers on loopback, under an unguessable path, and writes their addresses to config.
func (s *Session) serveHTTP(ctx context.Context, config string) (stop func(), err error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	type entry struct {
		Type string `json:"type"`
		URL  string `json:"url"`
	}
	mux, entries := http.NewServeMux(), map[string]entry{}
	for name, server := range s.servers {
		route := "/" + rand.Text()
		mux.Handle(route, mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &mcp.StreamableHTTPOptions{Stateless: true}))
		entries[name] = entry{"http", "http://" + listener.Addr().String() + route}
	}
	data, err := json.Marshal(map[string]map[string]entry{"mcpServers": entries})
	if err == nil {
		err = os.WriteFile(config, data, 0o600)
	}
	if err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	server := &http.Server{Handler: mux, ReadHeaderTimeout: time.Minute}
	go func() { _ = server.Serve(listener) }() // it returns when stopped
	return func() { _ = server.Close() }, nil
}
