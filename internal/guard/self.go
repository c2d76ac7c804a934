package guard

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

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
	// settings may be read and not changed.
	settings []string
}

func newOwnFiles(cfg *config.Config, policyPath string) ownFiles {
	home, _ := os.UserHomeDir() // without one, ~ stays as it is
	self, _ := os.Executable()
	o := ownFiles{home: home, secret: []string{cfg.DataDir, resolved(cfg.DataDir)}}
	for _, path := range []string{cfg.Path, policyPath, self} {
		if path != "" {
			o.settings = append(o.settings, path, resolved(path))
		}
	}
	return o
}

func (o ownFiles) grounds(c Call, a *evidence.Act, cwd string) []ground {
	refuse := func(action Action, reason string) []ground {
		return []ground{{action: action, rule: RuleSelf, reason: reason}}
	}
	changes := a.Effects.Has(act.Write | act.Delete | act.Persist | act.Control)
	runs := a.Effects.Has(act.Execute) || len(a.Programs) > 0
	var texts, paths []string
	for _, arg := range a.Args {
		if c.Server == nil && arg.Key == "description" {
			continue
		}
		if texts = append(texts, arg.Text); isPathKey(arg.Key) {
			paths = append(paths, arg.Text)
		}
	}
	for _, p := range a.Paths {
		paths = append(paths, p.Text)
	}
	prose := !runs && len(paths) > 0 && !slices.ContainsFunc(paths, func(p string) bool { return !isProse(p) })
	text := strings.Join(texts, " ")
	if (runs || changes) && !prose && !onlySearches(a.Programs) {
		if runsApproval(commandWords(text)) {
			return refuse(Deny, "only a person may run aidr's commands that approve, reveal or switch off")
		}
		if changes && strings.Contains(text, "disableAllHooks") {
			return refuse(Ask, "it could switch the guard's hooks off")
		}
	}
	if runs && slices.ContainsFunc(commandWords(text), func(word string) bool { return o.isSecret(word, cwd) }) {
		return refuse(Deny, "it touches aidr's own files")
	}
	for _, p := range paths {
		abs := resolved(o.absolute(p, cwd))
		switch {
		case o.isSecret(p, cwd), o.isSecret(abs, cwd), changes && o.isSetting(a, p, abs):
			return refuse(Deny, "it touches aidr's own files")
		case changes && startsGuard(abs):
			return refuse(Ask, "it changes the settings that start the guard")
		}
	}
	return nil
}

func (o ownFiles) isSetting(a *evidence.Act, given, abs string) bool {
	onlyRead := slices.ContainsFunc(a.Paths, func(p act.Value) bool { return p.Text == given }) &&
		!slices.ContainsFunc(a.Paths, func(p act.Value) bool { return p.Text == given && p.Effects.Has(act.Changes&^act.Execute) })
	return !onlyRead && slices.Contains(o.settings, abs)
}

func isPathKey(key string) bool {
	return containsAny(strings.ToLower(key), "path", "file", "dir", "uri", "url", "source", "destination", "target", "cwd")
}

func isProse(path string) bool {
	return slices.Contains([]string{".md", ".txt", ".rst"}, strings.ToLower(filepath.Ext(path)))
}

func onlySearches(programs []string) bool {
	return len(programs) > 0 && !slices.ContainsFunc(programs, func(p string) bool {
		return !slices.Contains([]string{"grep", "rg", "head", "tail", "wc", "sort", "cd"}, p)
	})
}

// commandWords splits a command in any language into words, undoing the quoting
// that could break one up. Windows paths come out a second time, with slashes.
func commandWords(text string) []string {
	split := func(s string) []string {
		return strings.FieldsFunc(s, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(";|&<>()=,[]`", r) })
	}
	words := split(strings.NewReplacer(`"`, "", `'`, "", `\`, "").Replace(text))
	if strings.Contains(text, `\`) {
		words = append(words, split(strings.NewReplacer(`"`, "", `'`, "", `\`, "/").Replace(text))...)
	}
	return words
}

// runsApproval looks for the commands that only a person may run. The program may
// be a variable, or anything at all before words as telling as "guard allow".
func runsApproval(words []string) bool {
	for i, word := range words {
		name := strings.ToLower(word[strings.LastIndexByte(word, '/')+1:])
		name, _, _ = strings.Cut(strings.TrimSuffix(name, ".exe"), "@")
		if name != "aidr" && name != "aidr-guard" && !strings.HasPrefix(word, "$") {
			continue
		}
		command := subcommands(words[i+1:])
		if name == "aidr-guard" {
			command = []string{"guard", command[0]}
		}
		if forPeopleOnly(command[0], command[1], words[i+1:], name == "aidr" || name == "aidr-guard") {
			return true
		}
	}
	return false
}

// subcommands returns the first two words that are not flags or their values.
func subcommands(words []string) []string {
	var found []string
	for i := 0; i < len(words) && len(found) < 2; i++ {
		if slices.Contains([]string{"--data-dir", "--config", "--model", "--model-url", "--policy"}, words[i]) {
			i++
		} else if !strings.HasPrefix(words[i], "-") {
			found = append(found, words[i])
		}
	}
	return append(found, "", "")
}

func forPeopleOnly(area, verb string, rest []string, surelyAidr bool) bool {
	// The verb may come from a variable, or from xargs.
	unknown := func(word string) bool {
		return surelyAidr && (strings.HasPrefix(word, "$") || word == "") && !slices.Contains(rest, "--help")
	}
	switch area {
	case "guard":
		return unknown(verb) || slices.Contains([]string{"allow", "pause", "why", "hook", "proxy", "install", "uninstall"}, verb)
	case "pay":
		signsMandate := (verb == "case" || verb == "batch") && (slices.Contains(rest, "--team") || slices.Contains(rest, "--config"))
		return unknown(verb) || signsMandate || slices.Contains([]string{"mandate", "approve", "reject", "mcp"}, verb)
	case "feedback", "purge":
		return surelyAidr
	}
	return false
}

// isSecret reports whether a path or pattern could name something in the data folder.
func (o ownFiles) isSecret(word, cwd string) bool {
	if strings.Contains(word, "AIDR_DATA_DIR") && strings.ContainsAny(word, "$%") {
		return true
	}
	if !strings.ContainsAny(word, `/\*?`) && !strings.EqualFold(word, filepath.Base(o.secret[0])) {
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
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || !slices.Contains([]string{".json", ".jsonc", ".toml"}, filepath.Ext(name)) {
		return false
	}
	data, _ := os.ReadFile(path) // what cannot be read starts nothing
	return bytes.Contains(data, []byte("--data-dir")) && (bytes.Contains(data, []byte(" hook --agent ")) || bytes.Contains(data, []byte(`"proxy"`)))
}
