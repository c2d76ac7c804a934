// Package hook speaks the hook protocols of Claude Code, Codex, Cursor and Gemini
// CLI: one JSON object in, at most one out.
package hook

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/guard/wire"
	"github.com/aidr/aidr/schema"
)

// Agent is an agent with hooks, named as a transcript's source is.
type Agent string

// The agents.
const (
	ClaudeCode Agent = "claude-code"
	Codex      Agent = "codex"
	Cursor     Agent = "cursor"
	Gemini     Agent = "gemini-cli"
)

// Agents lists every Agent.
func Agents() []Agent { return []Agent{ClaudeCode, Codex, Cursor, Gemini} }

// ParseAgent reads an agent's name, or its first word.
func ParseAgent(name string) (Agent, error) {
	for _, a := range Agents() {
		if short, _, _ := strings.Cut(string(a), "-"); name == string(a) || name == short {
			return a, nil
		}
	}
	return "", fmt.Errorf("unknown agent %q: use claude-code, codex, cursor or gemini-cli", name)
}

// Phase is what an event means, whatever an agent calls it.
type Phase string

// The phases. An event with none is ignored.
const (
	Prompt Phase = "prompt" // the user typed something
	Before Phase = "call"   // a tool is about to run
	After  Phase = "result" // a tool's result is on its way to the model
	Rest   Phase = "rest"   // the agent has stopped, so nobody waits for the hook
)

// PhaseOf returns the phase of an event's name.
func PhaseOf(name string) Phase {
	switch name {
	case "UserPromptSubmit", "beforeSubmitPrompt", "BeforeAgent":
		return Prompt
	case "PreToolUse", "preToolUse", "beforeShellExecution", "beforeMCPExecution", "BeforeTool":
		return Before
	case "PostToolUse", "PostToolUseFailure", "postToolUse", "postToolUseFailure", "beforeReadFile", "AfterTool":
		return After
	case "Stop", "stop", "AfterAgent", "SessionEnd", "sessionEnd":
		return Rest
	}
	return ""
}

// Event is one firing of a hook.
type Event struct {
	Agent Agent
	Name  string
	Phase Phase

	Session, CWD, Transcript string
	Prompt                   string
	// Server is empty for a built-in tool.
	Server, Tool, CallID string
	Args, Result         *wire.Value
	Failed               bool
}

// Parse reads an event. With no agent given, the event's own fields tell.
func Parse(agent Agent, data []byte) (Event, error) {
	v, err := wire.Parse(bytes.TrimPrefix(data, []byte("\uFEFF")))
	if err != nil {
		return Event{}, err
	}
	e := Event{
		Name:       v.Get("hook_event_name").Text(),
		Session:    cmp.Or(v.Get("conversation_id").Text(), v.Get("session_id").Text()),
		CWD:        v.Get("cwd").Text(),
		Transcript: v.Get("transcript_path").Text(),
		Prompt:     v.Get("prompt").Text(),
	}
	if e.Name == "" {
		return Event{}, errors.New("it has no hook_event_name")
	}
	e.Phase, e.Agent = PhaseOf(e.Name), detect(agent, e.Name, v)
	if roots := v.Get("workspace_roots").Children(); len(roots) > 0 {
		e.CWD = cmp.Or(e.CWD, roots[0].Text())
	}
	if e.Phase == Before || e.Phase == After {
		err = e.readTool(v)
	}
	return e, err
}

func detect(given Agent, name string, v *wire.Value) Agent {
	switch {
	case v.Get("conversation_id") != nil, name[0] >= 'a':
		return Cursor // which also runs Claude Code's hooks
	case given != "":
		return given
	case strings.HasPrefix(name, "Before"), strings.HasPrefix(name, "After"), v.Get("timestamp") != nil:
		return Gemini
	case v.Get("turn_id") != nil:
		return Codex
	}
	return ClaudeCode
}

func (e *Event) readTool(v *wire.Value) error {
	e.Server, e.Tool = splitName(e.Agent, v)
	e.Args, e.Result = unwrap(v.Get("tool_input")), v.Get("tool_response")
	switch e.Name {
	case "beforeShellExecution":
		e.Tool, e.Args = "Shell", object("command", v.Get("command"))
	case "beforeMCPExecution":
		e.Server = cmp.Or(e.Server, v.Get("mcp_server_name").Text(), "mcp")
	case "beforeReadFile":
		e.Tool, e.Args, e.Result = "Read", object("file_path", v.Get("file_path")), v.Get("content")
	case "postToolUse":
		e.Result = unwrap(v.Get("tool_output"))
	case "PostToolUseFailure", "postToolUseFailure":
		e.Result, e.Failed = cmp.Or(v.Get("error"), v.Get("error_message")), true
	case "AfterTool":
		e.Result, e.Failed = cmp.Or(e.Result.Get("llmContent"), e.Result), e.Result.Get("error").Present()
	}
	if e.Tool == "" {
		return errors.New("it has no tool_name")
	}
	if e.Phase == Before && strings.HasPrefix(strings.TrimSpace(e.Args.Text()), "{") {
		if _, err := wire.Parse([]byte(e.Args.Text())); err != nil { // as mere text, it would match no argument's pattern
			return fmt.Errorf("its tool_input cannot be read: %w", err)
		}
	}
	if e.Agent == ClaudeCode && !e.Failed && slices.Contains([]string{"Write", "Edit", "MultiEdit", "NotebookEdit", "TodoWrite"}, e.Tool) && e.Server == "" {
		e.Result = nil // these echo the whole file to the hook, and not to the model
	}
	// Cursor gives an id after a call but not before it, and Gemini CLI gives none.
	if e.CallID = v.Get("tool_use_id").Text(); e.CallID == "" || e.Agent == Cursor {
		e.CallID = schema.Digest(e.Tool, string(cmp.Or(e.Args.Get("command"), e.Args).Canonical()))[:16]
	}
	return nil
}

func splitName(agent Agent, v *wire.Value) (server, tool string) {
	name := v.Get("tool_name").Text()
	if c := v.Get("mcp_context"); c.Get("server_name").Text() != "" {
		return c.Get("server_name").Text(), cmp.Or(c.Get("tool_name").Text(), name)
	}
	if tool, ok := strings.CutPrefix(name, "MCP:"); ok {
		return cmp.Or(v.Get("mcp_server_name").Text(), "mcp"), tool
	}
	rest, isMCP := strings.CutPrefix(name, "mcp__")
	if server, tool, ok := strings.Cut(rest, "__"); ok && (isMCP || agent == Gemini) {
		return server, tool
	}
	if rest, ok := strings.CutPrefix(name, "mcp_"); ok && agent == Gemini {
		if server, tool, ok := strings.Cut(rest, "_"); ok {
			return server, tool
		}
	}
	return "", name
}

// unwrap reads the JSON that Cursor sends inside a string.
func unwrap(v *wire.Value) *wire.Value {
	if inner, err := wire.Parse([]byte(v.Text())); err == nil && (inner.Kind() == wire.Object || inner.Kind() == wire.Array) {
		return inner
	}
	return v
}

func object(key string, value *wire.Value) *wire.Value {
	v, _ := wire.Parse(fmt.Appendf(nil, `{%q:%s}`, key, value.Canonical())) // built from valid parts
	return v
}

// MustBlock reports whether input that Parse refused could be a call or a result.
// Blocking a stop event would keep the agent running, and a prompt is the user's own.
func MustBlock(data []byte) bool {
	_, rest, _ := bytes.Cut(data, []byte(`"hook_event_name"`))
	parts := bytes.SplitN(rest, []byte(`"`), 3)
	// A call's own arguments may hold the first such name.
	if len(parts) < 3 || bytes.Contains(data, []byte(`"tool_input"`)) {
		return true
	}
	phase := PhaseOf(string(parts[1]))
	return phase != Prompt && phase != Rest
}
