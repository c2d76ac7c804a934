// Package lenses holds the Inspector's tools, as three MCP servers: [Source] shows
// the code of the servers that an agent used, [Threat] says how attacks work, and
// [Policies] holds the organisation's rules. None of them gives a ruling.
//
// Run one on any MCP transport, or reach several in process through [Connect].
package lenses

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// version is what the lenses report to their clients. It follows their tools.
const version = "1.0.0"

// Router is an MCP client of several servers, which sends each call to the server
// that has its tool.
type Router struct {
	tools    []*mcp.Tool
	routes   map[string]*mcp.ClientSession
	sessions []*mcp.ClientSession
}

// Result is a tool's answer.
type Result struct {
	Text string `json:"text"`
	// Failed reports a mistake in the call, which Text explains to the caller.
	Failed bool `json:"failed,omitempty"`
}

// Connect starts a session with each server. Close the Router when done.
func Connect(ctx context.Context, servers ...*mcp.Server) (*Router, error) {
	r := &Router{routes: map[string]*mcp.ClientSession{}}
	client := mcp.NewClient(&mcp.Implementation{Name: "aidr-inspector", Version: version}, nil)
	for _, server := range servers {
		if err := r.add(ctx, client, server); err != nil {
			return nil, errors.Join(fmt.Errorf("connect to a lens: %w", err), r.Close())
		}
	}
	return r, nil
}

// Tools returns every server's tools.
func (r *Router) Tools() []*mcp.Tool { return r.tools }

// Call runs a tool. A wrong name or wrong arguments give a failed Result, which a
// model can learn from, and not an error.
func (r *Router) Call(ctx context.Context, name, arguments string) (Result, error) {
	session, ok := r.routes[name]
	if !ok {
		return Result{Text: "There is no such tool. Use one of the tools on offer.", Failed: true}, nil
	}
	var args map[string]json.RawMessage
	if strings.TrimSpace(arguments) != "" && json.Unmarshal([]byte(arguments), &args) != nil {
		return Result{Text: "The arguments must be one JSON object.", Failed: true}, nil
	}
	given := map[string]json.RawMessage{}
	for key, value := range args {
		if string(value) != "null" { // how models leave out an optional argument
			given[key] = value
		}
	}
	answer, err := session.CallTool(ctx, &mcp.CallToolParams{Name: name, Arguments: given})
	if refusal, ok := errors.AsType[*jsonrpc.Error](err); ok && refusal.Code == jsonrpc.CodeInvalidParams {
		return Result{Text: refusal.Message, Failed: true}, nil
	}
	if err != nil {
		return Result{}, fmt.Errorf("call %s: %w", name, err)
	}
	result := Result{Failed: answer.IsError}
	for _, content := range answer.Content {
		if text, ok := content.(*mcp.TextContent); ok {
			result.Text += text.Text
		}
	}
	return result, nil
}

// Close ends the sessions.
func (r *Router) Close() error {
	var errs []error
	for _, s := range r.sessions {
		errs = append(errs, s.Close())
	}
	return errors.Join(errs...)
}

func (r *Router) add(ctx context.Context, client *mcp.Client, server *mcp.Server) error {
	near, far := mcp.NewInMemoryTransports()
	if _, err := server.Connect(ctx, far, nil); err != nil { // it ends with the client's session
		return err
	}
	session, err := client.Connect(ctx, near, nil)
	if err != nil {
		return err
	}
	r.sessions = append(r.sessions, session)
	for tool, err := range session.Tools(ctx, nil) {
		if err != nil {
			return err
		}
		r.tools, r.routes[tool.Name] = append(r.tools, tool), session
	}
	return nil
}

// schemas spares each new server the work of deriving its tools' schemas.
var schemas = mcp.NewSchemaCache()

func newServer(name, instructions string) *mcp.Server {
	return mcp.NewServer(&mcp.Implementation{Name: name, Version: version},
		&mcp.ServerOptions{Instructions: instructions, SchemaCache: schemas})
}

// addTool adds a read-only tool. Its answer goes out as structured content, and
// as text: its own if it has a String method, else JSON.
func addTool[In, Out any](s *mcp.Server, name, description string, run func(context.Context, In) (Out, error)) {
	tool := &mcp.Tool{Name: name, Description: description, Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true, OpenWorldHint: new(false)}}
	mcp.AddTool(s, tool, func(ctx context.Context, _ *mcp.CallToolRequest, in In) (*mcp.CallToolResult, Out, error) {
		out, err := run(ctx, in)
		if text, ok := any(out).(fmt.Stringer); ok && err == nil {
			return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text.String()}}}, out, nil
		}
		return nil, out, err
	})
}

// none is the input of a tool that takes no arguments.
type none struct{}
