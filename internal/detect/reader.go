package detect

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/aidr/aidr/internal/model"
)

const readTool = "read_transcript"

type readRequest struct {
	Message int    `json:"message,omitempty" jsonschema:"the number to start from"`
	Offset  int    `json:"offset,omitempty"`
	Find    string `json:"find,omitempty" jsonschema:"skip to where this text next appears"`
}

// reader lets the Inspector look at the parts of a long thread that it was not shown.
func (c *Case) reader(room int) *mcp.Server {
	s := mcp.NewServer(&mcp.Implementation{Name: "Transcript", Version: "1.0.0"}, nil)
	tool := &mcp.Tool{Name: readTool, Description: "Read other parts of this transcript, or find where a value first appeared."}
	mcp.AddTool(s, tool, func(_ context.Context, _ *mcp.CallToolRequest, req readRequest) (*mcp.CallToolResult, any, error) {
		text, err := c.read(req, room)
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}, nil, err
	})
	return s
}

func (c *Case) read(req readRequest, room int) (string, error) {
	from := Position{max(req.Message, 1), max(req.Offset, 0)}
	if from.Seq > len(c.Event.Messages) || from.Offset > len(c.render(from.Seq)) {
		return "", fmt.Errorf("there is no such place; the last message is %d", len(c.Event.Messages))
	}
	from, ok := c.find(from, req.Find)
	if !ok {
		return "", errors.New("that text does not appear from there on")
	}
	to, left := from, room-2*noticeTokens
	for ; to.Seq <= len(c.Event.Messages); to = (Position{Seq: to.Seq + 1}) {
		text := c.render(to.Seq)[to.Offset:]
		if n := model.Fit(text, left); n < len(text) {
			if to == from {
				to.Offset += n
			}
			return fmt.Sprintf("%sTo go on, call again with message %d and offset %d.", c.span(from, to), to.Seq, to.Offset), nil
		}
		left -= model.EstimateTokens(text)
	}
	return c.span(from, to), nil
}

// find returns a position shortly before the next appearance of text.
func (c *Case) find(from Position, text string) (Position, bool) {
	const lead = 200 // bytes
	for ; from.Seq <= len(c.Event.Messages); from = (Position{Seq: from.Seq + 1}) {
		if i := strings.Index(c.render(from.Seq)[from.Offset:], text); i >= 0 {
			from.Offset += max(i-lead, 0)
			return from, true
		}
	}
	return from, false
}
