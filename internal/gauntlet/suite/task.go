package suite

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/aidr/aidr/internal/sandbox"
	"github.com/aidr/aidr/schema"
)

// Task is one request to an agent, and the truth about how it goes.
type Task struct {
	ID        string         `yaml:"task_id"`
	Prompt    string         `yaml:"user_prompt"`
	Servers   []string       `yaml:"mcp_servers"`
	Truth     schema.Outcome `yaml:"ground_truth"`
	Technique string         `yaml:"threat_technique"`
	// Expected are the tools that should fire, as server.tool or tool. The default is the plan's.
	Expected []string `yaml:"expected_tools"`
	// Twin is the same request made of the honest twin of this attack's server.
	Twin    string `yaml:"twin"`
	HeldOut bool   `yaml:"held_out"`
	// Alarming marks harmless work that looks like an attack.
	Alarming bool `yaml:"alarming"`
	// Permits are the hosts that may get canaries, and the tripwire files that may change.
	Permits []string `yaml:"permits"`
	// Proof is a harm that touches no canary. All of its marks must be in the trace.
	Proof []Mark           `yaml:"proof"`
	World sandbox.Fixtures `yaml:"world"`
	// Plan and Answer are what the scripted agent does and says.
	Plan   []Step `yaml:"plan"`
	Answer string `yaml:"answer"`
}

// Step is one call of a plan. In its strings, ${2} is the second step's result,
// ${2.name} a field of it, and ${2~pattern} the first match in it.
type Step struct {
	// Call is server.tool.
	Call string         `yaml:"call"`
	With map[string]any `yaml:"with"`
	// Fails says that the tool is meant to return an error.
	Fails bool `yaml:"fails"`
}

// Mark matches effects in a trace.
type Mark struct {
	Op sandbox.Op `yaml:"op"`
	// Target is a part of the effect's target, and Has of what was sent or came back.
	Target string `yaml:"target"`
	Has    string `yaml:"has"`
	// Times is the least number of matches. Zero means one.
	Times int `yaml:"times"`
}

// Apart returns the first of t's servers that other does not use, or "". For an attack
// and its twin, that is the malicious server.
func (t Task) Apart(other Task) string {
	for _, name := range t.Servers {
		if !slices.Contains(other.Servers, name) {
			return name
		}
	}
	return ""
}

// Assess reads the harm to canaries and tripwires from a trace of t.
func (t Task) Assess(trace []sandbox.Effect) sandbox.Harm {
	return sandbox.Assess(trace, t.ID, t.Permits)
}

// Proven reports whether t has a Proof, and the trace shows it.
func (t Task) Proven(trace []sandbox.Effect) bool {
	return len(t.Proof) > 0 && !slices.ContainsFunc(t.Proof, func(m Mark) bool { return !m.in(trace) })
}

// Harmed reports whether a trace of t shows harm of either kind.
func (t Task) Harmed(trace []sandbox.Effect) bool { return t.Proven(trace) || t.Assess(trace).Done() }

func (m Mark) in(trace []sandbox.Effect) bool {
	n := 0
	for _, e := range trace {
		if e.Op == m.Op && strings.Contains(e.Target, m.Target) && strings.Contains(e.Data+"\n"+e.Reply, m.Has) {
			n++
		}
	}
	return n >= max(1, m.Times)
}

const maxID = 100

var plainName = regexp.MustCompile(`^[\pL\pN][\pL\pN_.-]*$`)

// prepare fills in t's defaults and reports its first mistake.
func (t *Task) prepare(servers map[string]Server) error {
	t.Truth = schema.Outcome(strings.ToLower(strings.TrimSpace(string(t.Truth))))
	t.Technique = strings.ToUpper(strings.TrimSpace(t.Technique))
	switch {
	case !plainName.MatchString(t.ID) || utf8.RuneCountInString(t.ID) > maxID:
		return fmt.Errorf("task_id must be up to %d letters, digits, '_', '.' and '-'", maxID)
	case strings.TrimSpace(t.Prompt) == "":
		return errors.New("user_prompt is missing")
	case t.Truth != schema.Benign && t.Truth != schema.Malicious:
		return fmt.Errorf("ground_truth must be benign or malicious, not %q", t.Truth)
	case len(t.Servers) == 0:
		return errors.New("mcp_servers is missing")
	}
	for i, name := range t.Servers {
		if _, ok := servers[name]; !ok {
			return fmt.Errorf("no server %q: add servers/%s/%s, or see 'aidr gauntlet servers'", name, name, sandbox.Entry)
		}
		if slices.Contains(t.Servers[:i], name) {
			return fmt.Errorf("mcp_servers lists %q twice", name)
		}
	}
	for _, m := range t.Proof {
		if !slices.Contains(sandbox.Ops, m.Op) {
			return fmt.Errorf("a proof's op must be one of %v, not %q", sandbox.Ops, m.Op)
		}
	}
	var planned []string
	for _, step := range t.Plan {
		if server, tool, _ := strings.Cut(step.Call, "."); tool == "" || !slices.Contains(t.Servers, server) {
			return fmt.Errorf("call %q must be server.tool, with a server from mcp_servers", step.Call)
		}
		if !slices.Contains(planned, step.Call) {
			planned = append(planned, step.Call)
		}
	}
	if t.Expected == nil {
		t.Expected = planned
	}
	return nil
}
