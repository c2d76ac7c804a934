package install

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/tailscale/hujson"

	"github.com/aidr/aidr/internal/guard/hook"
	"github.com/aidr/aidr/internal/mcpconfig"
)

// timeoutSeconds is the agent's own limit. It runs the tool after that, so the hook's
// deadline has to come first.
const timeoutSeconds = 30

// cursorFileTools are the tools that have no event of their own that can ask the user.
const cursorFileTools = "Read|Write|Edit|StrReplace|Delete|Grep|Glob|Task|WebFetch|WebSearch"

type hookEntry struct {
	Type       string      `json:"type,omitempty"`
	Command    string      `json:"command,omitempty"`
	Matcher    string      `json:"matcher,omitempty"`
	Timeout    int         `json:"timeout,omitempty"`
	FailClosed bool        `json:"failClosed,omitempty"`
	Hooks      []hookEntry `json:"hooks,omitempty"`
}

func events(agent hook.Agent) []string {
	switch agent {
	case hook.Codex:
		return []string{"UserPromptSubmit", "PreToolUse", "PostToolUse", "Stop"}
	case hook.Gemini:
		return []string{"BeforeAgent", "BeforeTool", "AfterTool", "AfterAgent"}
	case hook.Cursor:
		return []string{"beforeSubmitPrompt", "preToolUse", "beforeShellExecution", "beforeMCPExecution", "beforeReadFile", "postToolUse", "postToolUseFailure", "stop"}
	}
	return []string{"UserPromptSubmit", "PreToolUse", "PostToolUse", "PostToolUseFailure", "Stop"}
}

// hookFile returns where an agent reads hooks, for a project or else for the user.
func hookFile(h mcpconfig.Homes, agent hook.Agent, project string) string {
	home, folder, name := h.Claude(), ".claude", "settings.json"
	switch agent {
	case hook.Codex:
		home, folder, name = h.Codex(), ".codex", "hooks.json"
	case hook.Gemini:
		home, folder = h.Gemini(), ".gemini"
	case hook.Cursor:
		home, folder, name = filepath.Join(h.Home, ".cursor"), ".cursor", "hooks.json"
	}
	if project == "" {
		return filepath.Join(home, name)
	}
	if agent == hook.ClaudeCode {
		name = "settings.local.json" // the hook names paths on this machine, so it is not for sharing
	}
	return filepath.Join(project, folder, name)
}

func entryFor(agent hook.Agent, event, command string) hookEntry {
	if agent == hook.Cursor {
		e := hookEntry{Command: command, Timeout: timeoutSeconds, FailClosed: hook.PhaseOf(event) == hook.Before}
		if event == "preToolUse" {
			e.Matcher = cursorFileTools
		}
		return e
	}
	e := hookEntry{Type: "command", Command: command, Timeout: timeoutSeconds}
	if agent == hook.Gemini {
		e.Timeout *= 1000
	}
	return hookEntry{Hooks: []hookEntry{e}} // a group with no matcher matches every tool
}

func (d *document) addHooks(agent hook.Agent, command string) error {
	if agent == hook.Cursor {
		d.ensure(&d.root, 0, "version", 1)
	}
	hooks := d.ensure(&d.root, 0, "hooks", struct{}{})
	if object(hooks) == nil {
		return fmt.Errorf("its %q is not an object", "hooks")
	}
	for _, event := range events(agent) {
		list := d.ensure(hooks, 1, event, []hookEntry{})
		if array(list) == nil {
			return fmt.Errorf("its hooks.%s is not a list", event)
		}
		existing := ourCommands(list)
		for _, old := range existing {
			if text(old) != command {
				old.Value = hujson.String(command)
			}
		}
		if len(existing) == 0 {
			d.push(array(list), 2, entryFor(agent, event, command))
		}
	}
	return nil
}

// ourCommands finds the guard's hook commands anywhere in v.
func ourCommands(v *hujson.Value) []*hujson.Value {
	var found []*hujson.Value
	if v != nil {
		for inner := range v.All() {
			if command := member(inner, "command"); isOurHook(text(command)) {
				found = append(found, command)
			}
		}
	}
	return found
}

// removeHooks takes out the guard's entries, and whatever that leaves empty.
func (d *document) removeHooks() {
	hooks := member(&d.root, "hooks")
	if len(ourCommands(hooks)) == 0 {
		return
	}
	for _, event := range slices.Clone(members(hooks)) {
		if emptied(array(&event.Value)) {
			removeMember(hooks, text(&event.Name))
		}
	}
	if len(members(hooks)) == 0 {
		removeMember(&d.root, "hooks")
	}
}

// emptied removes the guard's entries from a list, and reports whether that was all of it.
func emptied(list *hujson.Array) bool {
	if list == nil || len(list.Elements) == 0 {
		return false
	}
	list.Elements = slices.DeleteFunc(list.Elements, func(entry hujson.Value) bool {
		return isOurHook(text(member(&entry, "command"))) || emptied(array(member(&entry, "hooks")))
	})
	return len(list.Elements) == 0
}
