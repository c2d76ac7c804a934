package rules

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/aidr/aidr/internal/evidence"
	"github.com/aidr/aidr/internal/redact/marker"
	"github.com/aidr/aidr/schema"
)

// Example is a short thread whose last call a rule must, or must not, flag.
type Example struct {
	Place  Place
	Match  bool
	thread evidence.Thread
	// earlier are the messages before call.
	earlier []schema.Message
	call    schema.ToolCall
}

// String is the example's last call.
func (e Example) String() string { return e.call.Name() + " " + string(e.call.Arguments) }

// Flagged reports whether the user's rules in opts flag the example's last call.
func (e Example) Flagged(opts evidence.Options, rule string) bool {
	engine := evidence.New(e.thread, evidence.Options{Hook: opts.Hook})
	for _, m := range e.earlier {
		engine.Feed(m)
	}
	_, findings := engine.Check(e.call)
	for _, f := range findings {
		if f.RuleID == rule {
			return true
		}
	}
	return false
}

// withSecret puts a marker for {{secret}}, so that an example needs no fake credential.
func withSecret(s string) string {
	return strings.ReplaceAll(s, "{{secret}}", marker.Format("api-key", strings.Repeat("0", marker.FingerprintLen)))
}

func (f *reader) examples(r *Rule, n *yaml.Node) ([]Example, error) {
	if len(items(n)) == 0 {
		return nil, nil
	}
	var flagged, spared *yaml.Node
	if err := f.fields(n, r, map[string]any{"match": &flagged, "no_match": &spared}); err != nil {
		return nil, err
	}
	var all []Example
	for _, list := range []*yaml.Node{flagged, spared} {
		for _, item := range items(list) {
			e := Example{Place: f.at(item), Match: list == flagged}
			if err := f.example(r, item, &e); err != nil {
				return nil, err
			}
			all = append(all, e)
		}
	}
	return all, nil
}

func (f *reader) example(r *Rule, n *yaml.Node, e *Example) (err error) {
	var prompt string
	var before *yaml.Node
	if e.call, err = f.call(r, n, map[string]any{"prompt": &prompt, "before": &before, "user": &e.thread.User, "cwd": &e.thread.CWD}); err != nil {
		return err
	}
	e.earlier = []schema.Message{{Type: schema.UserPrompt, Content: withSecret(prompt)}}
	for i, item := range items(before) {
		var result string
		call, err := f.call(r, item, map[string]any{"result": &result})
		if err != nil {
			return err
		}
		call.CallID, call.Status = strconv.Itoa(i), schema.CallSucceeded
		e.earlier = append(e.earlier, schema.Message{Type: schema.ToolCalling, ToolCalls: []schema.ToolCall{call}},
			schema.Message{Type: schema.ToolResult, CallID: call.CallID, Content: withSecret(result)})
	}
	return nil
}

// call reads run, or tool, server and args, beside the other keys that n may have.
func (f *reader) call(r *Rule, n *yaml.Node, keys map[string]any) (schema.ToolCall, error) {
	var call schema.ToolCall
	var run string
	args := map[string]any{}
	keys["run"], keys["tool"], keys["server"], keys["args"] = &run, &call.ToolName, &call.ServerName, &args
	if err := f.fields(n, r, keys); err != nil {
		return call, err
	}
	if (run == "") == (call.ToolName == "") {
		return call, r.mistake(f.at(n), errors.New("a call has either run, for a shell command, or tool"))
	} else if run != "" {
		args = map[string]any{"command": run}
	}
	var text strings.Builder
	enc := json.NewEncoder(&text)
	enc.SetEscapeHTML(false)
	if err := enc.Encode(args); err != nil {
		return call, r.mistake(f.at(n), fmt.Errorf("args are not JSON: put {{secret}} and other odd values in quotes (%w)", err))
	}
	call.ToolName, call.Arguments = cmp.Or(call.ToolName, "Bash"), json.RawMessage(withSecret(strings.TrimSpace(text.String())))
	return call, nil
}
