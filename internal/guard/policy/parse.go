package policy

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/schema"
)

// Parse reads a policy in YAML or JSON. Any mistake is an error, since a rule
// that is silently skipped lets through what it was written to stop.
func Parse(data []byte) (*Policy, error) {
	data = asYAML(data)
	var root yaml.Node
	if err := yaml.Unmarshal(data, &root); err != nil {
		return nil, errors.New(strings.TrimPrefix(err.Error(), "yaml: "))
	}
	if len(root.Content) == 0 {
		return nil, errors.New("the file has no settings; write {} to use the defaults")
	}
	var head struct{ Version int }
	if root.Decode(&head) == nil && head.Version > Version {
		return nil, fmt.Errorf("it has version %d, from a newer aidr; upgrade this one", head.Version)
	}
	if err := checkValues(root.Content[0], ""); err != nil {
		return nil, err
	}
	var file struct {
		Policy `yaml:",inline"`
		// JSON has no comments, so files carry them in these keys.
		Comment any `yaml:"_comment"`
		Schema  any `yaml:"$schema"`
	}
	if err := config.DecodeYAML(data, &file); err != nil {
		return nil, err
	}
	if err := file.check(); err != nil {
		return nil, err
	}
	file.fillDefaults()
	return &file.Policy, nil
}

// asYAML respells what JSON allows and YAML does not, such as tabs and \/, and
// keeps every line in its place for error messages.
func asYAML(data []byte) []byte {
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	if !json.Valid(data) || !bytes.ContainsAny(data, "\t\\") {
		return data
	}
	return regexp.MustCompile(`\t|"(?:[^"\\]|\\.)*"`).ReplaceAllFunc(data, func(token []byte) []byte {
		var s string
		if json.Unmarshal(token, &s) != nil {
			return []byte(" ")
		}
		return strconv.AppendQuoteToASCII(nil, s)
	})
}

// checkValues refuses a key with no value, which would read as its lenient default.
func checkValues(node *yaml.Node, key string) error {
	optional := []string{"tools", "allowances", "max_calls_per_minute", "stakes"}
	if node.Tag == "!!null" && !slices.Contains(optional, key) {
		return fmt.Errorf("line %d: %s has no value", node.Line, cmp.Or(key, "the file"))
	}
	for i, child := range node.Content {
		if node.Kind == yaml.MappingNode && i%2 == 0 {
			continue
		}
		childKey := "an item of " + key
		if node.Kind == yaml.MappingNode {
			childKey = node.Content[i-1].Value
		}
		if err := checkValues(child, childKey); err != nil {
			return err
		}
	}
	return nil
}

func (p *Policy) check() error {
	var err error
	if p.Default, err = oneAction("default", p.Default, "default_allow", p.DefaultAllow); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(p.Tools)) {
		if err := p.Tools[name].check(); err != nil {
			return fmt.Errorf("tools.%s: %w", name, err)
		}
	}
	for name, t := range map[string]Threshold{"withhold": p.Thresholds.Withhold, "deny": p.Thresholds.Deny, "ask": p.Thresholds.Ask} {
		if t != "" && t != Never && schema.Severity(t).Rank() == 0 {
			return fmt.Errorf("thresholds.%s is %q: use info, low, medium, high, critical or never", name, t)
		}
	}
	for i, a := range p.Allowances {
		if a.Reason == "" || a.Expires.IsZero() {
			return fmt.Errorf("allowance %d needs a reason, and a date in expires", i+1)
		}
		if a.Rule+a.User+a.Project+a.Server+a.Destination == "" {
			return fmt.Errorf("allowance %d would allow everything: give it a rule, user, project, server or destination", i+1)
		}
	}
	return nil
}

func (t *Tool) check() (err error) {
	switch {
	case t == nil:
		return errors.New("it has no value")
	case t.Stakes != "" && t.Stakes != High && t.Stakes != Low:
		return fmt.Errorf("stakes is %q: use high or low", t.Stakes)
	case t.MaxCallsPerMinute != nil && *t.MaxCallsPerMinute < 0:
		return errors.New("max_calls_per_minute cannot be negative")
	}
	t.Action, err = oneAction("action", t.Action, "allow", t.Allow)
	return err
}

// oneAction merges an action with its older true-or-false spelling.
func oneAction(key string, action Action, oldKey string, allow *bool) (Action, error) {
	switch {
	case action != "" && allow != nil:
		return "", fmt.Errorf("%s and %s say the same thing: keep one", key, oldKey)
	case allow != nil && *allow:
		return Allow, nil
	case allow != nil:
		return Deny, nil
	case action != "" && action != Allow && action != Ask && action != Deny:
		return "", fmt.Errorf("%s is %q: use allow, ask or deny", key, action)
	}
	return action, nil
}

func (p *Policy) fillDefaults() {
	p.Default = cmp.Or(p.Default, Allow)
	t := &p.Thresholds
	t.Withhold = cmp.Or(t.Withhold, Threshold(schema.SeverityHigh))
	t.Deny = cmp.Or(t.Deny, Threshold(schema.SeverityHigh))
	t.Ask = cmp.Or(t.Ask, Threshold(schema.SeverityMedium))
}
