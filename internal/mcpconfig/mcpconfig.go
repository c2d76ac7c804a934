// Package mcpconfig reads which MCP servers each agent is configured to start.
// It runs nothing. What it returns holds live credentials: never store or print
// Args, Env or URL unredacted.
package mcpconfig

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
)

// Server is one configured MCP server.
type Server struct {
	Name string
	// Agent is the agent whose configuration lists it, named as a transcript's source is.
	Agent string
	// File is the configuration file that lists it.
	File    string
	Command string
	Args    []string
	Env     map[string]string
	// URL is set for a remote server, in place of Command.
	URL string
	// Dir is the folder that relative paths in Command and Args start from.
	Dir string
	// Disabled marks a server that is listed but switched off.
	Disabled bool
}

// Load returns the servers that an agent has in cwd, which may be empty. Where
// scopes share a name, the one that the agent would use wins. A file that cannot
// be read is an error, returned together with the servers of the others.
func Load(source, cwd string) ([]Server, error) {
	var servers []Server
	var errs []error
	for _, file := range Files(source, cwd) {
		found, err := file.Servers(cwd)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			errs = append(errs, fmt.Errorf("read MCP servers from %s: %w", file.Path, err))
		}
		for _, s := range found {
			if !slices.ContainsFunc(servers, func(old Server) bool { return old.Name == s.Name }) {
				servers = append(servers, s)
			}
		}
	}
	return servers, errors.Join(errs...)
}

// All is Load for every agent.
func All(cwd string) ([]Server, error) {
	var servers []Server
	var errs []error
	for _, agent := range Agents() {
		found, err := Load(agent, cwd)
		servers, errs = append(servers, found...), append(errs, err)
	}
	return servers, errors.Join(errs...)
}

// Everywhere is All for cwd and for each project that Claude Code remembers. A server that
// several of them share is repeated.
func Everywhere(cwd string) ([]Server, error) {
	state := File{Path: filepath.Join(UserHomes().Dir("CLAUDE_CONFIG_DIR"), ".claude.json"), Key: []string{"projects"}}
	projects, _ := state.entries() // All reports it if it is broken
	var servers []Server
	failures := map[string]error{}
	for _, dir := range append([]string{cwd}, slices.Sorted(maps.Keys(projects))...) {
		for _, agent := range Agents() {
			found, err := Load(agent, filepath.FromSlash(dir))
			if servers = append(servers, found...); err != nil {
				failures[err.Error()] = err
			}
		}
	}
	var errs []error
	for _, text := range slices.Sorted(maps.Keys(failures)) {
		errs = append(errs, failures[text])
	}
	return servers, errors.Join(errs...)
}

// Find returns the server that a transcript calls name. It returns false if there
// is none, or if several are spelled that way in tool names.
func Find(servers []Server, name string) (Server, bool) {
	var matches []Server
	for _, s := range servers {
		if s.Name == name {
			return s, true
		}
		if strings.EqualFold(loose(s.Name), loose(name)) {
			matches = append(matches, s)
		}
	}
	if len(matches) != 1 {
		return Server{}, false
	}
	return matches[0], true
}

// loose also folds hyphens, which Codex writes as underscores.
func loose(name string) string { return strings.ReplaceAll(Sanitize(name), "-", "_") }

// Sanitize spells a server's name as agents do inside a tool's name.
func Sanitize(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || (r >= '0' && r <= '9') || (r >= 'a' && r <= 'z') || (r >= 'A' && r <= 'Z') {
			return r
		}
		return '_'
	}, name)
}
