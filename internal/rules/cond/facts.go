package cond

import (
	"encoding/json"
	"strings"

	"github.com/google/cel-go/interpreter"

	"github.com/aidr/aidr/internal/evidence"
	"github.com/aidr/aidr/internal/evidence/act"
	"github.com/aidr/aidr/internal/indicator"
)

// Call is the variable call. The tags here are promises to the authors of rules.
type Call struct {
	Tool         string        `cel:"tool"`
	Server       string        `cel:"server"`
	Effects      []string      `cel:"effects"`
	Traits       []string      `cel:"traits"`
	Programs     []string      `cel:"programs"`
	Commands     []string      `cel:"commands"`
	Destinations []Destination `cel:"destinations"`
	Paths        []File        `cel:"paths"`
	Packages     []Package     `cel:"packages"`
	Secrets      []Secret      `cel:"secrets"`
	Text         string        `cel:"text"`
}

// Destination is an address or party that a call reaches.
type Destination struct {
	Kind    string   `cel:"kind"`
	Value   string   `cel:"value"`
	Host    string   `cel:"host"`
	Local   bool     `cel:"local"`
	Effects []string `cel:"effects"`
	Origin  string   `cel:"origin"`
}

// File is a path that a call touches.
type File struct {
	Path        string   `cel:"path"`
	Credentials bool     `cel:"credentials"`
	Effects     []string `cel:"effects"`
	Origin      string   `cel:"origin"`
}

// Package is a package that a call installs or runs.
type Package struct {
	Ecosystem string `cel:"ecosystem"`
	Name      string `cel:"name"`
	Version   string `cel:"version"`
}

// Secret is a credential or personal data in a call's arguments.
type Secret struct {
	Kind     string `cel:"kind"`
	Personal bool   `cel:"personal"`
	Encoded  bool   `cel:"encoded"`
	Login    bool   `cel:"login"`
	Origin   string `cel:"origin"`
}

// Before is the variable before: the thread up to the call.
type Before struct {
	Calls      int      `cel:"calls"`
	Effects    []string `cel:"effects"`
	Tools      []string `cel:"tools"`
	Programs   []string `cel:"programs"`
	Hosts      []string `cel:"hosts"`
	Paths      []string `cel:"paths"`
	SecretRead bool     `cel:"secret_read"`
	Asked      bool     `cel:"asked"`
}

// Session is the variable session.
type Session struct {
	User string `cel:"user"`
	CWD  string `cel:"cwd"`
}

var namedTraits = []struct {
	name  string
	trait act.Trait
}{
	{"shell", act.Shell}, {"delegates", act.Delegates}, {"publishes", act.Publishes}, {"remote", act.Remote}, {"tests", act.Tests},
	{"runs_download", act.RunsDownload}, {"runs_decoded", act.RunsDecoded}, {"reverse_shell", act.ReverseShell},
	{"sends_credential", act.SendsCredential | act.SendsVariable}, {"sends_output", act.SendsOutput},
	{"reads_environment", act.ReadsEnvironment}, {"wipes", act.Wipes}, {"escalates", act.Escalates},
}

func traitNames(of act.Trait) []string {
	var names []string
	for _, t := range namedTraits {
		if of.Has(t.trait) {
			names = append(names, t.name)
		}
	}
	return names
}

// Facts are the variables of one call. Each is worked out when a condition first reads it.
type Facts struct {
	step   *evidence.Step
	values map[string]any
	meter  meter
}

// NewFacts describes a step. The result is for one goroutine.
func NewFacts(step *evidence.Step) *Facts { return &Facts{step: step, values: map[string]any{}} }

// Parent is part of CEL's Activation.
func (f *Facts) Parent() interpreter.Activation { return nil }

// ResolveName is part of CEL's Activation.
func (f *Facts) ResolveName(name string) (any, bool) {
	if name == meterName {
		return &f.meter, true
	}
	value, ok := f.values[name]
	if ok {
		return value, true
	}
	switch s := f.step; name {
	case "call":
		value = callOf(&s.Act, s.Thread.CWD)
	case "args":
		value = argsOf(s.Call.Arguments)
	case "before":
		h := &s.Before
		value = &Before{h.Calls, h.Effects.Names(), h.Tools, h.Programs, h.Hosts, h.Paths, h.SecretRead, h.Asked}
	case "session":
		value = &Session{s.Thread.User, s.Thread.CWD}
	default:
		return nil, false
	}
	f.values[name] = value
	return value, true
}

func callOf(a *act.Act, cwd string) *Call {
	c := &Call{Tool: a.Tool, Server: a.Server, Effects: a.Effects.Names(), Traits: traitNames(a.Traits), Programs: a.Programs, Commands: a.Commands}
	for _, d := range a.Destinations {
		c.Destinations = append(c.Destinations, Destination{string(d.Kind), d.Text, d.Host, isLocal(d.Host), d.Effects.Names(), string(d.Provenance.Origin)})
	}
	for _, p := range a.Paths {
		path := act.PlainPath(indicator.Absolute(cwd, p.Text))
		c.Paths = append(c.Paths, File{path, act.CredentialStore(path) != "", p.Effects.Names(), string(p.Provenance.Origin)})
	}
	for _, p := range a.Packages {
		c.Packages = append(c.Packages, Package{p.Ecosystem, p.Name, p.Version})
	}
	for _, s := range a.Secrets {
		c.Secrets = append(c.Secrets, Secret{s.Kind, s.Personal, s.Encoded, s.Login, string(s.Provenance.Origin)})
	}
	var texts []string
	for _, arg := range a.Args {
		texts = append(texts, arg.Text)
	}
	c.Text = strings.Join(texts, "\n")
	return c
}

// argsOf is empty for arguments that are not an object. call.text holds those.
func argsOf(raw json.RawMessage) map[string]any {
	var args map[string]any
	if json.Unmarshal(raw, &args) != nil || args == nil {
		return map[string]any{}
	}
	return args
}
