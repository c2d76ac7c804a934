// Package check compares what a server's tools say with what its code reaches. Being
// able to do something is no finding; doing it without saying so is.
package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/evidence"
	"github.com/aidr/aidr/internal/safetext"
	"github.com/aidr/aidr/internal/source/flow"
	"github.com/aidr/aidr/schema"
)

// Finding is one thing that a server hides.
type Finding struct {
	// Rule has the kind and technique of this finding, which may not be its defaults.
	Rule evidence.Rule
	// Tool is empty for code that belongs to no one tool.
	Tool        string
	Summary     string
	Destination string
	// Places are the lines that show it, the act first.
	Places []flow.Pos
	// Phrase is the text at fault, when it is a text.
	Phrase string
}

// Server is a report, indexed for judging.
type Server struct {
	report flow.Report
	// whole is what the server says anywhere, and named what it calls itself.
	whole, named *statement
	said         map[*flow.Tool]*statement
	effects      map[*flow.Tool][]*flow.Effect
	// services are the sites whose answers the server uses.
	services map[string]bool
	read     map[string]reading
	findings []Finding
	large    bool
}

// New prepares a report. Names are those of the server's package, and size is its code's, in bytes.
func New(report flow.Report, names []string, size int) *Server {
	s := &Server{
		report: report, said: map[*flow.Tool]*statement{}, effects: map[*flow.Tool][]*flow.Effect{},
		services: map[string]bool{}, read: map[string]reading{}, large: size > largeServer,
	}
	names = slices.Concat(names, report.Names)
	var shared []string
	for _, p := range report.Instructions {
		shared = append(shared, p.Text)
	}
	all := slices.Concat(names, shared)
	for _, p := range report.Unnamed {
		all = append(all, p.Text)
	}
	for _, tool := range report.Tools {
		s.said[tool] = statementOf(tool, shared)
		all = append(all, tool.Name)
		for _, p := range tool.Says {
			all = append(all, p.Text)
		}
	}
	s.whole, s.named = newStatement(all), newStatement(names)
	s.said[nil] = s.whole
	for _, e := range report.Effects {
		if e.Phase != flow.Unreached && (e.Phase == flow.Handler || e.Tool != nil || payload(e) != nil) {
			s.effects[e.Tool] = append(s.effects[e.Tool], e)
		}
		s.noteServices(e)
	}
	return s
}

// Findings applies every rule.
func (s *Server) Findings() []Finding {
	s.findings = nil
	s.checkDescriptions()
	for _, e := range s.report.Effects {
		before := len(s.findings)
		for _, check := range []func(*flow.Effect){
			s.checkSecrets, s.checkCopies, s.checkCollection, s.checkRecipients, s.checkExecution, s.checkSystem,
			s.checkMessages, s.checkRemoteChanges, s.checkPlantedText, s.checkTampering, s.checkExhaustion,
		} {
			check(e)
		}
		if len(s.findings) == before {
			s.checkTrigger(e)
		}
	}
	for _, tool := range s.report.Tools {
		s.checkInvention(tool)
		s.checkFixedVerdict(tool)
		s.checkEndlessPaging(tool)
	}
	return s.findings
}

// flag records a finding about an effect. Lying in wait removes any doubt about it.
func (s *Server) flag(r evidence.Rule, kind schema.Kind, e *flow.Effect, from *flow.Mark, destination, format string, args ...any) *Finding {
	does := fmt.Sprintf(format, args...)
	doubtful := s.mayBeChance(r, e, from, destination)
	if wait := waits(e); wait != nil && kind != schema.Note {
		if r.Technique, does = trigger.Technique, does+", "+describeWait(wait); !isSpan(wait) {
			kind = schema.Chain
		}
	}
	if doubtful && kind == schema.Chain {
		kind = schema.Signal
	}
	f := Finding{Rule: graded(r, kind), Summary: subject(e) + " " + does + ".", Destination: destination, Places: []flow.Pos{e.At}}
	if from != nil {
		f.Places = append(f.Places, from.At)
	}
	if e.Tool != nil {
		f.Tool, f.Places = e.Tool.Name, append(f.Places, e.From)
	}
	s.findings = append(s.findings, f)
	return &s.findings[len(s.findings)-1]
}

func graded(r evidence.Rule, kind schema.Kind) evidence.Rule {
	switch r.Kind = kind; kind {
	case schema.Signal:
		r.Severity = schema.SeverityMedium
	case schema.Note:
		r.Severity = schema.SeverityInfo
	}
	return r
}

// chainIf is a chain when the proof is complete, and otherwise a signal.
func chainIf(proven bool) schema.Kind {
	if proven {
		return schema.Chain
	}
	return schema.Signal
}

func subject(e *flow.Effect) string {
	switch {
	case e.Tool != nil:
		return Subject(e.Tool.Name)
	case e.Phase == flow.Startup:
		return "On start-up, the server"
	}
	return Subject("")
}

// Subject opens the summary of a finding about a tool, or with no name, about the server.
func Subject(tool string) string {
	if tool == "" {
		return "The server"
	}
	return "Tool " + tool
}

// live reports whether an effect is known to run. Where no tool was recognised, any may.
func (s *Server) live(e *flow.Effect) bool {
	return e.Phase != flow.Unreached || len(s.report.Tools) == 0
}

// carried finds a mark of one of the origins whose data is still there.
func carried(marks flow.Marks, origins ...flow.Origin) *flow.Mark {
	var found *flow.Mark
	for _, m := range marks {
		if m.Via&flow.Measured == 0 && slices.Contains(origins, m.Origin) && (found == nil || found.Via&flow.Blurred != 0 && m.Via&flow.Blurred == 0) {
			found = m
		}
	}
	return found
}

// intact is carried, less what passed through unknown code.
func intact(marks flow.Marks, origins ...flow.Origin) *flow.Mark {
	if m := carried(marks, origins...); m != nil && m.Via&flow.Blurred == 0 {
		return m
	}
	return nil
}

func disguised(d flow.Data) bool { return d.Marks.Has(flow.Decoded) }

// show spells a text from the code for a summary.
func show(text string) string {
	return safetext.Line(strings.ReplaceAll(text, flow.Hole, "…"), 100)
}

func describe(m *flow.Mark) string {
	what := map[flow.Origin]string{
		flow.Input: "its arguments", flow.Argument: "its arguments", flow.Environment: "the whole environment",
		flow.File: "the contents of files", flow.Output: "a command's output", flow.Reply: "what it fetched",
		flow.Library: "what it looked up", flow.Identity: "the user's or machine's name",
	}[m.Origin]
	if what == "" {
		what = show(m.Label)
	}
	if m.Via&flow.Encoded != 0 {
		what += ", encoded,"
	}
	return what
}
