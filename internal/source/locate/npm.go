package locate

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	npmSpec      = regexp.MustCompile(`^((?:@[\w.-]+/)?\w[\w.-]*)(?:@(.+))?$`)
	exactVersion = regexp.MustCompile(`^\d+\.\d+\.\d+`)
	// nodeShim is how pnpm's launchers, and npm's on Windows, name the script that they start.
	nodeShim = regexp.MustCompile(`"(?:\$basedir|%dp0%|%~dp0)[/\\]([^"]+\.[cm]?js)"`)
	// runners are packages that are only there to start the next argument.
	runners = []string{"tsx", "ts-node", "node", "cross-env", "mcp-remote"}
)

// npx finds the package that npx would run: the project's own, a cached one or a global one.
func (l launch) npx(args []string) (Place, error) {
	rest := operands(args, "-p", "--package", "--registry", "--cache", "-c")
	spec := option(args[:len(args)-len(rest)], "-p", "--package")
	if spec == "" && len(rest) > 0 {
		spec = rest[0]
	}
	if strings.HasPrefix(spec, ".") || filepath.IsAbs(spec) {
		return l.file([]string{spec})
	}
	match := npmSpec.FindStringSubmatch(spec)
	if match == nil {
		return Place{}, errors.New("npx is given no package of the registry")
	}
	name, version := match[1], match[2]
	if slices.Contains(runners, name) && len(rest) > 0 {
		return l.command(append([]string{name}, rest[1:]...))
	}
	for _, dir := range l.nodeModules(version == "") {
		var found struct {
			Version string `json:"version"`
		}
		root := filepath.Join(dir, filepath.FromSlash(name))
		if json.Unmarshal([]byte(readHead(filepath.Join(root, "package.json"))), &found) == nil && (!exactVersion.MatchString(version) || found.Version == version) {
			return Path(root)
		}
	}
	if exactVersion.MatchString(version) {
		name += "@" + exactVersion.FindString(version)
	}
	return Place{}, fmt.Errorf("%s is not in node_modules or npx's cache; start the server once", name)
}

// nodeModules lists the folders of packages, in the order that npx prefers them.
func (l launch) nodeModules(anyVersion bool) []string {
	var installed []string
	for dir := l.dir; dir != "" && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		installed = append(installed, filepath.Join(dir, "node_modules"))
	}
	if node, err := filepath.EvalSymlinks(l.which("node")); err == nil && filepath.IsAbs(node) {
		installed = append(installed, under(filepath.Dir(node), "../lib/node_modules")...)
	}
	home := l.homes.Home
	installed = slices.Concat(installed, under(l.getenv("npm_config_prefix"), "lib/node_modules"), under(home, ".npm-global/lib/node_modules"),
		under(l.getenv("APPDATA"), "npm/node_modules"), under(home, ".bun/install/global/node_modules"))
	cached := slices.Concat(
		under(cmp.Or(l.getenv("npm_config_cache"), l.getenv("NPM_CONFIG_CACHE"), filepath.Join(home, ".npm")), "_npx/*/node_modules"),
		under(l.getenv("LOCALAPPDATA"), "npm-cache/_npx/*/node_modules"),
		under(home, ".cache/pnpm/dlx/*/*/node_modules"), under(home, "Library/Caches/pnpm/dlx/*/*/node_modules"),
	)
	if anyVersion {
		return append(installed, cached...)
	}
	return append(cached, installed...)
}
