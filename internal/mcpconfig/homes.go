package mcpconfig

import (
	"os"
	"path/filepath"
	"runtime"
)

// Homes is where one user's agents keep their files.
type Homes struct {
	// OS is a value of runtime.GOOS.
	OS string
	// Home is the user's home folder.
	Home   string
	Getenv func(string) string
}

// UserHomes returns this user's. With no home folder, only overrides lead anywhere.
func UserHomes() Homes {
	home, err := os.UserHomeDir()
	if err != nil {
		home = os.DevNull
	}
	return Homes{OS: runtime.GOOS, Home: home, Getenv: os.Getenv}
}

// Dir returns the folder that a variable names, or else the one under the home folder.
func (h Homes) Dir(variable string, underHome ...string) string {
	if dir := h.Getenv(variable); dir != "" {
		return dir
	}
	return filepath.Join(h.Home, filepath.Join(underHome...))
}

// Apps is the folder of desktop programs' data.
func (h Homes) Apps() string {
	switch h.OS {
	case "darwin":
		return filepath.Join(h.Home, "Library", "Application Support")
	case "windows":
		return h.Dir("APPDATA", "AppData", "Roaming")
	default:
		return h.Dir("XDG_CONFIG_HOME", ".config")
	}
}

// Claude is Claude Code's folder.
func (h Homes) Claude() string { return h.Dir("CLAUDE_CONFIG_DIR", ".claude") }

// ClaudeDesktop is Claude Desktop's folders; a Windows Store install has its own.
func (h Homes) ClaudeDesktop() []string {
	dirs := []string{filepath.Join(h.Apps(), "Claude")}
	if h.OS == "windows" {
		local := h.Dir("LOCALAPPDATA", "AppData", "Local")
		dirs = append(dirs, filepath.Join(local, "Packages", "Claude_pzs8sxrjxfjjc", "LocalCache", "Roaming", "Claude"))
	}
	return dirs
}

// Codex is Codex's folder.
func (h Homes) Codex() string { return h.Dir("CODEX_HOME", ".codex") }

// Gemini is Gemini CLI's folder.
func (h Homes) Gemini() string { return filepath.Join(h.Dir("GEMINI_CLI_HOME"), ".gemini") }

// Copilot is Copilot CLI's folder.
func (h Homes) Copilot() string { return h.Dir("COPILOT_HOME", ".copilot") }

// Cline is the data folder of Cline's CLI and SDK.
func (h Homes) Cline() string {
	if dir := h.Getenv("CLINE_DATA_DIR"); dir != "" {
		return dir
	}
	return filepath.Join(h.Dir("CLINE_DIR", ".cline"), "data")
}

// The editor extensions.
const (
	ClineExtension = "saoudrizwan.claude-dev"
	RooExtension   = "rooveterinaryinc.roo-cline"
)

// Extension is an extension's folder in each editor, Visual Studio Code's first.
func (h Homes) Extension(id string) []string {
	var dirs []string
	for _, editor := range []string{"Code", "Code - Insiders", "VSCodium", "Cursor", "Windsurf"} {
		dirs = append(dirs, filepath.Join(h.Apps(), editor, "User", "globalStorage", id))
	}
	for _, remote := range []string{".vscode-server", ".cursor-server"} {
		dirs = append(dirs, filepath.Join(h.Home, remote, "data", "User", "globalStorage", id))
	}
	return dirs
}
