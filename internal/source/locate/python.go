package locate

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	// consoleScript is the launcher that installers write for an entry point.
	consoleScript = regexp.MustCompile(`(?ms)\A#!.*^from ([\w.]+) import \w+\s*$.*sys\.exit\(\w+(\.\w+)*\(\)\)`)
	pythonSpec    = regexp.MustCompile(`^([A-Za-z0-9][\w.-]*)(?:\[[^\]]*\])?(?:(?:==|@)(\d[\w.]*)|@latest|[<>~!]=?.*)?$`)
	entryPoint    = regexp.MustCompile(`(?m)^(\S+)\s*=\s*([\w.]+):`)
	editable      = regexp.MustCompile(`"url":\s*"(file://[^"]+)"`)
	moduleName    = regexp.MustCompile(`^\w+(\.\w+)*$`)
	separator     = regexp.MustCompile(`[-_.]+`)

	uvOptions = []string{
		"--from", "--with", "-w", "--with-requirements", "--with-editable", "--python", "-p", "--directory", "-C", "--project", "--index", "--index-url",
		"--extra-index-url", "--default-index", "--env-file", "--extra", "--group", "--package", "--spec", "--cache-dir",
	}
)

func (l launch) python(interpreter string, args []string) (Place, error) {
	rest := operands(args, "-m", "-X", "-W")
	module := option(args[:len(args)-len(rest)], "-m")
	if module == "" {
		return l.file(rest)
	}
	if !moduleName.MatchString(module) {
		return Place{}, errors.New("its command names no Python module")
	}
	sites := []string{l.dir, filepath.Join(l.dir, "src")}
	for _, dir := range filepath.SplitList(l.getenv("PYTHONPATH")) {
		sites = append(sites, l.abs(dir))
	}
	if place, ok := findModule(append(sites, l.sitesOf(l.which(interpreter), "")...), module); ok {
		return place, nil
	}
	return Place{}, fmt.Errorf("the Python module %s is not installed where its interpreter looks", module)
}

// uv reads "uv run" and its like, which run a project's code, and "uv tool run".
func (l launch) uv(args []string) (Place, error) {
	rest := operands(args, uvOptions...)
	if len(rest) > 1 && rest[0] == "tool" {
		return l.pythonTool(rest[1:])
	}
	if dir := option(args, "--directory", "--project", "-C"); dir != "" {
		l.dir = l.abs(dir)
	}
	rest = rest[min(len(rest), 1):]
	if module := option(rest[:min(len(rest), 2)], "-m", "--module"); module != "" {
		return l.python("python", []string{"-m", module})
	}
	rest = operands(rest, uvOptions...)
	if len(rest) > 0 && strings.HasSuffix(rest[0], ".py") {
		return l.file(rest)
	}
	place, err := l.command(rest)
	if err != nil && isFile(filepath.Join(l.dir, "pyproject.toml")) {
		return Path(l.dir) // one of the project's scripts, not yet installed
	}
	return place, err
}

// pythonTool finds what uvx or pipx would run.
func (l launch) pythonTool(args []string) (Place, error) {
	if len(args) > 0 && args[0] == "run" {
		args = args[1:]
	}
	rest := operands(args, uvOptions...)
	if len(rest) == 0 {
		return Place{}, errors.New("its command names no package")
	}
	spec := cmp.Or(option(args[:len(args)-len(rest)], "--from", "--spec"), rest[0])
	if strings.HasPrefix(spec, ".") || filepath.IsAbs(spec) {
		return l.file([]string{spec})
	}
	script, _, _ := strings.Cut(rest[0], "@")
	match := pythonSpec.FindStringSubmatch(spec)
	if match == nil { // from a repository, so only its script's name is known
		if match = pythonSpec.FindStringSubmatch(script); match == nil {
			return Place{}, errors.New("its command names no package of the index")
		}
	}
	pattern := separator.ReplaceAllString(strings.ToLower(match[1]), "_") + "-" + cmp.Or(match[2], "*") + ".dist-info"
	for _, site := range l.toolSites() {
		for _, info := range children(site, pattern) {
			if place, ok := findModule([]string{site}, scriptModule(info, script)); ok {
				return place, nil
			}
		}
	}
	return Place{}, fmt.Errorf("%s is not among uv's or pipx's tools or in their caches; start the server once", match[1])
}

// scriptModule is the module of a package's script of that name, or else of its first.
func scriptModule(distInfo, script string) string {
	_, scripts, _ := strings.Cut(readHead(filepath.Join(distInfo, "entry_points.txt")), "[console_scripts]")
	points := entryPoint.FindAllStringSubmatch(scripts, -1)
	if len(points) == 0 {
		return ""
	}
	return points[max(slices.IndexFunc(points, func(p []string) bool { return p[1] == script }), 0)][2]
}

func (l launch) toolSites() (sites []string) {
	home := l.homes.Home
	data, cache := cmp.Or(l.getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share")), cmp.Or(l.getenv("XDG_CACHE_HOME"), filepath.Join(home, ".cache"))
	archives := slices.Concat(under(cmp.Or(l.getenv("UV_CACHE_DIR"), filepath.Join(cache, "uv")), "archive-v*/*"), under(l.getenv("LOCALAPPDATA"), "uv/cache/archive-v*/*"))
	for _, env := range slices.Concat(
		under(cmp.Or(l.getenv("UV_TOOL_DIR"), filepath.Join(data, "uv", "tools")), "*"), under(l.getenv("APPDATA"), "uv/tools/*"),
		under(cmp.Or(l.getenv("PIPX_HOME"), filepath.Join(data, "pipx")), "venvs/*"), under(home, ".local/pipx/venvs/*"), under(cache, "pipx/*"), archives,
	) {
		sites = append(sites, sitePackages(env)...)
	}
	return append(sites, archives...) // uv also keeps each wheel unpacked
}

func sitePackages(prefix string) []string {
	return slices.Concat(under(prefix, "lib/python*/site-packages"), under(prefix, "Lib/site-packages"), under(prefix, "local/lib/python*/dist-packages"), under(prefix, "lib/python3/dist-packages"))
}

// sitesOf lists the package folders of the environment that a program belongs to.
func (l launch) sitesOf(program, head string) (sites []string) {
	programs := []string{program}
	if resolved, err := filepath.EvalSymlinks(program); err == nil {
		programs = append(programs, resolved)
	}
	if line, _, _ := strings.Cut(head, "\n"); strings.HasPrefix(line, "#!/") {
		programs = append(programs, strings.TrimSpace(line[len("#!"):]))
	}
	for _, p := range programs {
		if filepath.IsAbs(p) {
			sites = slices.Concat(sites, sitePackages(filepath.Dir(filepath.Dir(p))), sitePackages(filepath.Dir(p)))
		}
	}
	return slices.Concat(sites, sitePackages(l.getenv("VIRTUAL_ENV")), sitePackages(filepath.Join(l.homes.Home, ".local")), under(l.homes.Home, ".pyenv/versions/*/lib/python*/site-packages"))
}

// findModule looks in each folder, and in the projects installed there for editing.
func findModule(sites []string, module string) (Place, bool) {
	top, _, _ := strings.Cut(module, ".")
	base := strings.ReplaceAll(module, ".", "/")
	for _, site := range sites {
		if !filepath.IsAbs(site) || module == "" {
			continue
		}
		for _, root := range append([]string{site}, editableProjects(site)...) {
			for _, entry := range []string{base + "/__main__.py", base + "/__init__.py", base + ".py"} {
				if isFile(filepath.Join(root, entry)) {
					return Place{Root: root, Entry: entry, Only: ownedWith(root, top)}, true
				}
			}
		}
	}
	return Place{}, false
}

func editableProjects(site string) (roots []string) {
	for _, record := range under(site, "*.dist-info/direct_url.json") {
		if match := editable.FindStringSubmatch(readHead(record)); match != nil {
			if u, err := url.Parse(match[1]); err == nil {
				roots = append(roots, filepath.FromSlash(u.Path), filepath.Join(filepath.FromSlash(u.Path), "src"))
			}
		}
	}
	return roots
}

// ownedWith lists what the package that installed the module top also installed. It is nil
// for a folder that is not shared by packages.
func ownedWith(site, top string) []string {
	records := under(site, "*.dist-info/RECORD")
	if len(records) == 0 {
		return nil
	}
	owned := []string{top, top + ".py"}
	for _, record := range records {
		var names []string
		for line := range strings.Lines(readHead(record)) {
			names = append(names, line[:max(strings.IndexAny(line, "/,"), 0)])
		}
		if names = slices.Compact(names); slices.Contains(names, top) || slices.Contains(names, top+".py") {
			owned = append(owned, names...)
		}
	}
	return owned
}
