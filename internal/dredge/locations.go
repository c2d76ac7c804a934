package dredge

import (
	"path/filepath"
	"strings"

	"github.com/aidr/aidr/internal/mcpconfig"
)

// GuardAgent stands for the guard's own recordings in a Location or Unit.
const GuardAgent = "guard"

// Location is a place that was searched.
type Location struct {
	// Agent is empty for a path that was given.
	Agent  string `json:"agent,omitempty"`
	Path   string `json:"path"`
	Exists bool   `json:"exists"`
	// Files counts the files in it that may be transcripts.
	Files int `json:"files"`

	// within holds patterns, from Path down, of the files to take. Empty takes all.
	within []string
}

// locations lists where each agent keeps its transcripts.
func locations(h mcpconfig.Homes, dataDir string) []Location {
	var all []Location
	add := func(agent, dir, sub string, within ...string) {
		all = append(all, Location{Agent: agent, Path: filepath.Join(dir, filepath.FromSlash(sub)), within: within})
	}
	add("claude-code", h.Claude(), "projects", "*/*.jsonl*", "*/*/subagents", "*/*/tool-results")
	if h.Getenv("CLAUDE_CONFIG_DIR") == "" {
		add("claude-code", h.Dir("XDG_CONFIG_HOME", ".config"), "claude/projects", "*/*.jsonl*", "*/*/subagents", "*/*/tool-results")
	}
	for _, dir := range h.ClaudeDesktop() {
		add("claude-desktop", dir, "local-agent-mode-sessions", "**/audit.jsonl", "**/.claude/projects")
	}
	add("codex", h.Codex(), "sessions")
	add("codex", h.Codex(), "archived_sessions")
	add("gemini-cli", h.Gemini(), "tmp", "*/chats")
	add("cursor", h.Apps(), "Cursor/User/globalStorage", "state.vscdb*")
	add("cursor", h.Home, ".cursor/projects", "*/agent-transcripts")
	add("opencode", h.Dir("XDG_DATA_HOME", ".local", "share"), "opencode", "opencode*.db*", "storage/session", "project/*/storage/session")
	add("cline", h.Cline(), "sessions")
	for _, dir := range h.Extension(mcpconfig.ClineExtension) {
		add("cline", dir, "tasks", "*/api_conversation_history.json")
	}
	for _, dir := range h.Extension(mcpconfig.RooExtension) {
		add("roo-code", dir, "tasks", "*/api_conversation_history.json")
	}
	add("copilot-cli", h.Copilot(), "session-state", "*.jsonl*", "*/events.jsonl*")
	if dataDir != "" {
		add(GuardAgent, dataDir, "guard/sessions")
	}
	return all
}

// takes reports whether a file or folder, given by its parts below Path, is to be read or entered.
func (l *Location) takes(parts []string, isDir bool) bool {
	for _, within := range l.within {
		pattern := strings.Split(within, "/")
		if isDir && len(parts) < len(pattern) {
			pattern = pattern[:len(parts)]
		}
		if (isDir && pattern[0] == "**") || matches(pattern, parts) {
			return true
		}
	}
	return len(l.within) == 0
}

// expects reports whether a file in an agent's folder can only be a transcript.
func (l *Location) expects(name string) bool {
	name = strings.TrimSuffix(strings.TrimSuffix(name, ".gz"), ".zst")
	for _, suffix := range []string{".jsonl", ".db", ".messages.json", "_history.json"} {
		if strings.HasSuffix(name, suffix) {
			return l.Agent != ""
		}
	}
	return l.Agent != "" && strings.HasPrefix(name, "session-") && strings.HasSuffix(name, ".json")
}

// Sources lists the built-in sources. Plain and AgentEvent files may name others.
func Sources() []string {
	return append(mcpconfig.Agents(), "chat", "agentdojo", "otel", "plain", "agent-event")
}
