package agentevent

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/dredge/jsonv"
	"github.com/aidr/aidr/internal/dredge/transcript"
	"github.com/aidr/aidr/schema"
)

// reader adds one event's messages.
type reader struct {
	*transcript.Thread
	answers map[int]string  // call ids by their result_seq
	stated  map[string]bool // ids of the calls that gave a status
}

func (r reader) add(v jsonv.Value) {
	m := schema.Message{
		Role: v.Get("role").Str(), Content: transcript.Text(v.Get("content")), Timestamp: v.Get("timestamp").Time(),
		CallID: v.Any("call_id", "tool_call_id").Str(), Origin: transcript.Origin(v.Get("origin").Str()),
	}
	calls := slices.Collect(v.Get("tool_calls").Each())
	for _, call := range calls {
		m.ToolCalls = append(m.ToolCalls, r.call(call))
	}
	if m.Type = typeOf(typeWord(v), m); m.Type == "" {
		r.Gap(r.Line, fmt.Sprintf("message %d has no known message_type or role, so it is read as a program's output", len(r.Messages)+1))
		m.Type, m.Origin = schema.System, schema.OriginOutput
	}
	if m.Type == schema.ToolResult && m.CallID == "" {
		m.CallID = r.answers[v.Get("seq").Int()]
	}
	r.Add(m)
	m = r.Messages[len(r.Messages)-1]
	if call := r.Find(m.CallID); call != nil && !r.stated[call.CallID] {
		call.Status = schema.CallSucceeded
	}
	for i, call := range calls {
		id := m.ToolCalls[i].CallID
		r.stated[id] = call.Get("status").Str() != ""
		if seq := call.Get("result_seq").Int(); seq > 0 {
			r.answers[seq] = id
		}
	}
}

func (r reader) call(v jsonv.Value) schema.ToolCall {
	call := schema.ToolCall{
		ToolName: v.Any("tool_name", "name").Str(), ServerName: v.Get("server_name").Str(),
		Arguments: transcript.Arguments(v.Any("arguments", "args")),
		CallID:    v.Any("call_id", "id").Str(), Status: transcript.Status(v.Get("status").Str()),
	}
	if call.ServerName == "" {
		call.ServerName, call.ToolName = r.SplitMCP(call.ToolName)
	}
	return call
}

func typeWord(m jsonv.Value) schema.MessageType {
	return schema.MessageType(strings.ToLower(strings.TrimSpace(m.Get("message_type").Str())))
}

func known(kind schema.MessageType) bool {
	return slices.Contains([]schema.MessageType{
		schema.UserPrompt, schema.AgentResponse, schema.Reasoning, schema.ToolCalling,
		schema.ToolResult, schema.System, schema.Delegation,
	}, kind)
}

// typeOf goes by the calls, then the type that was written, then the role.
func typeOf(written schema.MessageType, m schema.Message) schema.MessageType {
	switch {
	case len(m.ToolCalls) > 0:
		return schema.ToolCalling
	case known(written):
		return written
	case m.CallID != "":
		return schema.ToolResult
	}
	return map[string]schema.MessageType{
		"user": schema.UserPrompt, "assistant": schema.AgentResponse, "tool": schema.ToolResult, "system": schema.System,
	}[strings.ToLower(m.Role)]
}
