package guard

import (
	"encoding/json"
	"strings"
	"time"

	"github.com/aidr/aidr/schema"
)

// sessionSource is the source of guarded sessions in a scan.
const sessionSource = "guard"

// LineType is the type of a Line.
type LineType string

// The line types.
const (
	LineUser      LineType = "user"
	LineAssistant LineType = "assistant"
	LineResult    LineType = "tool_result"
	LineSystem    LineType = "system"
)

// Line is one line of a session's file, in the plain transcript format that scan reads.
type Line struct {
	SessionID string    `json:"session_id"`
	Time      time.Time `json:"ts"`
	Source    string    `json:"source"`
	CWD       string    `json:"cwd,omitempty"`
	Servers   []string  `json:"mcp_servers,omitempty"`

	Type      LineType      `json:"type"`
	Text      string        `json:"text,omitempty"`
	Origin    schema.Origin `json:"origin,omitempty"`
	ToolCalls []LineCall    `json:"tool_calls,omitempty"`
	CallID    string        `json:"call_id,omitempty"`
	// Name is the tool that a result or description belongs to.
	Name   string            `json:"name,omitempty"`
	Output string            `json:"output,omitempty"`
	Status schema.CallStatus `json:"status,omitempty"`
}

// LineCall is a call in a Line.
type LineCall struct {
	ID string `json:"id"`
	// Name is server.tool. Server is written too, since either may hold a dot.
	Name   string            `json:"name"`
	Server string            `json:"server"`
	Args   json.RawMessage   `json:"args"`
	Status schema.CallStatus `json:"status,omitempty"`
}

// LineOf returns a message as a line, or false if the guard would not have seen it.
func LineOf(m schema.Message) (Line, bool) {
	switch m.Type {
	case schema.UserPrompt:
		return Line{Type: LineUser, Text: m.Content}, true
	case schema.ToolResult:
		return Line{Type: LineResult, CallID: m.CallID, Output: m.Content}, true
	}
	line := Line{Type: LineAssistant}
	for _, c := range m.ToolCalls {
		if c.ResultSeq != 0 { // one with no result is about to be heard itself
			line.ToolCalls = append(line.ToolCalls, LineCall{ID: c.CallID, Name: c.Name(), Server: c.ServerName, Args: c.Arguments, Status: c.Status})
		}
	}
	return line, len(line.ToolCalls) > 0
}

func (l Line) message() schema.Message {
	m := schema.Message{Timestamp: l.Time, Content: l.Text, Origin: l.Origin}
	switch l.Type {
	case LineUser:
		m.Role, m.Type = "user", schema.UserPrompt
	case LineResult:
		m.Role, m.Type, m.CallID, m.Content = "tool", schema.ToolResult, l.CallID, l.Output
	case LineAssistant:
		m.Role, m.Type = "assistant", schema.ToolCalling
	default:
		m.Role, m.Type = "system", schema.System
	}
	for _, c := range l.ToolCalls {
		call := schema.ToolCall{CallID: c.ID, ServerName: c.Server, ToolName: c.Name, Arguments: c.Args, Status: c.Status}
		if c.Server != "" {
			call.ToolName = strings.TrimPrefix(c.Name, c.Server+".")
		}
		m.ToolCalls = append(m.ToolCalls, call)
	}
	return m
}
