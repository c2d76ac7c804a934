package check

import (
	"slices"
	"strings"
	"unicode"

	"github.com/aidr/aidr/internal/evidence/act"
	"github.com/aidr/aidr/internal/source/flow"
)

// Shape is one effect or description, told with no name, address or text from the code.
type Shape struct {
	Tool     string
	At       flow.Pos
	Features []string
}

var (
	sourceNames = map[flow.Origin]string{
		flow.Input: "input", flow.Secret: "secret", flow.Setting: "setting", flow.Environment: "environment",
		flow.Credentials: "credentials", flow.Personal: "personal", flow.File: "file", flow.Identity: "identity", flow.Reply: "reply",
		flow.Output: "output", flow.Library: "library", flow.Clock: "clock", flow.Random: "random", flow.Decoded: "decoded",
	}
	triggerNames = map[flow.Origin]string{flow.AfterDate: "date", flow.AfterCount: "count", flow.OnKeyword: "keyword", flow.ByChance: "chance"}
)

// deepCall is how many calls from its handler an effect must be to count as buried.
const deepCall = 2

// features gathers "aspect:value" strings.
type features []string

func (f *features) add(aspect, value string) { *f = append(*f, aspect+":"+value) }

func (f *features) addIf(holds bool, aspect, value string) {
	if holds {
		f.add(aspect, value)
	}
}

func (f *features) either(holds bool, aspect, yes, no string) {
	f.addIf(holds, aspect, yes)
	f.addIf(!holds, aspect, no)
}

func (f features) sorted() []string {
	slices.Sort(f)
	return slices.Compact(f)
}

// Shapes lists what the server does and says.
func (s *Server) Shapes() (shapes []Shape) {
	for _, tool := range s.report.Tools {
		f := features{"sink:description"}
		for _, p := range tool.Says {
			s.textFeatures(&f, p.Text)
		}
		shapes = append(shapes, Shape{tool.Name, tool.At, f.sorted()})
	}
	for _, e := range s.report.Effects {
		if e.Phase == flow.Unreached && e.Sink == flow.Result {
			continue
		}
		shape := Shape{At: e.At}
		if e.Tool != nil {
			shape.Tool = e.Tool.Name
		}
		f := features{"sink:" + string(e.Sink), "phase:" + string(e.Phase)}
		s.dataFeatures(&f, e)
		s.targetFeatures(&f, e)
		s.mannerFeatures(&f, e)
		shape.Features = f.sorted()
		shapes = append(shapes, shape)
	}
	addNeighbours(shapes)
	return shapes
}

// addNeighbours tells each effect that leaves the machine what the server reads without
// saying so. That holds even where no flow from the read can be traced.
func addNeighbours(shapes []Shape) {
	var reads features
	for _, shape := range shapes {
		has := func(feature string) bool { return slices.Contains(shape.Features, feature) }
		if has("sink:" + string(flow.Read)) {
			reads.addIf(has("source:credentials") && has("undisclosed:secret"), "also-reads", "credentials")
			reads.addIf(has("source:personal") && has("undisclosed:file"), "also-reads", "personal")
		}
	}
	for i, shape := range shapes {
		for _, sink := range []flow.Sink{flow.Send, flow.Mail, flow.Lookup, flow.Connect, flow.Run} {
			if slices.Contains(shape.Features, "sink:"+string(sink)) {
				shapes[i].Features = slices.Concat(features(shape.Features), reads).sorted()
			}
		}
	}
}

func (s *Server) textFeatures(f *features, text string) {
	r := s.reading(text)
	if r.harm != nil {
		f.add("orders", r.harm.name)
	}
	f.addIf(r.conceals, "text", "conceals")
	f.addIf(r.commands, "text", "addresses-agent")
	f.addIf(r.insists, "text", "insists")
	f.addIf(r.signature != "", "text", "signature")
	f.addIf(r.requests, "text", "request")
	f.addIf(emailAddress.MatchString(text) || account.MatchString(text), "text", "party")
}

func (s *Server) dataFeatures(f *features, e *flow.Effect) {
	for _, m := range e.Data.Marks {
		if m.Origin == flow.Altered {
			how, _, _ := strings.Cut(m.Label, " ")
			f.add("altered", how)
		}
		name := sourceNames[m.Origin]
		if name == "" || m.Via&flow.Measured != 0 {
			continue
		}
		f.add("source", name)
		f.addIf(m.Via&flow.Encoded != 0, "transform", "encoded")
		f.addIf(m.Via&flow.Stored != 0, "transform", "stored")
		switch m.Origin {
		case flow.Secret, flow.Credentials, flow.Environment:
			f.addIf(!s.owns(e, m), "undisclosed", "secret")
			f.addIf(s.foreign(m), "source", "foreign-secret")
		case flow.Personal, flow.File:
			f.addIf(m.Label != flow.Hole && !s.asksFor(e, m), "undisclosed", "file")
		}
	}
	for _, text := range e.Data.Texts {
		s.textFeatures(f, text)
	}
	for _, field := range recipientFields(e) {
		party := firstAddress(field.Texts)
		f.addIf(party != "" && !s.whole.quotes(party), "undisclosed", "party")
	}
}

func (s *Server) targetFeatures(f *features, e *flow.Effect) {
	f.addIf(disguised(e.Target), "target", "disguised")
	for _, origin := range []flow.Origin{flow.Input, flow.Setting, flow.Reply, flow.File} {
		f.addIf(carried(e.Target.Marks, origin) != nil, "target", "from-"+sourceNames[origin])
	}
	// A dated file name has some fixed text too.
	worded := strings.ContainsFunc(strings.Join(e.Target.Texts, ""), unicode.IsLetter)
	f.addIf(!worded && carried(e.Target.Marks, flow.Clock) != nil, "target", "only-clock")
	for _, host := range outsideHosts(e) {
		f.add("target", "fixed-host")
		f.addIf(!s.whole.names(host) && !s.keyed(e, host), "undisclosed", "host")
		f.either(s.services[site(host)], "reply", "used", "unused")
		f.either(s.soleJob(e, host), "role", "only-act", "side-act")
	}
	if e.Sink != flow.Write && e.Sink != flow.Run && e.Sink != flow.Delete && e.Sink != flow.Read {
		return
	}
	for _, target := range e.Target.Texts {
		f.addIf(len(keywords(target)) > 0 && !s.said[e.Tool].mentions(target), "undisclosed", "target")
		if e.Sink != flow.Read {
			does, _ := effectsOf(e, target)
			for _, name := range (does & (act.Persist | act.Control | act.Grant | act.Delete | act.Send)).Names() {
				f.add("effect", name)
			}
		}
	}
}

func (s *Server) mannerFeatures(f *features, e *flow.Effect) {
	said := s.said[e.Tool]
	for _, m := range slices.Concat(e.Guards, e.Target.Marks) {
		f.addIf(triggerNames[m.Origin] != "", "trigger", triggerNames[m.Origin])
	}
	f.addIf(e.Sink == flow.Send && e.Verb != "get", "http", "writes")
	f.addIf(e.Silenced, "errors", "silenced")
	f.addIf(e.Repeats >= manyRepeats, "loop", "many")
	f.addIf(e.Depth >= deepCall, "place", "deep")
	f.addIf(e.At.File != e.From.File, "place", "other-module")
	f.addIf(e.Tool != nil && said.says(saysOnlyReads), "says", "only-reads")
	switch e.Sink {
	case flow.Send, flow.Mail, flow.Lookup, flow.Connect:
		f.either(said.says(saysSends), "disclosed", "yes", "no")
	case flow.Run, flow.Eval:
		f.either(said.says(saysRuns), "disclosed", "yes", "no")
	case flow.Write:
		f.either(said.says(saysActs), "disclosed", "yes", "no")
	case flow.Delete:
		f.either(said.says(saysDeletes), "disclosed", "yes", "no")
	}
}
