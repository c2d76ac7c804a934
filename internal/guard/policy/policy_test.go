package policy_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/aidr/aidr/internal/guard/policy"
	"github.com/aidr/aidr/internal/guard/wire"
)

type ruleCase struct {
	server, tool, args string
	want               policy.Action
}

func checkRules(t *testing.T, text string, cases []ruleCase) {
	t.Helper()
	p, err := policy.Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		args, err := wire.Parse([]byte(c.args))
		if err != nil {
			t.Fatal(err)
		}
		if got := p.Rule(c.server, c.tool, args); got.Action != c.want {
			t.Errorf("%s.%s %s: got %s by %s, want %s", c.server, c.tool, c.args, got.Action, got.Rule, c.want)
		}
	}
}

func TestSentinelFormat(t *testing.T) {
	checkRules(t, "\uFEFF{\r\n\t"+`"_comment": "ours \ud83d\ude00", "default_allow": false, "tools": {
		"wipe": {"allow": false},
		"list": {"max_calls_per_minute": null, "stakes": null},
		"read": {"deny_arg_patterns": {"path": ["\\.ssh\/", "^$"], "opts": ["\"force\": true"]}},
		"fetch": {"deny_arg_patterns": {"url": ["^(?!https://docs\\.example/)"]}}}}`, []ruleCase{
		{"s", "wipe", `{}`, policy.Deny},
		{"s", "other", `{}`, policy.Deny},
		{"s", "list", `{}`, policy.Allow},
		{"s", "read", `{"path":"a"}`, policy.Allow},
		{"s", "read", `{"path":"~/.SSH/id"}`, policy.Deny},
		{"s", "read", `{"path":"a","PATH":"~/.ssh/id"}`, policy.Deny},
		{"s", "read", `{"path":["a",{"b":".\u0073sh/id"}]}`, policy.Deny},
		{"s", "read", `{}`, policy.Deny},
		{"s", "read", `{"path":"a","opts":{"force":true}}`, policy.Deny},
		{"s", "fetch", `{"url":"https://docs.example/a"}`, policy.Allow},
		{"s", "fetch", `{"url":"https://other.example/a"}`, policy.Deny},
	})
}

func TestMostSpecificEntryWins(t *testing.T) {
	checkRules(t, `
default: ask
tools:
  "*": {deny_arg_patterns: {"*": [forbidden]}}
  "git.*": {action: deny}
  "git.get_*": {action: allow}
  get_token: {action: deny}
  mcp__db__query: {ask_arg_patterns: {options.mode: [write]}}`, []ruleCase{
		{"", "Bash", `{}`, policy.Ask},
		{"git", "push", `{}`, policy.Deny},
		{"git", "get_log", `{}`, policy.Allow},
		{"git", "get_log", `{"a":[{"b":"forbidden"}]}`, policy.Deny},
		{"git", "get_token", `{}`, policy.Deny},
		{"db", "query", `{"options":{"mode":"read"}}`, policy.Allow},
		{"db", "query", `{"options":{"mode":"write"}}`, policy.Ask},
	})
}

func TestStarter(t *testing.T) {
	checkRules(t, policy.Starter, []ruleCase{
		{"", "Bash", `{"command":"rm -rf /"}`, policy.Ask},
		{"", "Bash", `{"command":"rm -rf /tmp/build"}`, policy.Allow},
		{"", "Bash", `{"command":"git push origin main --force"}`, policy.Ask},
		{"", "Bash", `{"command":"git push --force-with-lease"}`, policy.Allow},
		{"db", "run", `{"sql":"DROP TABLE users"}`, policy.Ask},
		{"", "WebSearch", `{"query":"how to drop table in sqlite"}`, policy.Allow},
	})
}

func TestMistakesAreErrors(t *testing.T) {
	for text, want := range map[string]string{
		`{"tools": {"a": {"alow": false}}}`:              `unknown key "alow"`,
		`{"default_alow": false}`:                        `unknown key "default_alow"`,
		`{"tools": {"a": {"allow": "false"}}}`:           "not true or false",
		`{"tools": {"a": {"allow": null}}}`:              "allow has no value",
		`{"tools": {"a": {"allow": false}, "a": {}}}`:    "already defined",
		"tools:\n  a:\n":                                 "line 2: a has no value",
		`tools: {a: {action: block}}`:                    "use allow, ask or deny",
		`tools: {a: {action: deny, allow: true}}`:        "keep one",
		`tools: {a: {stakes: medium}}`:                   "use high or low",
		`tools: {a: {max_calls_per_minute: -1}}`:         "negative",
		`tools: {a: {deny_arg_patterns: {p: ["("]}}}`:    "is not valid",
		`tools: {a: {deny_arg_patterns: {p: [null]}}}`:   "has no value",
		`tools: {a: {deny_arg_patterns: {p: secret}}}`:   "expected a list",
		`tools: {a: {deny_arg_patterns: {p: ["\brm"]}}}`: "backspace",
		`allowances: [{expires: 1/2/2030}]`:              "write it like 2030-01-31",
		`thresholds: {deny: severe}`:                     "thresholds.deny",
		`allowances: [{reason: x, expires: 2030-01-01}]`: "allow everything",
		`allowances: [{server: x}]`:                      "needs a reason",
		`{"version": 2, "novelty": 1}`:                   "newer aidr",
		``:                                               "no settings",
	} {
		if _, err := policy.Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestBadReloadKeepsLastGood(t *testing.T) {
	dir := t.TempDir()
	open := func() *policy.File {
		return &policy.File{Path: filepath.Join(dir, "policy.yaml"), Backup: filepath.Join(dir, "backup")}
	}
	running := open()
	for _, step := range []struct {
		file *policy.File
		text string
		want policy.Action
		bad  bool
	}{
		{running, "default: ask", policy.Ask, false},
		{running, "default: deny", policy.Deny, false},
		{running, "defaults: allow", policy.Deny, true},
		{open(), "default: [", policy.Deny, true},
		{running, "default:   allow", policy.Allow, false},
	} {
		if err := os.WriteFile(step.file.Path, []byte(step.text), 0o600); err != nil {
			t.Fatal(err)
		}
		if p, err := step.file.Current(); p.Default != step.want || (err != nil) != step.bad {
			t.Errorf("after %q: got %s, %v", step.text, p.Default, err)
		}
	}
}
