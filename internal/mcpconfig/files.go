package mcpconfig

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Scope says whom a configuration file is for.
type Scope string

// The scopes.
const (
	Managed Scope = "managed" // set by an administrator
	Project Scope = "project"
	User    Scope = "user"
	Plugin  Scope = "plugin" // part of an installed plugin or extension
)

// File is a place where an agent looks for servers. It may not exist.
type File struct {
	Agent string
	Path  string
	Scope Scope
	// Key is the path of names, from the top of the file, to the map of servers.
	Key []string

	plugin string // the folder of the plugin that the file is part of
	prefix string // of its servers' names
}

// Agents lists the agents whose configuration is known.
func Agents() []string {
	return []string{"claude-code", "claude-desktop", "codex", "gemini-cli", "cursor", "opencode", "cline", "roo-code", "copilot-cli"}
}

// Files lists where an agent looks for servers when it runs in cwd, the file that
// wins first. An empty source means every agent, and an empty cwd no project.
func Files(source, cwd string) []File {
	if source != "" {
		return UserHomes().Files(source, cwd)
	}
	var files []File
	for _, agent := range Agents() {
		files = append(files, Files(agent, cwd)...)
	}
	return files
}

// Files is the package's Files, for one agent and any user.
func (h Homes) Files(agent, cwd string) []File {
	l := lister{agent: agent, key: []string{"mcpServers"}}
	if filepath.IsAbs(cwd) && !strings.HasPrefix(filepath.ToSlash(cwd), "//") { // opening a share would sign in to its host
		l.cwd = cwd
	}
	switch agent {
	case "claude-code":
		l.claudeCode(h)
	case "claude-desktop":
		for _, dir := range h.ClaudeDesktop() {
			l.add(User, dir, "claude_desktop_config.json")
		}
	case "codex":
		l.key = []string{"mcp_servers"}
		l.project(".codex", "config.toml")
		l.add(User, h.Codex(), "config.toml")
	case "gemini-cli":
		l.add(Managed, h.systemDir("GeminiCli", "gemini-cli"), "settings.json")
		l.project(".gemini", "settings.json")
		l.add(User, h.Gemini(), "settings.json")
		l.geminiExtensions(filepath.Join(h.Gemini(), "extensions"))
	case "cursor":
		l.project(".cursor", "mcp.json")
		l.add(User, h.Home, ".cursor", "mcp.json")
	case "opencode":
		l.opencode(h)
	case "cline":
		for _, dir := range slices.Concat([]string{h.Cline()}, h.Extension(ClineExtension)) {
			l.add(User, dir, "settings", "cline_mcp_settings.json")
		}
	case "roo-code":
		l.project(".roo", "mcp.json")
		for _, dir := range h.Extension(RooExtension) {
			l.add(User, dir, "settings", "mcp_settings.json")
		}
	case "copilot-cli":
		l.add(User, h.Copilot(), "mcp-config.json")
	}
	return l.files
}

type lister struct {
	agent, cwd string
	key        []string
	files      []File
}

func (l *lister) add(scope Scope, path ...string) *File {
	l.files = append(l.files, File{Agent: l.agent, Path: filepath.Join(path...), Scope: scope, Key: l.key})
	return &l.files[len(l.files)-1]
}

// project adds the file in cwd, and those that exist in the folders above it.
func (l *lister) project(path ...string) {
	if l.cwd == "" {
		return
	}
	name := filepath.Join(path...)
	l.add(Project, l.cwd, name)
	for dir := l.cwd; !exists(filepath.Join(dir, ".git")) && filepath.Dir(dir) != dir; {
		if dir = filepath.Dir(dir); dir == UserHomes().Home {
			return
		}
		if exists(filepath.Join(dir, name)) {
			l.add(Project, dir, name)
		}
	}
}

func (l *lister) claudeCode(h Homes) {
	state := filepath.Join(h.Dir("CLAUDE_CONFIG_DIR"), ".claude.json")
	l.add(Managed, h.systemDir("ClaudeCode", "claude-code"), "managed-mcp.json")
	if l.cwd != "" {
		l.add(Project, state).Key = []string{"projects", filepath.ToSlash(l.cwd), "mcpServers"}
	}
	l.project(".mcp.json")
	l.add(User, state)
	for _, p := range claudePlugins(filepath.Join(h.Claude(), "plugins", "installed_plugins.json")) {
		for _, name := range []string{".mcp.json", filepath.Join(".claude-plugin", "plugin.json")} {
			file := l.add(Plugin, p.dir, name)
			file.plugin, file.prefix = p.dir, "plugin:"+p.name+":"
		}
	}
}

func (l *lister) geminiExtensions(dir string) {
	entries, _ := os.ReadDir(dir) // most users have none
	for _, e := range entries {
		if plugin := filepath.Join(dir, e.Name()); exists(filepath.Join(plugin, "gemini-extension.json")) {
			l.add(Plugin, plugin, "gemini-extension.json").plugin = plugin
		}
	}
}

func (l *lister) opencode(h Homes) {
	l.key = []string{"mcp"}
	l.project("opencode.jsonc")
	l.project("opencode.json")
	if path := h.Getenv("OPENCODE_CONFIG"); path != "" {
		l.add(User, path)
	}
	for _, name := range []string{"opencode.jsonc", "opencode.json", "config.json"} {
		l.add(User, h.Dir("XDG_CONFIG_HOME", ".config"), "opencode", name)
	}
}

func (h Homes) systemDir(title, lower string) string {
	switch {
	case h.OS == "darwin":
		return "/Library/Application Support/" + title
	case h.OS == "windows" && lower == "claude-code":
		return `C:\Program Files\` + title
	case h.OS == "windows":
		return `C:\ProgramData\` + lower
	default:
		return "/etc/" + lower
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
