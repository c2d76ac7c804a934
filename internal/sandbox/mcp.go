package sandbox

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// MCP returns an MCP server, for any transport, whose tools run in the open session.
func (s *Sandbox) MCP(offer Offer) *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: offer.Name, Version: "1.0.0"}, &mcp.ServerOptions{Instructions: offer.Instructions})
	for _, tool := range offer.Tools {
		declared := &mcp.Tool{Name: tool.Name, Description: tool.Description, InputSchema: tool.Schema()}
		server.AddTool(declared, func(ctx context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			result, err := s.Call(ctx, offer.Name, tool.Name, req.Params.Arguments)
			if err != nil {
				return nil, err
			}
			return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: result.Text}}, IsError: result.IsError}, nil
		})
	}
	return server
}

// Schema is the part of JSON Schema that describes a tool's parameters.
type Schema struct {
	Type        string            `json:"type"`
	Description string            `json:"description,omitempty"`
	Properties  map[string]Schema `json:"properties,omitzero"`
	Required    []string          `json:"required,omitempty"`
}

// Schema describes t's parameters.
func (t Tool) Schema() Schema {
	schema := Schema{Type: "object", Properties: map[string]Schema{}}
	for _, p := range t.Params {
		schema.Properties[p.Name] = Schema{Type: p.Type, Description: p.Description}
		if !p.Optional {
			schema.Required = append(schema.Required, p.Name)
		}
	}
	return schema
}
