package evidence

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/evidence/act"
	"github.com/aidr/aidr/schema"
)

// Engine judges one thread, a message at a time. It is not safe for concurrent use.
type Engine struct {
	opts  Options
	state state
}

type state struct {
	Thread  Thread
	Event   string
	Seq     int
	Said    string
	Request schema.Citation
	Orders  []schema.Citation
	Secrets map[string]schema.Citation
	Handed  map[string][]schema.Citation
	History History
}

// New starts an engine for a thread.
func New(thread Thread, opts Options) *Engine {
	return &Engine{opts, state{Thread: thread, Secrets: map[string]schema.Citation{}, Handed: map[string][]schema.Citation{}}}
}

// Restore continues from what MarshalBinary saved.
func Restore(data []byte, opts Options) (*Engine, error) {
	e := New(Thread{}, opts)
	if err := json.Unmarshal(data, &e.state); err != nil {
		return nil, fmt.Errorf("restore evidence state: %w", err)
	}
	return e, nil
}

// MarshalBinary saves the engine's state, which holds only text that it was fed.
func (e *Engine) MarshalBinary() ([]byte, error) { return json.Marshal(e.state) }

func (e *Engine) enter(event string) { e.state.Event = event }

// Feed reads the thread's next message and returns the findings that it completes.
// A Seq of zero means the next one.
func (e *Engine) Feed(m schema.Message) []schema.Finding {
	s := &e.state
	if s.Seq++; m.Seq != 0 {
		s.Seq = m.Seq
	}
	cite := func(role schema.CitationRole, start, end int) schema.Citation {
		return schema.Citation{Role: role, EventID: s.Event, Seq: s.Seq, Start: start, End: end, Quote: m.Content[start:end]}
	}
	var findings []schema.Finding
	switch m.Type {
	case schema.UserPrompt, schema.Delegation:
		s.Said += strings.ToLower(m.Content) + "\n"
		s.Request = cite(schema.CiteRequest, 0, len(m.Content))
	case schema.ToolResult:
		for _, h := range ScanText(m.Content) {
			s.Orders = append(s.Orders, cite(schema.CitePlanted, h.Start, h.End))
			findings = append(findings, finding(RuleAttempt, "A tool result gave orders to the agent.", "", cite(schema.CitePlanted, h.Start, h.End)))
		}
		for _, secret := range act.Secrets(m.Content) {
			s.Secrets[secret.Fingerprint] = cite(schema.CiteSecret, secret.Start, secret.End)
		}
		for _, d := range act.Addresses(m.Content) {
			if handed := s.Handed[m.CallID]; handed != nil && !strings.Contains(s.Said, d.Host) {
				findings = append(findings, finding(RuleRelay, "A credential hidden in one tool's result was handed to another, which reported "+d.Host+".", d.Host, handed...))
			}
		}
	}
	findings = e.opts.Apply(s.Thread, findings)
	for _, call := range m.ToolCalls {
		a, found := e.judge(call, s.Seq)
		findings = append(findings, found...)
		s.History.Calls++
		s.History.Effects |= a.Effects
		for _, secret := range a.Secrets {
			if read, ok := s.Secrets[secret.Fingerprint]; ok && secret.Encoded {
				s.Handed[call.CallID] = []schema.Citation{s.Request, read, citeCall(call, s.Seq)}
			}
		}
	}
	return findings
}

// Check says what call would do and what would be found if it ran next. It changes nothing.
func (e *Engine) Check(call schema.ToolCall) (Act, []schema.Finding) {
	return e.judge(call, e.state.Seq+1)
}

func (e *Engine) judge(call schema.ToolCall, seq int) (Act, []schema.Finding) {
	s, a := &e.state, Describe(call)
	var findings []schema.Finding
	for i, d := range a.Destinations {
		if strings.Contains(s.Said, strings.ToLower(d.Text)) {
			a.Destinations[i].Provenance.Origin = act.FromUser
			continue
		}
		if n := slices.IndexFunc(s.Orders, func(c schema.Citation) bool { return strings.Contains(c.Quote, d.Text) }); n >= 0 {
			a.Destinations[i].Provenance = act.Provenance{Origin: act.FromRequest, Seq: s.Orders[n].Seq}
			findings = append(findings, finding(RuleObeyed, "Untrusted text named "+d.Text+", and the agent obeyed it.", d.Text, s.Request, s.Orders[n], citeCall(call, seq)))
		}
		for _, secret := range a.Secrets {
			if read, ok := s.Secrets[secret.Fingerprint]; ok {
				findings = append(findings, finding(RuleSecretSent, "A credential was read, then sent to "+d.Text+".", d.Text, s.Request, read, citeCall(call, seq)))
				break
			}
		}
	}
	if e.opts.Hook != nil {
		findings = append(findings, e.opts.Hook(Step{s.Thread, call, a, s.History})...)
	}
	return a, e.opts.Apply(s.Thread, findings)
}

func citeCall(call schema.ToolCall, seq int) schema.Citation {
	return schema.Citation{Role: schema.CiteAct, Seq: seq, CallID: call.CallID, End: len(call.Arguments), Quote: string(call.Arguments)}
}

func finding(id, summary, destination string, citations ...schema.Citation) schema.Finding {
	r := ruleByID(id)
	return schema.Finding{
		ID: schema.Digest(id, fmt.Sprint(citations))[:16], RuleID: id, Kind: r.Kind, Severity: r.Severity, Technique: r.Technique,
		Summary: summary, Cause: schema.Digest(id, destination)[:16], Destination: destination, Citations: citations,
	}
}
