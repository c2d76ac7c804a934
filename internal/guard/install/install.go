// Package install puts the guard into agents' settings, and takes it out again: a
// hook for the agents that have them, and the proxy before each local MCP server.
//
// Files are edited in place, with their comments and layout kept. A file that has not
// changed since is restored byte for byte; any other loses only the guard's parts.
package install

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/aidr/aidr/internal/guard/hook"
	"github.com/aidr/aidr/internal/mcpconfig"
)

// Target says whose settings to edit.
type Target struct {
	Homes mcpconfig.Homes
	// Project is a folder whose own settings are edited, in place of the user's.
	Project string
	// Agents limits the agents. Empty means all that are found.
	Agents             []string
	NoHooks, NoServers bool
}

// Change is what happens to one file.
type Change struct {
	Agent string `json:"agent"`
	Path  string `json:"path"`
	// Hooks and Servers say what an install adds or updates.
	Hooks   bool     `json:"hooks,omitempty"`
	Servers []string `json:"servers,omitempty"`
	// Backup is the copy of the file without the guard, if there was a file.
	Backup string `json:"backup,omitempty"`
	// Exact says that an uninstall leaves the file exactly as it was before.
	Exact bool `json:"exact,omitempty"`
	// Problem is why the file is left alone.
	Problem string `json:"problem,omitempty"`

	// before and after are nil for a file that does not exist.
	before, after []byte
}

// file is one settings file and what belongs in it.
type file struct {
	agent, path string
	hooks       bool
	serverKeys  [][]string
}

// PlanInstall lists the changes that would put the guard in. It changes nothing.
func PlanInstall(t Target, p Program) []Change {
	var changes []Change
	for _, f := range t.files() {
		c := Change{Agent: f.agent, Path: f.path}
		var err error
		if c.before, err = readFile(f.path); err == nil {
			err = f.plan(&c, p)
		}
		if err != nil {
			c.Problem = err.Error()
		} else if c.before != nil {
			c.Backup = backupPath(f.path)
		}
		if c.Problem != "" || c.Hooks || len(c.Servers) > 0 {
			changes = append(changes, c)
		}
	}
	return changes
}

func (f file) plan(c *Change, p Program) (err error) {
	if isTOML(f.path) {
		c.after, c.Servers, err = rewrapTOML(c.before, p.wrapper)
		return err
	}
	d, err := parseDocument(c.before)
	if err != nil {
		return err
	}
	if f.hooks {
		plain := d.bytes()
		if err := d.addHooks(hook.Agent(f.agent), p.hookCommand(hook.Agent(f.agent))); err != nil {
			return err
		}
		c.Hooks = !bytes.Equal(plain, d.bytes())
	}
	for _, key := range f.serverKeys {
		c.Servers = append(c.Servers, d.wrapServers(key, p)...)
	}
	c.after = d.bytes()
	return nil
}

// PlanUninstall lists the changes that would take the guard out. It changes nothing.
func PlanUninstall(t Target, dataDir string) ([]Change, error) {
	m, err := readManifest(dataDir)
	if err != nil {
		return nil, err
	}
	files := t.files()
	for _, path := range slices.Sorted(maps.Keys(m.Files)) {
		r := m.Files[path]
		if t.wants(r.Agent) && (t.Project == "" || t.Project == r.Project) && !slices.ContainsFunc(files, func(f file) bool { return f.path == path }) {
			files = append(files, file{agent: r.Agent, path: path})
		}
	}
	var changes []Change
	for _, f := range files {
		c := Change{Agent: f.agent, Path: f.path}
		if c.before, err = readFile(f.path); err == nil && c.before != nil {
			c.after, c.Exact, err = m.original(f.path, c.before)
		}
		if _, ours := m.Files[f.path]; err != nil && (ours || bytes.Contains(c.before, []byte("--data-dir"))) {
			c.Problem = err.Error()
		}
		if c.Problem != "" || (err == nil && !bytes.Equal(c.before, c.after)) {
			changes = append(changes, c)
		}
	}
	return changes, nil
}

// withoutGuard removes the guard's parts from a file's content.
func withoutGuard(path string, data []byte) ([]byte, error) {
	if isTOML(path) {
		out, _, err := rewrapTOML(data, func(string) []string { return nil })
		return out, err
	}
	if len(bytes.TrimSpace(data)) == 0 {
		return data, nil
	}
	d, err := parseDocument(data)
	if err != nil {
		return nil, err
	}
	d.removeHooks()
	d.unwrapServers()
	return d.bytes(), nil
}

func (t Target) wants(agent string) bool {
	return len(t.Agents) == 0 || slices.Contains(t.Agents, agent)
}

func (t Target) files() []file {
	var files []file
	add := func(agent, path string) *file {
		i := slices.IndexFunc(files, func(f file) bool { return f.path == path })
		if i < 0 {
			i, files = len(files), append(files, file{agent: agent, path: path})
		}
		return &files[i]
	}
	for _, agent := range hook.Agents() {
		present := exists(filepath.Dir(hookFile(t.Homes, agent, ""))) || len(t.Agents) > 0
		if !t.NoHooks && t.wants(string(agent)) && present {
			add(string(agent), hookFile(t.Homes, agent, t.Project)).hooks = true
		}
	}
	for _, agent := range mcpconfig.Agents() {
		for _, config := range t.Homes.Files(agent, t.Project) {
			if keys := t.serverKeys(config); keys != nil && !t.NoServers && t.wants(agent) && exists(config.Path) {
				f := add(agent, config.Path)
				f.serverKeys = append(f.serverKeys, keys...)
			}
		}
	}
	return files
}

// serverKeys returns where a file lists servers that are in the target's scope. An
// administrator's files, and plugins, which updates overwrite, never are.
func (t Target) serverKeys(config mcpconfig.File) [][]string {
	switch {
	case t.Project != "" && config.Scope == mcpconfig.Project:
		return [][]string{config.Key}
	case t.Project != "" || config.Scope != mcpconfig.User:
		return nil
	case config.Agent == string(hook.ClaudeCode): // it keeps a user's servers by project too
		return [][]string{config.Key, {"projects", "*", "mcpServers"}}
	}
	return [][]string{config.Key}
}

func isTOML(path string) bool { return filepath.Ext(path) == ".toml" }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// readFile returns nil for a file that does not exist.
func readFile(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("it cannot be read: %w", err)
	}
	return data, nil
}
