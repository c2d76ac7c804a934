package mcpconfig

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxFileSize = 64 << 20

// entry is one server as any of the agents writes it.
type entry struct {
	Command     any            `json:"command"` // a list for opencode
	Args        []any          `json:"args"`
	Env         map[string]any `json:"env"`
	Environment map[string]any `json:"environment"`
	URL         string         `json:"url"`
	HTTPURL     string         `json:"httpUrl"`
	ServerURL   string         `json:"serverUrl"`
	CWD         string         `json:"cwd"`
	Disabled    bool           `json:"disabled"`
	Enabled     *bool          `json:"enabled"`
	Transport   any            `json:"transport"` // for Cline, an object with the fields above
}

// Servers reads the file's servers, in order of name. A bad entry is an error
// that costs only that entry.
func (f File) Servers(cwd string) ([]Server, error) {
	entries, err := f.entries()
	if err != nil {
		return nil, err
	}
	var servers []Server
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		var e entry
		err := decode(entries[name], &e)
		if nested, ok := e.Transport.(map[string]any); ok && err == nil {
			data, _ := json.Marshal(nested) // it came from JSON
			err = decode(data, &e)
		}
		if err != nil {
			errs = append(errs, fmt.Errorf("server %q: %w", name, err))
		} else if s := f.server(name, e, cwd); s.Command != "" || s.URL != "" {
			servers = append(servers, s)
		}
	}
	return servers, errors.Join(errs...)
}

func (f File) entries() (map[string]json.RawMessage, error) {
	data, err := readJSON(f.Path)
	if err != nil || len(bytes.TrimSpace(data)) == 0 {
		return nil, err
	}
	var level map[string]json.RawMessage
	if err := decode(data, &level); err != nil {
		return nil, err
	}
	if f.Scope == Plugin && filepath.Base(f.Path) == ".mcp.json" && level["mcpServers"] == nil {
		return level, nil
	}
	for _, key := range f.Key {
		data, level = level[key], nil
		if data == nil || (f.Scope == Plugin && data[0] != '{') { // a plugin may name another file here
			return nil, nil
		}
		if err := decode(data, &level); err != nil {
			return nil, fmt.Errorf("%q: %w", key, err)
		}
	}
	return level, nil
}

func (f File) server(name string, e entry, cwd string) Server {
	s := Server{
		Name: f.prefix + name, Agent: f.Agent, File: f.Path, URL: cmp.Or(e.URL, e.HTTPURL, e.ServerURL),
		Dir: cmp.Or(f.plugin, cwd), Disabled: e.Disabled || (e.Enabled != nil && !*e.Enabled),
	}
	if f.Scope == Project && len(f.Key) == 1 {
		if s.Dir = filepath.Dir(f.Path); slices.Contains([]string{".codex", ".gemini", ".cursor", ".roo"}, filepath.Base(s.Dir)) {
			s.Dir = filepath.Dir(s.Dir)
		}
	}
	words, isList := e.Command.([]any)
	if !isList && e.Command != nil {
		words = []any{e.Command}
	}
	for _, word := range slices.Concat(words, e.Args) {
		s.Args = append(s.Args, f.expand(fmt.Sprint(word), s.Dir))
	}
	if len(words) > 0 {
		s.Command, s.Args = unguarded(s.Args)
	}
	for _, env := range []map[string]any{e.Env, e.Environment} {
		for key, value := range env {
			if s.Env == nil {
				s.Env = map[string]string{}
			}
			s.Env[key] = fmt.Sprint(value)
		}
	}
	if dir := f.expand(e.CWD, s.Dir); filepath.IsAbs(dir) {
		s.Dir = dir
	} else if dir != "" {
		s.Dir = filepath.Join(s.Dir, dir)
	}
	return s
}

// unguarded splits a command line, looking through the proxy that `aidr guard install` puts before it.
func unguarded(words []string) (command string, args []string) {
	program := words[0][strings.LastIndexAny(words[0], `/\`)+1:]
	if end := slices.Index(words, "--"); strings.HasPrefix(program, "aidr") && end > 0 && end < len(words)-1 && slices.Contains(words[:end], "proxy") {
		words = words[end+1:]
	}
	return words[0], words[1:]
}

// expand fills in the variables that name folders. Others may be secrets, and stay as written.
func (f File) expand(word, dir string) string {
	if !strings.Contains(word, "${") {
		return word
	}
	home, separator := UserHomes().Home, string(filepath.Separator)
	return strings.NewReplacer(
		"${CLAUDE_PLUGIN_ROOT}", f.plugin, "${extensionPath}", f.plugin,
		"${workspaceFolder}", dir, "${workspacePath}", dir, "${CLAUDE_PROJECT_DIR}", dir,
		"${userHome}", home, "${HOME}", home, "${env:HOME}", home, "${/}", separator, "${pathSeparator}", separator,
	).Replace(word)
}

// decode keeps numbers as they were written, and reports a fault without quoting the file.
func decode(data []byte, v any) error {
	d := json.NewDecoder(bytes.NewReader(data))
	d.UseNumber()
	err := d.Decode(v)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("not valid JSON at line %d", 1+bytes.Count(data[:min(int(syntax.Offset), len(data))], []byte{'\n'}))
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s must not be a JSON %s", cmp.Or(wrong.Field, "it"), wrong.Value)
	}
	return err
}

// readJSON reads TOML, or JSON with comments and trailing commas, as strict JSON.
func readJSON(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > maxFileSize {
		return nil, errors.New("not a regular file of at most 64 MiB")
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data); err != nil {
		return nil, err
	}
	if filepath.Ext(path) != ".toml" {
		if json.Valid(data) {
			return data, nil
		}
		return blank(trailingComma, blank(comment, data)), nil
	}
	var doc map[string]any
	if err := toml.Unmarshal(data, &doc); err != nil {
		return nil, err
	}
	return json.Marshal(doc)
}

// Each pattern also matches strings, so that what is inside them is left alone.
var (
	comment       = regexp.MustCompile(`(?s)"(?:[^"\\]|\\.)*"|//[^\n]*|/\*.*?\*/`)
	trailingComma = regexp.MustCompile(`(?s)"(?:[^"\\]|\\.)*"|,\s*[}\]]`)
)

func blank(pattern *regexp.Regexp, data []byte) []byte {
	return pattern.ReplaceAllFunc(data, func(match []byte) []byte {
		switch match[0] {
		case '"':
			return match
		case ',':
			return match[1:]
		default:
			return bytes.Repeat([]byte{'\n'}, bytes.Count(match, []byte{'\n'}))
		}
	})
}

type plugin struct{ name, dir string }

// claudePlugins lists the installed plugins. An entry is one install, or a list of them.
func claudePlugins(path string) []plugin {
	type install struct {
		Path string `json:"installPath"`
	}
	entries, _ := File{Path: path, Key: []string{"plugins"}}.entries() // most users have none
	var plugins []plugin
	for _, id := range slices.Sorted(maps.Keys(entries)) {
		var installs []install
		if decode(entries[id], &installs) != nil {
			installs = make([]install, 1)
			_ = decode(entries[id], &installs[0]) // with no path, it is passed over
		}
		name, _, _ := strings.Cut(id, "@")
		for _, in := range installs {
			if in.Path != "" {
				plugins = append(plugins, plugin{name, in.Path})
			}
		}
	}
	return plugins
}
