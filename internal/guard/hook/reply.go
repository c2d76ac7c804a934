package hook

import (
	"encoding/json"
	"slices"

	"github.com/aidr/aidr/internal/guard"
	"github.com/aidr/aidr/internal/guard/wire"
)

// Reply is a hook's output. Each agent reads its own fields, and Codex fails on
// any other, so a reply sets only those of one agent.
type Reply struct {
	Specific *specific `json:"hookSpecificOutput,omitempty"`
	Decision string    `json:"decision,omitempty"`
	Reason   string    `json:"reason,omitempty"`
	ForUser  string    `json:"systemMessage,omitempty"`

	// Cursor's fields.
	Permission   string          `json:"permission,omitempty"`
	Continue     bool            `json:"continue,omitempty"`
	UserMessage  string          `json:"user_message,omitempty"`
	AgentMessage string          `json:"agent_message,omitempty"`
	Context      string          `json:"additional_context,omitempty"`
	MCPOutput    json.RawMessage `json:"updated_mcp_tool_output,omitempty"`
}

type specific struct {
	Event      string          `json:"hookEventName"`
	Permission string          `json:"permissionDecision,omitempty"`
	Reason     string          `json:"permissionDecisionReason,omitempty"`
	Context    string          `json:"additionalContext,omitempty"`
	Output     json.RawMessage `json:"updatedToolOutput,omitempty"`
}

// NoObjection is the reply that changes nothing, which is nil where that is silence.
// In Claude Code, an "allow" would skip the user's own permission prompt.
func (e Event) NoObjection() *Reply {
	switch {
	case e.Agent != Cursor:
		return nil
	case e.Phase == Before || e.Name == "beforeReadFile":
		return &Reply{Permission: "allow"}
	}
	return &Reply{Continue: e.Phase == Prompt}
}

// canAsk is false where the agent would run the tool without asking. Gemini CLI's
// "ask" is undocumented, and can turn one of its own denials into a prompt.
func (e Event) canAsk() bool {
	return e.Agent == ClaudeCode || e.Name == "beforeShellExecution" || e.Name == "beforeMCPExecution"
}

// canReplace reports whether the model can be kept from seeing the result.
func (e Event) canReplace() bool {
	switch e.Name {
	case "PostToolUseFailure", "postToolUseFailure":
		return false
	case "postToolUse":
		return e.Server != ""
	}
	return true
}

func (e Event) replyToCall(d guard.Decision) *Reply {
	if !d.Stops() {
		return e.NoObjection()
	}
	permission, text := "deny", d.Notice()
	if d.Action == guard.Ask && e.canAsk() {
		permission, text = "ask", d.Question()
	}
	switch e.Agent {
	case Cursor:
		return &Reply{Permission: permission, UserMessage: text, AgentMessage: d.Notice()}
	case Gemini:
		return &Reply{Decision: "deny", Reason: text}
	}
	return &Reply{Specific: &specific{Event: e.Name, Permission: permission, Reason: text}}
}

func (e Event) replyToResult(d guard.Decision) *Reply {
	switch {
	case d.Stops():
		return e.withhold(d.Notice())
	case d.Action == guard.Warn && !d.Observed && e.Agent == Cursor:
		return &Reply{Context: d.Notice()}
	case d.Action == guard.Warn && !d.Observed:
		return &Reply{Specific: &specific{Event: e.Name, Context: d.Notice()}}
	case d.Cleans() && e.canClean() && e.Agent == Cursor:
		return &Reply{MCPOutput: e.Result.MapStrings(guard.Strip)}
	case d.Cleans() && e.canClean():
		return &Reply{Specific: &specific{Event: e.Name, Output: e.Result.MapStrings(guard.Strip)}}
	}
	return e.NoObjection()
}

// canClean reports whether a result can be changed without being marked as blocked.
func (e Event) canClean() bool {
	return e.canReplace() && (e.Agent == ClaudeCode || e.Name == "postToolUse")
}

func (e Event) withhold(notice string) *Reply {
	blocks := slices.Concat([]byte(`[{"type":"text","text":`), wire.Quote(notice), []byte(`}]`))
	asResult := slices.Concat([]byte(`{"isError":true,"content":`), blocks, []byte(`}`))
	switch {
	case e.Name == "beforeReadFile":
		return &Reply{Permission: "deny", UserMessage: notice}
	case e.Agent == Cursor:
		return &Reply{MCPOutput: asResult}
	case e.Agent == Gemini:
		return &Reply{Decision: "deny", Reason: notice}
	case e.Agent == Codex:
		return &Reply{Decision: "block", Reason: notice}
	}
	output := blank(e.Result, longest(e.Result), notice)
	if e.Server != "" && e.Result.Kind() == wire.Array {
		output = blocks
	} else if e.Server != "" && e.Result.Kind() == wire.Object {
		output = asResult
	}
	// The block does not hide the output, but still warns if the replacement is ignored.
	return &Reply{Decision: "block", Reason: notice, Specific: &specific{Event: e.Name, Output: output}}
}

func longest(v *wire.Value) (best *wire.Value) {
	for child := range v.All() {
		if len(child.Text()) > len(best.Text()) {
			best = child
		}
	}
	return best
}

// blank empties a result's strings and puts the notice in target's place. It keeps
// the shape, since Claude Code ignores a replacement that has another.
func blank(v, target *wire.Value, notice string) []byte {
	const longestEnum = 24
	switch v.Kind() {
	case wire.String:
		if v == target {
			return wire.Quote(notice)
		}
		if len(v.Text()) > longestEnum || !slices.Contains([]string{"type", "mode", "status", "operation"}, v.Key) {
			return []byte(`""`)
		}
	case wire.Object, wire.Array:
		parts := make([][]byte, len(v.Children()))
		for i, child := range v.Children() {
			if parts[i] = blank(child, target, notice); v.Kind() == wire.Object {
				parts[i] = slices.Concat(wire.Quote(child.Key), []byte(":"), parts[i])
			}
		}
		return v.Enclose(parts)
	}
	return v.Raw
}

// WithWarning adds a message for the user to the reply to a prompt: once a turn, and
// where they look, since agents hide a hook's stderr.
func (e Event) WithWarning(reply *Reply, message string) *Reply {
	if e.Phase != Prompt || e.Agent == Cursor {
		return reply
	}
	return &Reply{ForUser: message}
}
