package install_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/aidr/aidr/internal/guard/guardtest"
	"github.com/aidr/aidr/internal/guard/hook"
	"github.com/aidr/aidr/internal/guard/install"
	"github.com/aidr/aidr/internal/mcpconfig"
)

var settings = map[string]string{
	".claude/settings.json": "{\n    \"model\": \"x\",\n    \"hooks\": {\n        \"PreToolUse\": [\n            {\"matcher\": \"Bash\", \"hooks\": [{\"type\": \"command\", \"command\": \"lint\"}]}\n        ]\n    }\n}\n",
	".claude.json": `{"n":1.50,"mcpServers":{"files":{"command":"npx","args":["-y","files","--","x"],"env":{"A":"b"}},"remote":{"url":"https://mcp.example"}},` +
		`"projects":{"/p":{"mcpServers":{"db":{"command":"db"}}}}}`,
	".gemini/settings.json": "\uFEFF{\r\n\t// mine\r\n\t\"mcpServers\": {\r\n\t\t\"notes\": {\r\n\t\t\t\"command\": \"notes\",\r\n\t\t\t\"args\": [\r\n\t\t\t\t\"a\"\r\n\t\t\t]\r\n\t\t}\r\n\t}\r\n}",
	".cursor/mcp.json":      `{"mcpServers": {"lens": {"command": "/bin/aidr", "args": ["lens", "threat"]}}}`,
	".codex/config.toml": "# mine\n[mcp_servers.docs]\nargs = [\n  'one', # first\n  \"two\",\n]\ncommand = \"docs\" # the server\n\n" +
		"[mcp_servers.\"a b\"]\ncommand = \"bare\"\n[mcp_servers.remote]\nurl = \"https://mcp.example\"\n",
	".config/opencode/opencode.json": `{"mcp": {"git": {"type": "local", "command": ["uvx", "git"]}}}`,
}

type home struct {
	*testing.T
	dir     string
	target  install.Target
	program install.Program
}

func newHome(t *testing.T, files map[string]string) *home {
	h := &home{T: t, dir: t.TempDir(), program: install.Program{Path: os.Args[0], Slim: true, DataDir: filepath.Join(t.TempDir(), "my data")}}
	h.target.Homes = mcpconfig.Homes{OS: "linux", Home: h.dir, Getenv: func(string) string { return "" }}
	for name, content := range files {
		guardtest.Write(t, filepath.Join(h.dir, name), content)
	}
	return h
}

func (h *home) files() map[string]string {
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(h.dir), ".", func(name string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			data, _ := os.ReadFile(filepath.Join(h.dir, name))
			files[name] = string(data)
		}
		return err
	})
	if err != nil {
		h.Fatal(err)
	}
	return files
}

func (h *home) install() []install.Change {
	changes := install.PlanInstall(h.target, h.program)
	if err := install.Install(changes, h.target, h.program); err != nil {
		h.Fatal(err)
	}
	return changes
}

func (h *home) uninstall() {
	changes, err := install.PlanUninstall(h.target, h.program.DataDir)
	if err == nil {
		err = install.Uninstall(changes, h.program.DataDir)
	}
	if err != nil {
		h.Fatal(err)
	}
}

func TestInstallTwiceThenUndoExactly(t *testing.T) {
	h := newHome(t, settings)
	var wrapped []string
	for _, c := range h.install() {
		if wrapped = append(wrapped, c.Servers...); c.Problem != "" {
			t.Errorf("%s: %s", c.Path, c.Problem)
		}
	}
	if slices.Sort(wrapped); !slices.Equal(wrapped, []string{"a b", "db", "docs", "files", "git", "notes"}) {
		t.Errorf("wrapped %q", wrapped)
	}
	for name, want := range map[string]string{
		".claude.json":          `"--", "npx", "-y","files","--","x"],"env":{"A":"b"}}`,
		".gemini/settings.json": "\"timeout\": 30000\r\n",
		".codex/config.toml":    `"--", "docs", ` + "\n  'one', # first",
		".cursor/hooks.json":    `"failClosed": true`,
		".codex/hooks.json":     ` hook --agent codex --data-dir \"`,
	} {
		if got := h.files()[name]; !strings.Contains(got, want) {
			t.Errorf("%s lacks %q:\n%s", name, want, got)
		}
	}
	if again := h.install(); len(again) > 0 {
		t.Errorf("a second install changed %+v", again)
	}
	h.program.Flags = []string{"--observe"}
	h.install()
	if got := strings.Count(h.files()[".gemini/settings.json"], "--data-dir"); got != 5 {
		t.Errorf("an install with other flags left %d commands, want 4 hooks and 1 server", got)
	}
	h.uninstall()
	if diff := cmp.Diff(settings, h.files()); diff != "" {
		t.Error(diff)
	}
}

func TestUndoKeepsLaterChanges(t *testing.T) {
	h := newHome(t, settings)
	h.install()
	want := map[string]string{}
	for name, content := range settings {
		guardtest.Write(t, filepath.Join(h.dir, name), h.files()[name]+"\n")
		want[name] = content + "\n"
	}
	want[".codex/config.toml"] = strings.Replace(want[".codex/config.toml"], "command = \"bare\"", "args = []\ncommand = \"bare\"", 1)
	h.uninstall()
	if diff := cmp.Diff(want, h.files()); diff != "" {
		t.Error(diff)
	}
}

func TestTOMLLayouts(t *testing.T) {
	for _, config := range []string{
		"mcp_servers.a.command = 'run'\n",
		"[mcp_servers]\na = { command = 'run', env = { B = 'c' } }\n",
		"mcp_servers = { a = { args = [], command = 'run' } }\n",
		"\uFEFF[mcp_servers.a]\r\n  command = '''run'''\r\n",
	} {
		h := newHome(t, map[string]string{".codex/config.toml": config})
		h.target.NoHooks = true
		if changes := h.install(); len(changes) != 1 || changes[0].Problem != "" || !strings.Contains(h.files()[".codex/config.toml"], `"--", "run"]`) {
			t.Errorf("%q became %q: %+v", config, h.files()[".codex/config.toml"], changes)
		}
	}
}

func TestBadFileCostsOnlyItself(t *testing.T) {
	files := map[string]string{".claude/settings.json": `{"hooks": [`, ".gemini/settings.json": `{"hooks": 3}`, ".codex/x": ""}
	h := newHome(t, files)
	for _, c := range h.install() {
		if (c.Problem == "") != (c.Agent == "codex") {
			t.Errorf("%s: problem %q", c.Path, c.Problem)
		}
	}
	for name, want := range files {
		if got := h.files()[name]; got != want {
			t.Errorf("%s became %s", name, got)
		}
	}
}

func TestLinkAndModeSurvive(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links need privileges")
	}
	h := newHome(t, map[string]string{"dotfiles/claude.json": "{}", ".claude/x": ""})
	target := filepath.Join(h.dir, "dotfiles/claude.json")
	if err := os.Symlink(target, filepath.Join(h.dir, ".claude/settings.json")); err != nil {
		t.Fatal(err)
	}
	if err := os.Chmod(target, 0o400); err != nil {
		t.Fatal(err)
	}
	h.install()
	if info, err := os.Stat(target); err != nil || info.Mode().Perm() != 0o400 || !strings.Contains(h.files()["dotfiles/claude.json"], "PreToolUse") {
		t.Errorf("the link's target: %v, %v", info.Mode(), err)
	}
}

func TestStatusWaitsForEachHookToFire(t *testing.T) {
	h := newHome(t, map[string]string{".codex/x": ""})
	expect := func(want string) {
		t.Helper()
		all, err := install.Hooks(h.target.Homes, h.program.DataDir)
		if err != nil || len(all) != 1 || !strings.HasPrefix(all[0].Problem, want) || (want == "") != (all[0].Problem == "") {
			t.Fatalf("got %+v, %v, want %q", all, err, want)
		}
	}
	expect("not installed")
	h.install()
	for _, step := range []struct {
		waiting string
		phase   hook.Phase
	}{{"prompt, call, result; start Codex and trust", hook.Prompt}, {"call, result", hook.Before}, {"result", hook.After}} {
		expect("not yet fired for a " + step.waiting)
		if err := hook.MarkFired(h.program.DataDir, hook.Event{Agent: hook.Codex, Phase: step.phase}); err != nil {
			t.Fatal(err)
		}
	}
	expect("")
}
