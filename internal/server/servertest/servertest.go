// Package servertest is the real API on loopback, over a real store and index. In
// place of Temporal, a submitted session is judged on its evidence at once.
package servertest

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"go.temporal.io/sdk/client"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/fleet"
	"github.com/aidr/aidr/internal/judge"
	"github.com/aidr/aidr/internal/logging"
	"github.com/aidr/aidr/internal/metrics"
	"github.com/aidr/aidr/internal/records"
	"github.com/aidr/aidr/internal/redact"
	"github.com/aidr/aidr/internal/server"
	"github.com/aidr/aidr/internal/settings"
	"github.com/aidr/aidr/schema"
)

// Server is a running API.
type Server struct {
	*server.Server
	URL string
	// TemporalAway fails every call to Temporal while it is set.
	TemporalAway atomic.Bool

	tb testing.TB
}

// New starts a server with this config file. It stops when the test ends.
func New(tb testing.TB, yaml string) *Server {
	tb.Helper()
	s, cfg := &Server{tb: tb}, Config(tb, yaml)
	deps := server.Deps{Config: cfg, Client: temporal{server: s}, Metrics: metrics.New()}
	log, err := logging.OpenFile(cfg.DataDir)
	Must(tb, err)
	deps.Log = logging.New(log)
	deps.Records, err = records.Open(tb.Context(), cfg)
	Must(tb, err)
	installation, err := config.LoadInstallation(cfg.DataDir)
	Must(tb, err)
	deps.Key, deps.Health = installation.Key, &metrics.Health{Records: deps.Records, Client: deps.Client, Log: deps.Log}
	deps.Redactor, err = redact.New(deps.Key, cfg.Redaction)
	Must(tb, err)
	initial, err := settings.Load(tb.Context(), cfg, deps.Store)
	Must(tb, err)
	s.Server = server.New(deps, initial)
	web := httptest.NewServer(s.Server)
	s.URL = web.URL
	tb.Cleanup(func() { web.Close(); Must(tb, errors.Join(deps.Close(), log.Close())) })
	return s
}

// Config loads this config file in a new data folder.
func Config(tb testing.TB, yaml string) *config.Config {
	tb.Helper()
	dir := tb.TempDir()
	Must(tb, os.WriteFile(filepath.Join(dir, config.FileName), []byte(yaml), 0o600))
	cfg, err := config.Load(dir, "")
	Must(tb, err)
	return cfg
}

// Token returns the secret of a new token.
func (s *Server) Token(role fleet.Role) string {
	s.tb.Helper()
	_, secret, err := s.Fleet.CreateToken(s.tb.Context(), string(role), role, time.Time{})
	Must(s.tb, err)
	return secret
}

// Reply is a response, read to its end.
type Reply struct {
	Status int
	Header http.Header
	Body   []byte
}

// Call sends body, as it is if it is bytes and otherwise as JSON. Headers are names and values in turn.
func (s *Server) Call(token, method, path string, body any, headers ...string) Reply {
	s.tb.Helper()
	data, raw := body.([]byte)
	if !raw && body != nil {
		var err error
		data, err = json.Marshal(body)
		Must(s.tb, err)
	}
	request, err := http.NewRequestWithContext(s.tb.Context(), method, s.URL+path, bytes.NewReader(data))
	Must(s.tb, err)
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	response, err := http.DefaultClient.Do(request)
	Must(s.tb, err)
	defer response.Body.Close()
	data, err = io.ReadAll(response.Body)
	Must(s.tb, err)
	return Reply{response.StatusCode, response.Header, data}
}

// Session is a prompt, and then pairs of a shell command and its output.
func Session(id, prompt string, commandsAndOutputs ...string) *schema.AgentEvent {
	ev := &schema.AgentEvent{
		Format: schema.EventFormat, ID: id, SessionID: id, Source: "claude-code", Timestamp: time.Date(2026, 3, 1, 9, 0, 0, 0, time.UTC),
		Messages: []schema.Message{{Seq: 1, Role: "user", Type: schema.UserPrompt, Content: prompt}},
	}
	for i := 0; i+1 < len(commandsAndOutputs); i += 2 {
		arguments, _ := json.Marshal(map[string]string{"command": commandsAndOutputs[i]}) // strings always encode
		call := schema.ToolCall{ToolName: "Bash", Arguments: arguments, CallID: schema.Digest(string(rune(i)))[:8], Status: schema.CallSucceeded, ResultSeq: i + 3}
		ev.Messages = append(ev.Messages,
			schema.Message{Seq: i + 2, Role: "assistant", Type: schema.ToolCalling, ToolCalls: []schema.ToolCall{call}},
			schema.Message{Seq: i + 3, Role: "tool", Type: schema.ToolResult, CallID: call.CallID, Content: commandsAndOutputs[i+1]})
	}
	return ev
}

// Must ends the test if err is not nil.
func Must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// temporal panics at any call but these.
type temporal struct {
	client.Client
	server *Server
}

func (t temporal) CheckHealth(context.Context, *client.CheckHealthRequest) (*client.CheckHealthResponse, error) {
	if t.server.TemporalAway.Load() {
		return nil, errors.New("dial temporal.internal.example: connection refused")
	}
	return new(client.CheckHealthResponse), nil
}

func (t temporal) SignalWithStartWorkflow(ctx context.Context, _, _ string, signal any, _ client.StartWorkflowOptions, _ any, _ ...any) (client.WorkflowRun, error) {
	submit, ok := signal.(schema.Submit)
	if _, err := t.CheckHealth(ctx, nil); err != nil || !ok {
		return nil, err
	}
	ev, err := t.server.Store.GetEvent(ctx, submit.Transcript)
	if err != nil {
		return nil, err
	}
	head, err := t.server.Store.Head(ctx, ev.ID)
	if err != nil {
		return nil, err
	}
	v, err := judge.Evidence(ctx, t.server.Store, ev, submit.Settings, time.Now())
	if err != nil {
		return nil, err
	}
	v.Transcript, v.Digests.Content, v.Revision, v.JudgedAt = submit.Transcript, head.Content, submit.After+1, time.Now().UTC()
	_, err = t.server.Add(ctx, *v)
	return nil, err
}
