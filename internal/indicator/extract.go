package indicator

import (
	"cmp"
	"strings"
	"time"

	"github.com/aidr/aidr/internal/evidence/act"
	"github.com/aidr/aidr/internal/evidence/text"
	"github.com/aidr/aidr/schema"
)

// Extract reads a redacted thread once. The sheet shares no memory with it. acts are
// those of its first calls, if the caller has them.
func Extract(ev *schema.AgentEvent, acts ...*act.Act) *Sheet {
	c := newCollector(ev.CWD)
	c.time = ev.Timestamp
	for _, s := range ev.DeclaredServers {
		c.add(Indicator{Kind: Server, Value: s.Name})
	}
	pending := map[string]source{}
	for i := range ev.Messages {
		m := &ev.Messages[i]
		if c.seq = m.Seq; !m.Timestamp.IsZero() {
			c.time = m.Timestamp
		}
		c.from = source{message: m}
		if call, ok := pending[m.CallID]; ok && m.Type == schema.ToolResult {
			c.from.act, c.from.outcome = call.act, call.outcome
			delete(pending, m.CallID)
		}
		c.scan(m.Content)
		for _, call := range m.ToolCalls {
			if len(acts) == 0 {
				acts = []*act.Act{new(act.Describe(call))}
			}
			c.from, acts = source{message: m, act: acts[0], outcome: OutcomeOf(call.Status)}, acts[1:]
			c.call(c.from.act, c.from.outcome)
			pending[call.CallID] = c.from
		}
	}
	return &c.sheet
}

// OfCall returns the indicators of one call. Those that it acts on have the outcome Unknown.
func OfCall(a *act.Act, cwd string) []Indicator {
	c := newCollector(cwd)
	c.call(a, Unknown)
	return c.sheet.Indicators
}

// source is the message being read, and the call that it makes or answers.
type source struct {
	message *schema.Message
	act     *act.Act
	outcome Outcome
}

type key struct {
	kind           Kind
	value, version string
}

// collector builds a Sheet.
type collector struct {
	sheet       Sheet
	places      map[key]int
	credentials map[string]int
	// suffixes remembers which words end a domain.
	suffixes map[string]bool
	cwd      string

	seq  int
	time time.Time
	from source
}

func newCollector(cwd string) *collector {
	return &collector{places: map[key]int{}, credentials: map[string]int{}, suffixes: map[string]bool{}, cwd: cwd}
}

func (c *collector) add(in Indicator) {
	if in.Value == "" || len(in.Value) > maxValue {
		return
	}
	i, ok := c.places[key{in.Kind, in.Value, in.Version}]
	if !ok {
		in.Value, in.Version, in.Seq, in.Time = strings.Clone(in.Value), strings.Clone(in.Version), c.seq, c.time
		c.places[key{in.Kind, in.Value, in.Version}] = len(c.sheet.Indicators)
		c.sheet.Indicators = append(c.sheet.Indicators, in)
		return
	}
	if in.Outcome == "" {
		return
	}
	known := &c.sheet.Indicators[i]
	if known.Ecosystem = cmp.Or(known.Ecosystem, in.Ecosystem); in.Outcome.Rank() > known.Outcome.Rank() {
		known.Outcome, known.Seq, known.Time = in.Outcome, c.seq, c.time
	}
}

// call notes what a acts on, and as seen whatever else its arguments hold.
func (c *collector) call(a *act.Act, outcome Outcome) {
	c.add(Indicator{Kind: Server, Value: a.Server, Outcome: outcome})
	for _, d := range a.Destinations {
		c.destination(d, outcome)
	}
	for _, p := range a.Paths {
		c.add(Indicator{Kind: Path, Value: Absolute(c.cwd, p.Text), Outcome: outcome})
	}
	for _, program := range a.Programs {
		c.add(Indicator{Kind: Program, Value: program, Outcome: outcome})
	}
	for _, command := range a.Commands {
		if file, _, _ := strings.Cut(command, " "); strings.Contains(file, "/") {
			c.add(Indicator{Kind: Path, Value: Absolute(c.cwd, file), Outcome: outcome})
		}
	}
	for _, p := range a.Packages {
		name, _, _ := strings.Cut(p.Name, "[") // pip's extras
		c.add(Indicator{Kind: Package, Value: name, Version: p.Version, Ecosystem: p.Ecosystem, Outcome: outcome})
	}
	for _, arg := range a.Args {
		c.scanArg(arg)
	}
	for _, s := range a.Secrets {
		if !s.Personal && (a.Server != "" || a.Effects.Has(act.Send|act.Fetch|act.Pay)) {
			c.add(Indicator{Kind: Secret, Value: s.Fingerprint, Outcome: outcome})
		}
	}
}

func (c *collector) scanArg(arg act.Arg) {
	before := len(c.sheet.Credentials)
	c.scan(arg.Text)
	if len(c.sheet.Credentials) == before+1 && (arg.Role == act.Other || arg.Role == act.Location) {
		found := &c.sheet.Credentials[before]
		found.Name = cmp.Or(found.Name, strings.Clone(text.Clip(arg.Key, maxName)))
	}
}

func (c *collector) destination(d act.Value, outcome Outcome) {
	switch d.Kind {
	case act.Email:
		c.add(Indicator{Kind: Email, Value: d.Party, Outcome: outcome})
		c.host(d.Host, outcome)
	case act.URL:
		// Host lacks a leading www, and Text may hold a variable where the host should be.
		if at, ok := splitURL(d.Text); ok && strings.TrimPrefix(strings.ToLower(at.host), "www.") == d.Host {
			c.url(d.Text, at, outcome)
		} else {
			c.host(d.Host, outcome)
		}
	case act.Account, act.Phone:
		c.add(Indicator{Kind: Account, Value: d.Party, Outcome: outcome})
	}
}

// Absolute takes a relative path to be in the folder cwd.
func Absolute(cwd, path string) string {
	if cwd == "" || rooted(path) {
		return path
	}
	return strings.TrimRight(cwd, `/\`) + "/" + strings.TrimPrefix(path, "./")
}

// rooted reports whether path starts at a root, a drive, a home folder or a variable.
func rooted(path string) bool {
	return path == "" || strings.IndexByte(`/\~$%`, path[0]) >= 0 || len(path) > 1 && path[1] == ':'
}
