// Package locate works out, from the command that starts an MCP server, where its code is
// on disk. It only looks at files: it runs nothing and downloads nothing.
package locate

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/shell"

	"github.com/aidr/aidr/internal/mcpconfig"
)

// ErrRemote reports a server that runs on another machine.
var ErrRemote = errors.New("remote")

// Place is where a server's code is. Its errors never repeat a server's arguments, which may
// hold credentials.
type Place struct {
	// Root is the folder that nothing may be read outside of.
	Root string
	// Entry is the file that starts it, relative to Root with slashes. If it is empty, the
	// whole folder is the server.
	Entry string
	// Only, if not nil, lists the entries of Root that belong to the server. The rest are
	// other packages.
	Only []string
}

// maxWrappers bounds a chain such as env, then sh -c, then uv run.
const maxWrappers = 6

var (
	pythonName = regexp.MustCompile(`^(python|pypy)[\d.]*w?$|^py$`)
	assignment = regexp.MustCompile(`^\w+=`)
	// projectFiles mark the top of a server's own project.
	projectFiles = []string{"package.json", "pyproject.toml", "go.mod"}
)

// launch is a command line, on its way from wrapper to program.
type launch struct {
	homes mcpconfig.Homes
	env   map[string]string
	dir   string
	depth int
}

// Server finds a configured server's code.
func Server(s mcpconfig.Server, homes mcpconfig.Homes) (Place, error) {
	if s.Command == "" {
		return Place{}, ErrRemote
	}
	l := launch{homes: homes, env: s.Env, dir: s.Dir}
	argv := append([]string{s.Command}, s.Args...)
	if len(s.Args) == 0 && strings.Contains(s.Command, " ") && !isFile(l.abs(s.Command)) {
		return l.script(s.Command)
	}
	return l.command(argv)
}

// Path is the place of a folder, or of an entry file, that a user named.
func Path(name string) (Place, error) {
	name, err := filepath.Abs(name)
	if err == nil {
		name, err = filepath.EvalSymlinks(name)
	}
	if errors.Is(err, os.ErrNotExist) {
		return Place{}, errors.New("there is no such file or folder")
	}
	if err != nil || !isFile(name) {
		return Place{Root: name}, err
	}
	root := projectOf(filepath.Dir(name))
	entry, err := filepath.Rel(root, name)
	return Place{Root: root, Entry: filepath.ToSlash(entry)}, err
}

// projectOf climbs from a script's folder to the top of its project, if that is near.
func projectOf(dir string) string {
	const levels = 3
	home, _ := os.UserHomeDir()
	top := dir
	for isFile(filepath.Join(top, "__init__.py")) && top != filepath.Dir(top) {
		top = filepath.Dir(top)
	}
	for up, level := dir, 0; level <= levels && up != home && up != filepath.Dir(up); up, level = filepath.Dir(up), level+1 {
		if slices.ContainsFunc(projectFiles, func(name string) bool { return isFile(filepath.Join(up, name)) }) {
			return up
		}
	}
	return top
}

func (l launch) command(argv []string) (Place, error) {
	if l.depth++; len(argv) == 0 || l.depth > maxWrappers {
		return Place{}, errors.New("its command names no program")
	}
	name, args := programName(argv[0]), argv[1:]
	switch {
	case name == "env" || name == "exec" || name == "cross-env" || assignment.MatchString(argv[0]):
		return l.command(operands(args, "-u", "-C"))
	case name == "cmd" && len(args) > 1:
		return l.command(args[1:])
	case (name == "sh" || name == "bash" || name == "zsh") && len(args) > 1 && strings.HasSuffix(args[0], "c"):
		return l.script(args[1])
	case name == "docker" || name == "podman":
		return Place{}, errors.New("it runs in a container")
	case name == "ssh" || name == "mcp-remote":
		return Place{}, ErrRemote
	case name == "npx" || name == "bunx" || name == "pnpx":
		return l.npx(args)
	case (name == "npm" || name == "pnpm" || name == "yarn" || name == "bun") && len(args) > 1 && slices.Contains([]string{"exec", "dlx", "x"}, args[0]):
		return l.npx(args[1:])
	case name == "npm" || name == "pnpm" || name == "yarn":
		return Path(l.abs(option(args, "--prefix", "--dir", "--cwd", "-C")))
	case slices.Contains([]string{"node", "bun", "deno", "tsx", "ts-node"}, name):
		return l.file(slices.DeleteFunc(operands(args, "-r", "--require", "--import", "--loader", "--env-file", "--config"), func(a string) bool { return a == "run" }))
	case name == "uvx" || name == "pipx":
		return l.pythonTool(args)
	case name == "uv" || name == "poetry" || name == "pdm":
		return l.uv(args)
	case name == "fastmcp" || name == "mcp":
		return l.file(operands(args[min(len(args), 1):]))
	case pythonName.MatchString(name):
		return l.python(argv[0], args)
	case name == "go" && len(args) > 1 && args[0] == "run":
		return l.file(operands(args[1:], "-tags", "-ldflags"))
	}
	return l.program(argv[0])
}

// script reads the last command of a shell line, after any change of folder.
func (l launch) script(line string) (Place, error) {
	var argv []string
	for _, part := range strings.FieldsFunc(line, func(r rune) bool { return r == '&' || r == ';' }) {
		words, err := shell.Fields(part, func(name string) string { return l.getenv(name) })
		switch {
		case err != nil:
			return Place{}, errors.New("its shell command is too complex to follow")
		case len(words) == 2 && words[0] == "cd":
			l.dir = l.abs(words[1])
		case len(words) > 0:
			argv = words
		}
	}
	return l.command(argv)
}

// file is the place of the script that is the first of args.
func (l launch) file(args []string) (Place, error) {
	if len(args) == 0 {
		return Place{}, errors.New("its command names no file")
	}
	name := l.abs(args[0])
	if before, _, found := strings.Cut(name, ".py:"); found { // file.py:object
		name = before + ".py"
	}
	for _, suffix := range []string{"", ".js"} {
		if _, err := os.Stat(name + suffix); err == nil {
			return Path(name + suffix)
		}
	}
	if filepath.Ext(name) == "" || strings.ContainsAny(args[0], " =\n") {
		return Place{}, errors.New("the file that it starts is missing")
	}
	return Place{}, fmt.Errorf("%s is missing", name)
}

// program follows an executable to the package that installed it.
func (l launch) program(name string) (Place, error) {
	path := l.which(name)
	if path == "" {
		return Place{}, fmt.Errorf("the program %s is not installed here", programName(name))
	}
	head := readHead(path)
	if module := consoleScript.FindStringSubmatch(head); module != nil {
		if place, ok := findModule(l.sitesOf(path, head), module[1]); ok {
			return place, nil
		}
	}
	if target := nodeShim.FindStringSubmatch(head); target != nil {
		return Path(filepath.Join(filepath.Dir(path), strings.ReplaceAll(target[1], `\`, "/")))
	}
	if !strings.HasPrefix(head, "#!") && !slices.Contains([]string{".py", ".js", ".mjs", ".ts"}, filepath.Ext(path)) {
		return Place{}, fmt.Errorf("%s is a compiled program", programName(name))
	}
	return Path(path)
}

func (l launch) which(name string) string {
	candidates := []string{l.abs(name)}
	if !strings.ContainsAny(name, `/\`) {
		candidates = []string{filepath.Join(l.dir, ".venv", "bin", name), filepath.Join(l.dir, "node_modules", ".bin", name)}
		for _, dir := range append(filepath.SplitList(l.getenv("PATH")), filepath.Join(l.homes.Home, ".local", "bin")) {
			candidates = append(candidates, filepath.Join(dir, name), filepath.Join(dir, name+".cmd"), filepath.Join(dir, name+".exe"))
		}
	}
	if i := slices.IndexFunc(candidates, func(c string) bool { return filepath.IsAbs(c) && isFile(c) }); i >= 0 {
		return candidates[i]
	}
	return ""
}

func (l launch) getenv(name string) string {
	if name == "HOME" {
		return l.homes.Home
	}
	return cmp.Or(l.env[name], l.homes.Getenv(name))
}

func (l launch) abs(path string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		return filepath.Join(l.homes.Home, rest)
	}
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(cmp.Or(l.dir, l.homes.Home), path)
}
