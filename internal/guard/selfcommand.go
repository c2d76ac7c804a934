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
// be a variable.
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
