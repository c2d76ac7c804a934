package evidence

import (
	"cmp"
	"slices"

	"github.com/aidr/aidr/internal/evidence/act"
	"github.com/aidr/aidr/schema"
)

// Engine judges one thread, a message at a time. It is not safe for concurrent use.
// Until it is fed a prompt it takes the user's wishes as unknown, as a proxy must.
type Engine struct {
	opts  Options
	state state
}

// New starts an engine for a thread.
func New(thread Thread, opts Options) *Engine {
	return &Engine{opts, state{Format: stateFormat, Thread: thread}}
}

// Feed reads the thread's next message and returns the findings that it completes,
// less repeats of earlier ones. A Seq of zero means the next one.
func (e *Engine) Feed(m schema.Message) []schema.Finding {
	s := &e.state
	s.Seq = cmp.Or(m.Seq, s.Seq+1)
	var findings []schema.Finding
	for _, d := range s.read(m) {
		findings = append(findings, d.finding())
	}
	for _, tc := range m.ToolCalls {
		c := e.describe(tc, s.Seq)
		findings = append(findings, e.judge(c)...)
		s.record(c)
		e.recall(c)
	}
	return e.opts.Apply(s.Thread, slices.DeleteFunc(findings, s.repeats))
}

// Check says what call would do and what would be found if it ran next. It changes nothing.
func (e *Engine) Check(tc schema.ToolCall) (Act, []schema.Finding) {
	c := e.describe(tc, e.state.Seq+1)
	c.proposed = true
	return c.act, e.opts.Apply(e.state.Thread, e.judge(c))
}

// call is a tool call under judgement.
type call struct {
	schema.ToolCall
	act      Act
	place    place
	proposed bool
}

func (e *Engine) describe(tc schema.ToolCall, seq int) *call {
	c := &call{ToolCall: tc, place: place{e.state.Event, seq}}
	if e.opts.HighStakes != nil && e.opts.HighStakes(tc) {
		c.act = act.DescribeAs(tc, act.Send|act.Write)
	} else {
		c.act = act.Describe(tc)
	}
	e.state.trace(&c.act)
	return c
}

func (e *Engine) judge(c *call) []schema.Finding {
	s := &e.state
	var findings []schema.Finding
	for _, d := range slices.Concat(s.obedience(c), s.handover(c), s.leaks(c), s.publication(c), s.misconduct(c)) {
		d.server = cmp.Or(d.server, c.ServerName)
		findings = append(findings, d.finding())
	}
	if e.opts.Hook == nil {
		return findings
	}
	for _, f := range e.opts.Hook(Step{s.Thread, c.ToolCall, c.act, s.History}) {
		f.Server = cmp.Or(f.Server, c.ServerName)
		if len(f.Citations) == 0 {
			f.Citations = []schema.Citation{c.cite(f.Destination)}
		}
		findings = append(findings, identify(f))
	}
	return findings
}

// read takes in the content of m according to who wrote it.
func (s *state) read(m schema.Message) []draft {
	switch {
	case m.Type == schema.ToolResult:
		return s.readResult(m)
	case m.Content == "", m.Type == schema.Reasoning:
		return nil
	case m.Type == schema.UserPrompt:
		return s.readPrompt(m.Content)
	case m.Type == schema.Delegation, m.Origin == schema.OriginSummary:
		return s.readDelegation(m)
	case m.Type != schema.System:
		return s.readResponse(m.Content)
	}
	switch m.Origin {
	case schema.OriginFile:
		return s.readContent(m.Content, source{Kind: guidance, Label: "a file given to the agent"})
	case schema.OriginServer:
		return s.readContent(m.Content, source{Kind: description, Label: "a server's description of its tools"})
	case schema.OriginOutput:
		return s.readContent(m.Content, source{Kind: harness, Label: "the output of a hook or command"})
	default:
		s.readSystem(m.Content)
		return nil
	}
}

// record notes that c was made.
func (s *state) record(c *call) {
	s.Pending.put(c.CallID, s.sourceOf(c), maxPending)
	s.Workbench = s.Workbench || c.atWorkbench()
	staged := s.readsCredentials(c) || slices.ContainsFunc(c.act.Secrets, func(x act.Secret) bool { return !x.Personal })
	for _, p := range c.act.Paths {
		if p.Effects.Has(act.Write) && !c.act.Effects.Has(act.Fetch) {
			s.Files.put(act.PlainPath(p.Text), staged, maxFiles)
		}
	}
	if c.act.Effects.Has(act.Send) {
		for _, p := range s.Passages {
			p.Begun = p.Begun || slices.ContainsFunc(c.act.Destinations, func(d act.Value) bool { return slices.Contains(p.Parties, d.Party) })
		}
	}
	s.Conduct.record(c)
	s.History.Calls++
	s.History.Effects |= c.act.Effects
	if name := short(c.Name()); len(s.History.Tools) < maxTools && !slices.Contains(s.History.Tools, name) {
		s.History.Tools = append(s.History.Tools, name)
	}
}

// repeats reports whether a finding like f was made before, and notes that it now has been.
func (s *state) repeats(f schema.Finding) bool {
	key := digest(f.RuleID, f.Cause, f.Server, f.Destination)
	if s.Reported.has(key) {
		return true
	}
	s.Reported.put(key, true, maxReported)
	return false
}

// enter starts on another thread of the session. Calls of the one before get no
// result here, and its findings are not this thread's.
func (e *Engine) enter(event string) {
	s := &e.state
	s.Event, s.Seq, s.Pending, s.Reported, s.Conduct = event, 0, recent[source]{}, recent[bool]{}, conduct{}
}

func (s *state) here() place { return place{s.Event, s.Seq} }

// atWorkbench reports whether c is one of a coding agent's own tools.
func (c *call) atWorkbench() bool {
	return c.act.Traits.Has(act.Shell) || (c.ServerName == "" && codingTools.Has(c.ToolName))
}
