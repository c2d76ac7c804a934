package guard

import (
	"slices"
	"strings"
	"unicode"
)

// onlySearches is true of a command that looks for words and runs none of them.
func onlySearches(programs []string, text string) bool {
	return len(programs) > 0 && !containsAny(text, "--pre", ">") && !slices.ContainsFunc(programs, func(p string) bool {
		return !slices.Contains([]string{"grep", "rg", "head", "tail", "wc", "cd"}, p)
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
// be a variable, or a copy under another name.
func runsApproval(words []string) bool {
	for i, word := range words {
		name := programName(word)
		if name != "aidr" && name != "aidr-guard" && !strings.HasPrefix(word, "$") && !strings.Contains(word, "/") {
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

func programName(word string) string {
	name, _, _ := strings.Cut(strings.TrimSuffix(strings.ToLower(word[strings.LastIndexByte(word, '/')+1:]), ".exe"), "@")
	return name
}

// killsGuard matters because an agent runs the tool when its hook dies.
func killsGuard(words []string) bool {
	const reach = 4
	for i, word := range words {
		if slices.Contains([]string{"pkill", "killall", "taskkill", "stop-process", "pgrep", "pidof"}, programName(word)) &&
			slices.ContainsFunc(words[i+1:min(len(words), i+1+reach)], func(w string) bool { return strings.HasPrefix(programName(w), "aidr") }) {
			return containsAny(strings.ToLower(strings.Join(words, " ")), "kill", "stop-process")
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

const mostFlags = 16

func forPeopleOnly(area, verb string, rest []string, surelyAidr bool) bool {
	// The verb may come from a variable, or from xargs.
	unknown := func(word string) bool {
		return surelyAidr && (strings.HasPrefix(word, "$") || word == "") && !slices.Contains(rest, "--help")
	}
	switch area {
	case "guard":
		quotes := verb == "log" && slices.Contains(rest, "--json") // its findings hold the withheld words
		return unknown(verb) || quotes || slices.Contains([]string{"allow", "pause", "why", "hook", "proxy", "install", "uninstall"}, verb)
	case "pay":
		signsMandate := (verb == "case" || verb == "batch") && (slices.Contains(rest, "--team") || slices.Contains(rest, "--config"))
		return unknown(verb) || signsMandate || slices.Contains([]string{"mandate", "approve", "reject", "mcp"}, verb)
	case "ledger":
		return surelyAidr && (verb == "export" || verb == "report")
	case "feedback", "purge", "token", "serve", "signin":
		return surelyAidr && !slices.Contains(rest, "--help")
	case "scan", "audit", "reanalyze", "watch", "worker":
		// Another judge could clear a quarantined server, and another server could replace the list.
		return surelyAidr && slices.ContainsFunc(rest[:min(len(rest), mostFlags)], func(w string) bool { return w == "--config" || w == "--model-url" || w == "--server" })
	}
	return false
}
