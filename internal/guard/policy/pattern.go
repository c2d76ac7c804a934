package policy

import (
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/dlclark/regexp2"
	"gopkg.in/yaml.v3"

	"github.com/aidr/aidr/internal/guard/wire"
)

// backtrackLimit bounds a pattern that needs a backtracking matcher.
const backtrackLimit = 250 * time.Millisecond

// Pattern is an unanchored, case-blind regular expression.
type Pattern struct{ matches func(string) bool }

// UnmarshalYAML compiles the pattern. One with look-around or back-references,
// which policies written for Python hold, gets a backtracking matcher.
func (p *Pattern) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind != yaml.ScalarNode {
		return fmt.Errorf("line %d: a pattern must be text; put it in quotes", node.Line)
	}
	if strings.Contains(node.Value, "\b") {
		return fmt.Errorf(`line %d: in double quotes \b is a backspace, which never matches; write \\b`, node.Line)
	}
	linear, err := regexp.Compile("(?i)" + node.Value)
	if err == nil {
		p.matches = linear.MatchString
		return nil
	}
	slow, slowErr := regexp2.Compile(strings.ReplaceAll(node.Value, "(?P<", "(?<"), regexp2.IgnoreCase)
	if slowErr != nil {
		return fmt.Errorf("line %d: the pattern %q is not valid: %w", node.Line, node.Value, err)
	}
	slow.MatchTimeout = backtrackLimit
	p.matches = func(s string) bool {
		found, err := slow.MatchString(s)
		return found || err != nil // an argument that defeats the matcher has not passed it
	}
	return nil
}

// Lookup returns what a server could read as the argument at path. There is more
// than one when names differ only in case.
func Lookup(args *wire.Value, path string) []*wire.Value {
	found := args.Folded(path)
	if head, rest, nested := strings.Cut(path, "."); nested {
		for _, parent := range args.Folded(head) {
			found = append(found, Lookup(parent, rest)...)
		}
	}
	return found
}

// spellings returns the texts that an argument's patterns are tried on: each
// string in it, and anything but a string as JSON. A missing argument is empty.
func spellings(args *wire.Value, name string) []string {
	values := Lookup(args, name)
	if name == "*" && args != nil {
		values = []*wire.Value{args}
	}
	if len(values) == 0 {
		return []string{""}
	}
	var texts []string
	for _, value := range values {
		if value.Kind() != wire.String {
			texts = append(texts, string(value.Canonical()), spaced(value))
		}
		for v := range value.All() {
			if v.Kind() == wire.String {
				texts = append(texts, v.Text())
			}
		}
	}
	return texts
}

// spaced writes JSON as Python does, since patterns may count on its spaces.
func spaced(v *wire.Value) string {
	if v.Kind() != wire.Object && v.Kind() != wire.Array {
		return string(v.Canonical())
	}
	parts := make([]string, len(v.Children()))
	for i, child := range v.Children() {
		if parts[i] = spaced(child); v.Kind() == wire.Object {
			parts[i] = string(wire.Quote(child.Key)) + ": " + parts[i]
		}
	}
	return string(v.Raw[:1]) + strings.Join(parts, ", ") + string(v.Raw[len(v.Raw)-1:])
}
