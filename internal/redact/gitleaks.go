package redact

import (
	"strconv"
	"strings"
)

// parseGitleaks reads the rules from gitleaks' default configuration. A TOML
// library would take milliseconds of every guard hook, so this reads only the
// layout that gitleaks generates. A test holds it to what the library reads.
func parseGitleaks(config string) []format {
	rules := make([]format, 0, 256)
	var list *[]string // the array whose elements are being read
	for line := range strings.Lines(config) {
		if line[0] == ' ' {
			if list != nil {
				*list = append(*list, unquote(line))
			}
			continue
		}
		list = nil
		if strings.HasPrefix(line, "[[rules]]") {
			rules = append(rules, format{})
		}
		if key, value, ok := strings.Cut(line, " = "); ok && len(rules) > 0 {
			list = rules[len(rules)-1].set(key, strings.TrimSpace(value))
		}
	}
	return rules
}

// set takes one key of a rule, and returns the list that the next lines fill, if any.
func (f *format) set(key, value string) *[]string {
	switch key {
	case "id":
		f.kind = unquote(value)
	case "regex":
		f.regex = unquote(value)
	case "path":
		f.needsPath = true
	case "entropy":
		f.entropy, _ = strconv.ParseFloat(value, 64)
	case "secretGroup":
		f.group, _ = strconv.Atoi(value)
	case "keywords":
		return openList(&f.keywords, value)
	case "regexes":
		return openList(&f.except, value)
	}
	return nil
}

func openList(list *[]string, value string) *[]string {
	if value == "[" {
		return list
	}
	*list = append(*list, unquote(value[1:len(value)-1]))
	return nil
}

func unquote(s string) string {
	s = strings.TrimSuffix(strings.TrimSpace(s), ",")
	if literal, ok := strings.CutPrefix(s, "'''"); ok {
		return strings.TrimSuffix(literal, "'''")
	}
	return strings.Trim(s, `"`)
}
