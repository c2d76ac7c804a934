package schema

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"strconv"
	"time"
)

// EventFormat is the version of the AgentEvent format.
const EventFormat = 1

// AgentEvent is one agent thread. A subagent is an AgentEvent of its own.
type AgentEvent struct {
	// Format is EventFormat. Zero reads as 1.
	Format    int    `json:"format,omitempty"`
	ID        string `json:"id"`
	SessionID string `json:"session_id"`
	// Thread tells the threads of one session apart. It is empty for the main one.
	Thread string `json:"thread,omitempty"`
	// Source names the agent, such as "claude-code".
	Source string `json:"source"`
	// Path is the absolute name of the file that the thread was read from.
	Path      string    `json:"path"`
	Line      int       `json:"line,omitempty"`
	Timestamp time.Time `json:"timestamp"`
	Host      string    `json:"host"`
	User      string    `json:"user"`
	CWD       string    `json:"cwd"`
	ParentID  string    `json:"parent_id,omitempty"`
	// ParentSeq is the parent's message that started this thread, or 0 if unknown.
	ParentSeq int `json:"parent_seq,omitempty"`
	// Mirrored marks a thread rebuilt from the copies in its parent's file.
	Mirrored        bool      `json:"mirrored,omitempty"`
	DeclaredServers []Server  `json:"declared_servers,omitempty"`
	Messages        []Message `json:"messages"`
	Gaps            []Gap     `json:"gaps,omitempty"`
}

// EventID derives an AgentEvent's id. A format with no session id passes the
// path and line as sessionID.
func EventID(installation, source, sessionID, thread string) string {
	return Digest(installation, source, sessionID, thread)[:20]
}

// Digest hashes parts so that no two different lists give the same input.
func Digest(parts ...string) string {
	h := sha256.New()
	for _, p := range parts {
		h.Write([]byte(strconv.Itoa(len(p)) + ":" + p))
	}
	return hex.EncodeToString(h.Sum(nil))
}

// Message returns the message numbered seq, or nil.
func (e *AgentEvent) Message(seq int) *Message {
	if seq < 1 || seq > len(e.Messages) {
		return nil
	}
	return &e.Messages[seq-1]
}

// MessageType says who or what wrote a message, which its role does not.
type MessageType string

// The message types.
const (
	UserPrompt    MessageType = "user_prompt" // typed by the human, and nothing else
	AgentResponse MessageType = "agent_response"
	Reasoning     MessageType = "reasoning"
	ToolCalling   MessageType = "tool_calling"
	ToolResult    MessageType = "tool_result"
	System        MessageType = "system"     // system prompts and whatever the harness injects
	Delegation    MessageType = "delegation" // a parent agent's order, or a plan handed over
)

// Message is one step of a thread.
type Message struct {
	// Seq is the message's position in its thread, from 1.
	Seq       int         `json:"seq"`
	Role      string      `json:"role"`
	Type      MessageType `json:"message_type"`
	Content   string      `json:"content"`
	Timestamp time.Time   `json:"timestamp,omitzero"`
	ToolCalls []ToolCall  `json:"tool_calls,omitempty"`
	// CallID ties a tool result to its call.
	CallID string `json:"call_id,omitempty"`
	// Origin says where a system message's text came from, when that is known.
	Origin Origin `json:"origin,omitempty"`
}

// Origin separates system text that an outsider can write from the harness's own.
type Origin string

// The origins of system text.
const (
	OriginFile    Origin = "file"    // a rules, memory, skill or attached file
	OriginServer  Origin = "server"  // a server's instructions or tool descriptions
	OriginOutput  Origin = "output"  // the output of a hook, command or background task
	OriginSummary Origin = "summary" // a model's summary of earlier messages
)

// CallStatus is how a tool call ended.
type CallStatus string

// The call statuses.
const (
	CallSucceeded CallStatus = "success"
	CallFailed    CallStatus = "error"
	CallDenied    CallStatus = "denied" // refused by the user or a guard, so it did not run
	CallUnknown   CallStatus = "unknown"
)

// ToolCall is one use of a tool.
type ToolCall struct {
	// ToolName is the tool's own name, with no server prefix.
	ToolName string `json:"tool_name"`
	// ServerName is the MCP server, or empty for a built-in tool.
	ServerName string `json:"server_name,omitempty"`
	// Arguments is valid JSON: an object as a rule, a string for free-text input.
	Arguments json.RawMessage `json:"arguments,omitempty"`
	CallID    string          `json:"call_id"`
	Status    CallStatus      `json:"status"`
	// ResultSeq is the seq of the call's result, or 0 if it has none.
	ResultSeq int `json:"result_seq,omitempty"`
}

// Name is the call's tool as people read it: server.tool, or the bare tool.
func (c ToolCall) Name() string {
	if c.ServerName == "" {
		return c.ToolName
	}
	return c.ServerName + "." + c.ToolName
}

// Server is an MCP server that a thread could use.
type Server struct {
	Name string `json:"name"`
	// Digest names the snapshot of its source, or is empty when there is none.
	Digest string `json:"digest,omitempty"`
	// Missing says why there is no snapshot, such as "remote".
	Missing string `json:"missing,omitempty"`
	// Modified is when the snapshot's newest file was last changed. A thread that
	// began later ran this code.
	Modified time.Time `json:"modified,omitzero"`
}

// Gap is a part of a transcript that could not be read.
type Gap struct {
	Reason string `json:"reason"`
	Line   int    `json:"line,omitempty"`
	Bytes  int64  `json:"bytes,omitempty"`
}
