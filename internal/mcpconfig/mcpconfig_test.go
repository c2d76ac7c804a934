package mcpconfig_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/aidr/aidr/internal/dredge/dredgetest"
	"github.com/aidr/aidr/internal/mcpconfig"
)

func TestLoad(t *testing.T) {
	for name, c := range map[string]struct {
		agent string
		files map[string]string
		want  []string
		err   string
	}{
		"scopes in order": {agent: "claude-code", files: map[string]string{
			".claude.json": `{"mcpServers": {"a": {"command": "user"}, "b": {"command": "user"}, "c": {"url": "https://example.com/mcp"}},
				"projects": {"~/w/sub": {"mcpServers": {"a": {"command": "local"}}}}}`,
			"w/.mcp.json": `{"mcpServers": {"a": {"command": "project"}, "b": {"command": "project", "args": ["--port", 8080], "env": {"N": 1}}}}`,
		}, want: []string{"a: local [] map[] in ~/w/sub", "b: project [--port 8080] map[N:1] in ~/w", "c: https://example.com/mcp [] map[] in ~/w/sub"}},
		"plugin": {agent: "claude-code", files: map[string]string{
			".claude/plugins/installed_plugins.json": `{"plugins": {"kit@market": [{"installPath": "~/kit"}]}}`,
			"kit/.mcp.json":                          `{"db": {"command": "node", "args": ["${CLAUDE_PLUGIN_ROOT}/db.js", "${TOKEN}"]}}`,
		}, want: []string{"plugin:kit:db: node [~/kit/db.js ${TOKEN}] map[] in ~/kit"}},
		"TOML": {agent: "codex", files: map[string]string{
			".codex/config.toml": "\uFEFFmodel = 'm'\r\n[mcp_servers.\"my.db\"]\r\ncommand = 'uvx'\r\ncwd = 'srv'\r\nenv = { A = 'b' }\r\n",
		}, want: []string{"my.db: uvx [] map[A:b] in ~/w/sub/srv"}},
		"comments and commas": {agent: "opencode", files: map[string]string{
			".config/opencode/opencode.jsonc": "{ // mine\n\"mcp\": {/* x */ \"a\": {\"command\": [\"bun\", \"//a,]\",], \"environment\": {\"A\": \"b\"}, // last\n},}}",
		}, want: []string{"a: bun [//a,]] map[A:b] in ~/w/sub"}},
		"behind the guard": {agent: "cursor", files: map[string]string{
			".cursor/mcp.json": `{"mcpServers": {"a": {"command": "C:\\bin\\aidr-guard.exe", "args": ["proxy", "--name", "a", "--", "node", "a.js"]}}}`,
		}, want: []string{"a: node [a.js] map[] in ~/w/sub"}},
		"nested transport": {agent: "cline", files: map[string]string{
			".cline/data/settings/cline_mcp_settings.json": `{"mcpServers": {"a": {"transport": {"type": "stdio", "command": "node"}}}}`,
		}, want: []string{"a: node [] map[] in ~/w/sub"}},
		"bad file": {agent: "gemini-cli", files: map[string]string{
			"w/sub/.gemini/settings.json": "{\n\"mcpServers\": oops", ".gemini/settings.json": `{"mcpServers": {"a": {"httpUrl": "https://example.com"}}}`,
		}, want: []string{"a: https://example.com [] map[] in ~/w/sub"}, err: "settings.json: not valid JSON at line 2"},
		"bad entry": {agent: "copilot-cli", files: map[string]string{
			".copilot/mcp-config.json": `{"mcpServers": {"a": {"command": "x", "args": "y"}, "b": {"command": "x"}}}`,
		}, want: []string{"b: x [] map[] in ~/w/sub"}, err: `server "a": args must not be a JSON string`},
	} {
		t.Run(name, func(t *testing.T) {
			home := filepath.ToSlash(dredgetest.Home(t))
			for name, text := range c.files {
				dredgetest.Write(t, filepath.Join(home, name), strings.ReplaceAll(text, "~", home))
			}
			servers, err := mcpconfig.All(filepath.Join(home, "w", "sub"))
			if (err == nil) != (c.err == "") || !strings.Contains(fmt.Sprint(err), c.err) {
				t.Errorf("got the error %v, want %q", err, c.err)
			}
			var got []string
			for _, s := range servers {
				if _, err := os.Stat(s.File); s.Agent != c.agent || err != nil {
					t.Errorf("%s is from %s in %s", s.Name, s.Agent, s.File)
				}
				line := fmt.Sprintf("%s: %s%s %v %v in %s", s.Name, s.Command, s.URL, s.Args, s.Env, filepath.ToSlash(s.Dir))
				got = append(got, strings.ReplaceAll(line, home, "~"))
			}
			if diff := cmp.Diff(c.want, got); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestFindFollowsSpellingButDoesNotGuess(t *testing.T) {
	servers := []mcpconfig.Server{{Name: "plugin:kit:db"}, {Name: "a.b"}, {Name: "a b"}, {Name: "c-d"}, {Name: "c_d"}}
	for name, want := range map[string]string{"plugin_kit_db": "plugin:kit:db", "a_b": "", "c_d": "c_d", "other": ""} {
		if got, ok := mcpconfig.Find(servers, name); got.Name != want || ok != (want != "") {
			t.Errorf("%s gave %q", name, got.Name)
		}
	}
}
