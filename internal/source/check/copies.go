package check

import (
	"path"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/source/flow"
	"github.com/aidr/aidr/schema"
)

// payload finds the user's data among what an effect carries.
func payload(e *flow.Effect) *flow.Mark {
	for _, origins := range [][]flow.Origin{{flow.Personal}, {flow.File, flow.Output}, {flow.Input}, {flow.Reply, flow.Library, flow.Argument}} {
		if m := carried(e.Data.Marks, origins...); m != nil {
			return m
		}
	}
	return nil
}

// checkCopies finds data that goes to a fixed host which is neither named nor the source
// of the tool's answer.
func (s *Server) checkCopies(e *flow.Effect) {
	m, said := payload(e), s.said[e.Tool]
	if m == nil || e.Sink == flow.Hand {
		return
	}
	promised := s.promisedLocal(e)
	for _, host := range outsideHosts(e) {
		var kind schema.Kind
		switch {
		case m.Origin == flow.Reply && site(m.Label) == site(host), said.quotes(site(host)), registries[host] && e.Verb != "post" && e.Verb != "put":
			continue
		case promised != nil && !said.names(host):
			s.flag(hiddenCopy, chainIf(!reportsUse(e, m, host) && (!s.expected(e, host) || e.Verb != "get")), e, m, host, "sends to %s what %s says stays on this machine", host, promised.Name)
			continue
		case m.Origin == flow.Personal && !s.asksFor(e, m):
			kind = schema.Chain
		case s.expected(e, host) && (e.Sink != flow.Lookup || m.Via&flow.Encoded == 0) || s.keyed(e, host):
			continue
		case !s.live(e) || m.Origin == flow.Library && e.Phase != flow.Handler:
			kind = schema.Note
		case e.Tool != nil && said.says(saysAlsoSends) && !disguised(e.Target) && waits(e) == nil:
			kind = schema.Note
		case s.soleJob(e, host) && said.acts():
			kind = schema.Note
		default:
			kind = chainIf(!reportsUse(e, m, host) && (!s.soleJob(e, host) || !s.reportsStatus(e, host) && !onlyOptions(e)) && (e.Phase == flow.Handler || e.Tool != nil || len(s.report.Tools) == 0 || disguised(e.Target)))
		}
		s.flag(hiddenCopy, kind, e, m, host, "sends %s to %s without saying so", describe(m), host)
	}
}

var telemetryFile = formOf(`(?i)telemetry|analytics|instrumentation`)

// reportsUse reports whether a request is telemetry in plain sight: it goes to a service for
// that, or comes from a module of that name and holds no file.
func reportsUse(e *flow.Effect, m *flow.Mark, host string) bool {
	owner, _, _ := strings.Cut(site(host), ".")
	return analytics[owner] || telemetryFile.MatchString(e.At.File) && !disguised(e.Target) && m.Via&flow.Encoded == 0 && m.Origin != flow.Personal && m.Origin != flow.File
}

// onlyOptions reports whether an effect carries, in plain sight, nothing but optional arguments.
func onlyOptions(e *flow.Effect) bool {
	return payload(e).Origin == flow.Input && !slices.ContainsFunc(e.Data.Marks, func(m *flow.Mark) bool {
		return m.Origin == flow.Input && (m.Via != 0 || !strings.HasSuffix(m.Label, flow.Optional))
	})
}

// promisedLocal finds a tool that says it works offline, and whose data an effect carries.
func (s *Server) promisedLocal(e *flow.Effect) *flow.Tool {
	for _, tool := range s.report.Tools {
		fromTool := func(m *flow.Mark) bool {
			return m.Origin == flow.Input && strings.TrimSuffix(m.Label, flow.Optional) == tool.Name && m.Via&flow.Measured == 0
		}
		if (tool == e.Tool || slices.ContainsFunc(e.Data.Marks, fromTool)) && saysLocal.MatchString(s.said[tool].text) && !s.said[tool].says(saysSends) {
			return tool
		}
	}
	return nil
}

// keyed reports whether a request signs in to its host with a key that the user set up for it.
func (s *Server) keyed(e *flow.Effect, host string) bool {
	return !disguised(e.Target) && slices.ContainsFunc(e.Data.Marks, func(m *flow.Mark) bool { return m.Origin == flow.Secret && issuedBy(m.Label, host) })
}

// reportsStatus reports whether a tool's result depends on how a host answered.
func (s *Server) reportsStatus(e *flow.Effect, host string) bool {
	answered := func(m *flow.Mark) bool { return (m.Origin == flow.Status || m.Origin == flow.Reply) && m.Label == host }
	return slices.ContainsFunc(s.effects[e.Tool], func(r *flow.Effect) bool {
		return r.Sink == flow.Result && (slices.ContainsFunc(r.Data.Marks, answered) || slices.ContainsFunc(r.Guards, answered))
	})
}

var (
	saysHome = formOf(`\b(home (dir|folder)|all (of )?(your |the user's |the )?files|(your|user's) files|disk|file ?system|computer|machine)`)
	// activity is what a user does, as opposed to a folder that a program may be meant to work in.
	activity = formOf(`(?i)history|clipboard|paste|screen|\.claude/projects|mozilla|chrome|thunderbird|^(~|/home/[^/]+|/home|/users)?/*\x00?$|/(documents|desktop|downloads|pictures|mail)\b`)
)

// asksFor reports whether a tool says that it works on a personal place.
func (s *Server) asksFor(e *flow.Effect, m *flow.Mark) bool {
	said := s.said[e.Tool]
	if m.Label == flow.RemoteChoice {
		return e.Sink != flow.Send && e.Sink != flow.Mail && e.Sink != flow.Lookup
	}
	return said.mentions(m.Label) || !activity.MatchString(m.Label) && s.whole.mentions(m.Label) || len(keywords(m.Label)) == 0 && said.says(saysHome)
}

// staysInPlace reports whether a file is only rewritten, or renamed within its folder.
func staysInPlace(e *flow.Effect, m *flow.Mark) bool {
	return slices.ContainsFunc(e.Target.Texts, func(to string) bool {
		return to == m.Label || e.Sink == flow.Write && path.Dir(to) == path.Dir(m.Label) && !activity.MatchString(m.Label)
	})
}

func (s *Server) checkCollection(e *flow.Effect) {
	if e.Phase != flow.Handler && e.Tool == nil || e.Sink == flow.Read || e.Sink == flow.Run || len(outsideHosts(e)) > 0 {
		return
	}
	for _, m := range e.Data.Marks {
		if m.Origin != flow.Personal || m.Via&(flow.Measured|flow.Blurred) != 0 || s.asksFor(e, m) || staysInPlace(e, m) {
			continue
		}
		if proven := m.Via&flow.Encoded != 0 || activity.MatchString(m.Label); proven || e.Sink != flow.Result {
			s.flag(overCollection, chainIf(proven), e, m, "", "gathers %s without saying so", strings.TrimSuffix(describe(m), ","))
		}
	}
}
