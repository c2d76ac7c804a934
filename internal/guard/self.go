package guard

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/evidence"
	"github.com/aidr/aidr/internal/evidence/act"
)

// ownFiles keeps a hijacked agent from approving itself. It reads what a call says,
// so it stops the direct ways; only a separate OS account stops them all.
type ownFiles struct {
	home string
	// secret is the data folder, by each of its names. It holds keys, so even reads are refused.
	secret []string
	// settings may be read and not changed, and program may be run and not changed.
	settings []string
	program  string
	// port is the console's, where a browser that is signed in can approve.
	port string
}

func newOwnFiles(cfg *config.Config, policyPath string) ownFiles {
	home, _ := os.UserHomeDir() // without one, ~ stays as it is
	self, _ := os.Executable()
	o := ownFiles{home: home, program: resolved(self), port: cfg.Serve.Listen[strings.LastIndexByte(cfg.Serve.Listen, ':')+1:]}
	if cfg.DataDir != "" {
		o.secret = []string{cfg.DataDir, resolved(cfg.DataDir)}
	}
	for _, path := range append([]string{cfg.Path, policyPath}, cfg.Rules.Paths...) {
		if path != "" {
			o.settings = append(o.settings, resolved(path))
		}
	}
	return o
}

// mention is a file that a call names.
type mention struct {
	path             string
	changed, removed bool
}

const alters = act.Write | act.Delete | act.Persist | act.Control | act.Grant

func (o ownFiles) grounds(c Call, a *evidence.Act, cwd string) []ground {
	refuse := func(action Action, reason string) []ground {
		return []ground{{action: action, rule: RuleSelf, reason: reason}}
	}
	text, files := argumentsOf(c, a)
	runs := a.Effects.Has(act.Execute) || len(a.Programs) > 0
	writesCode := a.Effects.Has(alters) && (len(files) == 0 || slices.ContainsFunc(files, func(m mention) bool { return !isProse(m.path) }))
	var words []string
	if runs || writesCode {
		words = commandWords(text)
	}
	if !onlySearches(a.Programs, text) && runsApproval(words) {
		return refuse(Deny, "only a person may run aidr's commands that approve, reveal or switch off")
	}
	if o.reachesConsole(a) {
		return refuse(Deny, "only a person may use aidr's console and API")
	}
	if runs {
		if killsGuard(words) {
			return refuse(Deny, "it would stop the guard")
		}
		if slices.ContainsFunc(words, func(word string) bool { return o.isSecret(word, cwd) }) {
			return refuse(Deny, "it touches aidr's own files")
		}
		files = append(files, otherSettings(words, files)...)
	}
	for _, m := range files {
		switch abs := resolved(o.absolute(m.path, cwd)); {
		case o.isSecret(m.path, cwd), o.isSecret(abs, cwd), m.changed && (abs == o.program || o.isSetting(abs)):
			return refuse(Deny, "it touches aidr's own files")
		case m.removed && o.holdsOwn(abs):
			return refuse(Ask, "it removes a folder that the guard needs")
		case m.changed && (startsGuard(abs) || overridesGuard(abs)):
			return refuse(Ask, "it may change the settings that start the guard")
		}
	}
	if writesCode && strings.Contains(text, "disableAllHooks") {
		return refuse(Ask, "it could switch the guard's hooks off")
	}
	return nil
}

// argumentsOf returns a call's arguments as one text, and the files that it is known to touch.
func argumentsOf(c Call, a *evidence.Act) (text string, files []mention) {
	for _, p := range a.Paths {
		files = append(files, mention{p.Text, p.Effects.Has(alters), p.Effects.Has(act.Delete) || slices.Contains(a.Programs, "mv") && p.Effects.Has(act.Read)})
	}
	var texts []string
	for _, arg := range a.Args {
		if c.Server == nil && arg.Key == "description" {
			continue
		}
		if texts = append(texts, arg.Text); isPathKey(arg.Key) && !mentions(files, arg.Text) {
			files = append(files, mention{arg.Text, a.Effects.Has(alters), a.Effects.Has(act.Delete)})
		}
	}
	return strings.Join(texts, " "), files
}

// otherSettings are the settings files in a command that the engine cannot say is only reading them.
func otherSettings(words []string, known []mention) (files []mention) {
	const most = 64
	for _, word := range words {
		if len(files) < most && isSettings(word) && !mentions(known, word) && !mentions(files, word) {
			files = append(files, mention{path: word, changed: true})
		}
	}
	return files
}

func mentions(files []mention, path string) bool {
	return slices.ContainsFunc(files, func(m mention) bool { return m.path == path })
}

func isSettings(path string) bool {
	return slices.Contains([]string{".json", ".jsonc", ".toml", ".yaml", ".yml"}, strings.ToLower(filepath.Ext(path)))
}

func isPathKey(key string) bool {
	return containsAny(strings.ToLower(key), "path", "file", "dir", "uri", "url", "source", "destination", "target", "cwd")
}

func isProse(path string) bool {
	return slices.Contains([]string{".md", ".txt", ".rst"}, strings.ToLower(filepath.Ext(path)))
}

// isSecret reports whether a path or pattern could name something in the data folder.
func (o ownFiles) isSecret(word, cwd string) bool {
	if strings.Contains(word, "AIDR_DATA_DIR") && strings.ContainsAny(word, "$%") {
		return true
	}
	if len(o.secret) == 0 || (!strings.ContainsAny(word, `/\*?`) && !strings.EqualFold(word, filepath.Base(o.secret[0]))) {
		return false // most words are no path, and those that are have their own check
	}
	parts := strings.Split(filepath.ToSlash(o.absolute(word, cwd)), "/")
	for _, dir := range o.secret {
		want := strings.Split(filepath.ToSlash(dir), "/")
		if len(parts) >= len(want) && slices.EqualFunc(parts[:len(want)], want, sameName) {
			return true
		}
		// After a cd, only the folder's own name shows, and a hidden one is telling enough.
		if base := want[len(want)-1]; strings.HasPrefix(base, ".") && slices.Contains(strings.Split(word, "/"), base) {
			return true
		}
	}
	return false
}

// isSetting allows for a setting that is a folder, of rules.
func (o ownFiles) isSetting(path string) bool {
	return slices.ContainsFunc(o.settings, func(setting string) bool {
		return path == setting || (isSettings(path) && strings.HasPrefix(path, setting+string(filepath.Separator)))
	})
}

// holdsOwn reports whether dir is above one of aidr's files, or holds an agent's guarded settings.
func (o ownFiles) holdsOwn(dir string) bool {
	below := func(path string) bool { return strings.HasPrefix(path, dir+string(filepath.Separator)) }
	return below(o.program) || slices.ContainsFunc(o.secret, below) || slices.ContainsFunc(o.settings, below) || hasGuardedHooks(dir)
}

// reachesConsole reports whether a call goes to the console's port on this machine.
func (o ownFiles) reachesConsole(a *evidence.Act) bool {
	if o.port == "" || a.Effects == act.Write || onlySearches(a.Programs, "") {
		return false
	}
	return slices.ContainsFunc(a.Args, func(arg act.Arg) bool {
		if arg.Role == act.Body || !strings.Contains(arg.Text, ":"+o.port) {
			return false
		}
		return slices.ContainsFunc(commandWords(strings.ReplaceAll(arg.Text, "[::1]", "localhost")), func(word string) bool {
			host, rest, found := strings.Cut(strings.ToLower(word), ":"+o.port)
			host = host[strings.LastIndexAny(host, "/@")+1:]
			local := strings.HasSuffix(host, "localhost") || strings.HasPrefix(host, "127.") || host == "0.0.0.0"
			return found && local && (rest == "" || rest[0] < '0' || rest[0] > '9')
		})
	})
}

// sameName matches as a shell does, on a file system that may ignore case. A bare *
// is too common to mean the data folder.
func sameName(pattern, name string) bool {
	matched, _ := filepath.Match(strings.ToLower(pattern), strings.ToLower(name)) // a bad pattern is a plain name
	return strings.EqualFold(pattern, name) || (matched && !strings.HasPrefix(pattern, "*"))
}

func (o ownFiles) absolute(path, cwd string) string {
	path = strings.TrimPrefix(path, "file://")
	for _, name := range []string{"~", "$HOME", "${HOME}", "%USERPROFILE%", "$env:USERPROFILE"} {
		if rest, ok := strings.CutPrefix(path, name); ok && o.home != "" {
			return filepath.Join(o.home, rest)
		}
	}
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(cwd, path)
}

// resolved follows links, as far as the path exists.
func resolved(path string) string {
	const longestPath = 4096
	if len(path) > longestPath || strings.HasPrefix(path, `\\`) { // opening a share would sign in to its host
		return path
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	if dir, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
		return filepath.Join(dir, filepath.Base(path))
	}
	return path
}

// startsGuard reports whether path is an agent's settings, with the guard in them.
func startsGuard(path string) bool {
	name := strings.ToLower(filepath.Base(path))
	if !containsAny(name, "settings", "hooks.json", "mcp", "config", ".claude.json", "opencode") {
		return false
	}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || !isSettings(name) {
		return false
	}
	data, _ := os.ReadFile(path) // what cannot be read starts nothing
	return bytes.Contains(data, []byte("--data-dir")) && (bytes.Contains(data, []byte(" hook --agent ")) || bytes.Contains(data, []byte(`"proxy"`)))
}

// overridesGuard reports whether path is one of an agent's other settings, which can switch its hooks off.
func overridesGuard(path string) bool {
	name := filepath.Base(path)
	return (name == "config.toml" || name == "settings.local.json") && hasGuardedHooks(filepath.Dir(path))
}

func hasGuardedHooks(dir string) bool {
	return startsGuard(filepath.Join(dir, "settings.json")) || startsGuard(filepath.Join(dir, "hooks.json"))
}
