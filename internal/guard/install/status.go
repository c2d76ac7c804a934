package install

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tailscale/hujson"

	"github.com/aidr/aidr/internal/guard/hook"
	"github.com/aidr/aidr/internal/mcpconfig"
)

// HookStatus is the state of the guard's hooks in one settings file.
type HookStatus struct {
	Agent     hook.Agent `json:"agent"`
	Path      string     `json:"path"`
	Installed bool       `json:"installed"`
	// Observes says that the hooks were installed to record, and not to enforce.
	Observes bool `json:"observes,omitempty"`
	// Fired is when the prompt, call and result hooks each last ran, since they were
	// installed. Writing a hook does not prove that the agent runs it.
	Fired map[hook.Phase]time.Time `json:"fired,omitempty"`
	// Problem says what is wrong and what to do. It is empty if the hooks are
	// installed and all have fired.
	Problem string `json:"problem,omitempty"`
}

// Hooks reports on each agent that the user has, and each project installed into.
func Hooks(h mcpconfig.Homes, dataDir string) ([]HookStatus, error) {
	m, err := readManifest(dataDir)
	if err != nil {
		return nil, err
	}
	var all []HookStatus
	for _, agent := range hook.Agents() {
		path := hookFile(h, agent, "")
		if exists(filepath.Dir(path)) {
			all = append(all, hookStatus(agent, path, m.Files[path], dataDir))
		}
		for _, other := range slices.Sorted(maps.Keys(m.Files)) {
			if r := m.Files[other]; r.Agent == string(agent) && other != path && !r.HooksSince.IsZero() {
				all = append(all, hookStatus(agent, other, r, dataDir))
			}
		}
	}
	return all, nil
}

func hookStatus(agent hook.Agent, path string, r record, dataDir string) HookStatus {
	s := HookStatus{Agent: agent, Path: path, Fired: map[hook.Phase]time.Time{}}
	data, err := readFile(path)
	var d *document
	if err == nil {
		d, err = parseDocument(data)
	}
	if err != nil {
		s.Problem = fmt.Sprintf("%s: %v", path, err)
		return s
	}
	hooks := member(&d.root, "hooks")
	missing := slices.DeleteFunc(events(agent), func(event string) bool { return len(ourCommands(member(hooks, event))) > 0 })
	s.Installed = len(missing) < len(events(agent))
	s.Observes = slices.ContainsFunc(ourCommands(hooks), func(c *hujson.Value) bool { return slices.Contains(strings.Fields(text(c)), "--observe") })
	var silent []string
	for _, phase := range []hook.Phase{hook.Prompt, hook.Before, hook.After} {
		if at := hook.LastFired(dataDir, agent, phase); !at.IsZero() && !at.Before(r.HooksSince) {
			s.Fired[phase] = at
		} else {
			silent = append(silent, string(phase))
		}
	}
	switch off := member(&d.root, "disableAllHooks"); {
	case !s.Installed:
		s.Problem = "not installed; run 'aidr guard install'"
	case len(missing) > 0:
		s.Problem = "the hook for " + strings.Join(missing, ", ") + " is missing; run 'aidr guard install' again"
	case r.Program != "" && !exists(r.Program):
		s.Problem = r.Program + " is gone, so nothing is guarded; run 'aidr guard install' again"
	case off != nil && strings.TrimSpace(off.String()) == "true":
		s.Problem = "disableAllHooks is set in " + path + "; remove it"
	case len(silent) > 0:
		s.Problem = "not yet fired for a " + strings.Join(silent, ", ") + "; " + Activation(agent)
	}
	return s
}

// Activation says what a user must do before an agent runs new hooks.
func Activation(agent hook.Agent) string {
	switch agent {
	case hook.Codex:
		return "start Codex and trust the new hooks in /hooks"
	case hook.Cursor:
		return "restart Cursor in a trusted workspace"
	case hook.Gemini:
		return "restart Gemini CLI"
	}
	return "restart Claude Code"
}
