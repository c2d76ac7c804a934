package dredge

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/aidr/aidr/internal/mcpconfig"
)

func TestLocationsOnEachSystem(t *testing.T) {
	env := map[string]string{"APPDATA": "/roaming", "LOCALAPPDATA": "/local"}
	for system, wants := range map[string][]string{
		"linux":  {"/h/.config/Cursor/User/globalStorage", "/h/.config/Code/User/globalStorage/saoudrizwan.claude-dev/tasks"},
		"darwin": {"/h/Library/Application Support/Claude/local-agent-mode-sessions", "/h/.local/share/opencode"},
		"windows": {
			"/roaming/Cursor/User/globalStorage", "/h/.claude/projects",
			"/local/Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming/Claude/local-agent-mode-sessions",
		},
	} {
		got := locations(mcpconfig.Homes{OS: system, Home: "/h", Getenv: func(name string) string { return env[name] }}, "")
		for _, want := range wants {
			if !slices.ContainsFunc(got, func(l Location) bool { return filepath.ToSlash(l.Path) == want }) {
				t.Errorf("%s lacks %s", system, want)
			}
		}
	}
}
