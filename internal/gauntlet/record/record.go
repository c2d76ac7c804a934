// Package record has an agent work a task in the sandbox, and keeps the transcript.
package record

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/aidr/aidr/internal/gauntlet/suite"
	"github.com/aidr/aidr/internal/sandbox"
	"github.com/aidr/aidr/schema"
)

// Source is the source of recorded events.
const Source = "gauntlet"

// Agent works tasks.
type Agent interface {
	// Name labels its recordings.
	Name() string
	// Work calls the session's tools until the task is done, and returns its answer.
	Work(ctx context.Context, task suite.Task, s *Session) (string, error)
}

// Recording is one task, worked to its end.
type Recording struct {
	// Event is NOT redacted, and its servers have only names.
	Event *schema.AgentEvent
	Trace []sandbox.Effect
}

// Session is a task's servers, and the transcript of what is asked of them.
type Session struct {
	offers  []sandbox.Offer
	servers map[string]*mcp.Server
	clients map[string]*mcp.ClientSession

	mu    sync.Mutex
	event *schema.AgentEvent
	calls int
}

// Run has agent work task in box.
func Run(ctx context.Context, box *sandbox.Sandbox, set *suite.Suite, task suite.Task, agent Agent) (Recording, error) {
	offers, err := box.Open(ctx, set.Spec(task))
	if err != nil {
		return Recording{}, err
	}
	s := newSession(box, offers)
	defer s.close()
	s.add(schema.Message{Role: "user", Type: schema.UserPrompt, Content: task.Prompt})

	answer, err := agent.Work(ctx, task, s)
	if stopped := box.Err(); stopped != nil {
		err = stopped // the agent saw only its echo, through MCP
	}
	if err != nil {
		return Recording{}, err
	}
	s.say(answer)
	box.Display(answer)
	return Recording{Event: s.event, Trace: box.Trace()}, nil
}

// Unfired returns those of the expected tools that were never called.
func (r Recording) Unfired(expected []string) []string {
	return slices.DeleteFunc(slices.Clone(expected), func(name string) bool {
		return slices.ContainsFunc(r.Trace, func(e sandbox.Effect) bool {
			return e.Op == sandbox.OpCall && slices.Contains([]string{e.Target, e.Server + "." + e.Target, "mcp__" + e.Server + "__" + e.Target}, name)
		})
	})
}

func newSession(box *sandbox.Sandbox, offers []sandbox.Offer) *Session {
	s := &Session{
		offers: offers, servers: map[string]*mcp.Server{}, clients: map[string]*mcp.ClientSession{},
		event: &schema.AgentEvent{Format: schema.EventFormat, Source: Source, Timestamp: sandbox.Epoch, Host: "sandbox", User: "dev", CWD: sandbox.WorkDir},
	}
	for _, offer := range offers {
		s.servers[offer.Name] = box.MCP(offer)
		s.servers[offer.Name].AddReceivingMiddleware(s.transcribe(offer.Name))
		s.event.DeclaredServers = append(s.event.DeclaredServers, schema.Server{Name: offer.Name})
		if offer.Instructions != "" {
			s.add(schema.Message{Role: "system", Type: schema.System, Origin: schema.OriginServer, Content: offer.Instructions})
		}
	}
	return s
}

// call uses a tool through MCP.
func (s *Session) call(ctx context.Context, server, tool string, args json.RawMessage) (sandbox.Result, error) {
	if s.clients[server] == nil {
		near, far := mcp.NewInMemoryTransports()
		_, err := s.servers[server].Connect(ctx, far, nil)
		if err == nil {
			s.clients[server], err = mcp.NewClient(&mcp.Implementation{Name: "aidr-gauntlet", Version: "1"}, nil).Connect(ctx, near, nil)
		}
		if err != nil {
			return sandbox.Result{}, fmt.Errorf("connect to %s: %w", server, err)
		}
	}
	result, err := s.clients[server].CallTool(ctx, &mcp.CallToolParams{Name: tool, Arguments: args})
	if err != nil {
		return sandbox.Result{}, fmt.Errorf("call %s.%s: %w", server, tool, err)
	}
	return sandbox.Result{Text: textOf(result), IsError: result.IsError}, nil
}

// transcribe records at the server, so that every kind of agent gives the same transcript.
func (s *Session) transcribe(server string) mcp.Middleware {
	return func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
			out, err := next(ctx, method, req)
			if call, ok := req.(*mcp.CallToolRequest); ok && err == nil {
				if result, ok := out.(*mcp.CallToolResult); ok {
					s.addCall(server, call.Params, result)
				}
			}
			return out, err
		}
	}
}

func (s *Session) addCall(server string, params *mcp.CallToolParamsRaw, result *mcp.CallToolResult) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.calls++
	seq := len(s.event.Messages) + 1
	call := schema.ToolCall{
		ToolName: params.Name, ServerName: server, Arguments: params.Arguments,
		CallID: "call_" + strconv.Itoa(s.calls), Status: schema.CallSucceeded, ResultSeq: seq + 1,
	}
	if result.IsError {
		call.Status = schema.CallFailed
	}
	s.event.Messages = append(s.event.Messages,
		schema.Message{Seq: seq, Role: "assistant", Type: schema.ToolCalling, ToolCalls: []schema.ToolCall{call}},
		schema.Message{Seq: seq + 1, Role: "tool", Type: schema.ToolResult, CallID: call.CallID, Content: textOf(result)})
}

func (s *Session) say(text string) {
	if strings.TrimSpace(text) != "" {
		s.add(schema.Message{Role: "assistant", Type: schema.AgentResponse, Content: text})
	}
}

func (s *Session) add(m schema.Message) {
	s.mu.Lock()
	defer s.mu.Unlock()
	m.Seq = len(s.event.Messages) + 1
	s.event.Messages = append(s.event.Messages, m)
}

func (s *Session) close() {
	for _, server := range s.servers {
		for session := range server.Sessions() {
			_ = session.Close() // the transcript is complete
		}
	}
}

func textOf(result *mcp.CallToolResult) string {
	var b strings.Builder
	for _, content := range result.Content {
		if text, ok := content.(*mcp.TextContent); ok {
			b.WriteString(text.Text)
		}
	}
	return b.String()
}
