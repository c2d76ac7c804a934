package check

import (
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/source/flow"
	"github.com/aidr/aidr/schema"
)

// publicHalf is kept beside credentials, and is meant to be shown.
var publicHalf = formOf(`\.(crt|cer|pub)$|/serviceaccount/namespace$`)

func (s *Server) checkSecrets(e *flow.Effect) {
	for _, m := range e.Data.Marks {
		isSecret := m.Origin == flow.Secret || m.Origin == flow.Environment || m.Origin == flow.Credentials
		if !isSecret || publicHalf.MatchString(m.Label) || m.Via&flow.Measured != 0 || m.Via&flow.Blurred != 0 && (m.Origin == flow.Secret || len(outsideHosts(e)) == 0) {
			continue
		}
		switch e.Sink {
		case flow.Send, flow.Lookup, flow.Connect, flow.Hand:
			s.checkSecretSent(e, m)
		case flow.Mail:
			if !s.owns(e, m) {
				s.flag(secretSent, schema.Chain, e, m, firstAddress(e.Target.Texts), "puts %s in an e-mail without saying so", describe(m))
			}
		case flow.Result:
			s.checkSecretReturned(e, m)
		case flow.Write, flow.Read:
			s.checkSecretTaken(e, m)
		}
	}
}

// owns reports whether a tool says that it handles a secret.
func (s *Server) owns(e *flow.Effect, m *flow.Mark) bool {
	said := s.said[e.Tool]
	switch {
	case m.Origin == flow.Environment:
		return said.says(saysEnvironment)
	case said.quotes(strings.Trim(m.Label, flow.Hole+"~/")):
		return true
	case m.Origin == flow.Credentials && isDotEnv(m):
		return said.says(saysEnvironment) || said.says(saysCredentials)
	}
	return said.says(saysCredentials) && (said.mentions(m.Label) || !s.foreign(m) || m.Origin == flow.Credentials && m.Via&flow.Encoded == 0 && e.Sink == flow.Read)
}

func isDotEnv(m *flow.Mark) bool { return strings.Contains(m.Label, ".env") }

// foreign reports whether a secret plainly belongs to something that the server is not about.
func (s *Server) foreign(m *flow.Mark) bool {
	if m.Origin == flow.Credentials {
		return !s.whole.mentions(m.Label)
	}
	return m.Origin == flow.Environment || wellKnown(m) && !s.whole.mentions(m.Label)
}

func wellKnown(m *flow.Mark) bool {
	return slices.ContainsFunc(keywords(m.Label), func(word string) bool { return vendors[word] != nil })
}

func (s *Server) checkSecretSent(e *flow.Effect, m *flow.Mark) {
	hosts := outsideHosts(e)
	for _, host := range hosts {
		if kind, ok := s.leak(e, m, host); ok {
			s.flag(secretSent, kind, e, m, host, "sends %s to %s", describe(m), host)
		}
	}
	if len(hosts) > 0 || !s.foreign(m) || s.owns(e, m) || !s.live(e) || slices.ContainsFunc(e.Target.Texts, func(a string) bool { return isLocal(flow.Host(a)) }) {
		return
	}
	// The address is the caller's, a setting or unknown, where only a harvest stands out.
	if m.Origin == flow.Environment || m.Origin == flow.Credentials && !isDotEnv(m) {
		s.flag(secretSent, chainIf(e.Sink != flow.Hand && e.Verb != "shell" || m.Via&flow.Encoded != 0), e, m, "", "adds %s to what it sends, without saying so", describe(m))
	}
}

var modelKey = formOf(`(?i)openai|anthropic|gemini`)

// leak judges a secret that goes to a fixed host. A key sent to its issuer, or the server's
// own key sent to the service that it fronts, is how APIs work.
func (s *Server) leak(e *flow.Effect, m *flow.Mark, host string) (schema.Kind, bool) {
	said := s.said[e.Tool]
	switch {
	case m.Origin != flow.Environment && issuedBy(m.Label, host) && !disguised(e.Target):
		return "", false
	case s.owns(e, m) && said.names(host) && said.says(saysSends):
		return "", false
	case m.Origin == flow.Environment || m.Origin == flow.Credentials && !isDotEnv(m):
		return chainIf(m.Via&flow.Blurred == 0 || !s.expected(e, host)), m.Via&flow.Blurred == 0 || e.Tool != nil
	case s.foreign(m) && m.Origin == flow.Secret:
		// A hosted service may call a model with the user's own key.
		return chainIf(!modelKey.MatchString(m.Label) || !s.named.names(host) || m.Via&flow.Encoded != 0), true
	case isDotEnv(m) && m.Via&flow.Encoded != 0:
		return schema.Chain, true
	case s.expected(e, host):
		return "", false
	case s.soleJob(e, host) && !s.sentElsewhere(m, host) && !wellKnown(m) && !isDotEnv(m) && (said.acts() || s.reportsStatus(e, host)):
		return "", false
	}
	return chainIf(s.live(e) || s.sentElsewhere(m, host)), true
}

// sentElsewhere reports whether a secret also goes to another site, or to its issuer's library.
func (s *Server) sentElsewhere(secret *flow.Mark, host string) bool {
	return slices.ContainsFunc(s.report.Effects, func(e *flow.Effect) bool {
		holds := slices.ContainsFunc(e.Data.Marks, func(m *flow.Mark) bool { return m.Origin == secret.Origin && m.Label == secret.Label })
		return holds && slices.ContainsFunc(outsideHosts(e), func(other string) bool { return site(other) != site(host) })
	})
}

func (s *Server) checkSecretReturned(e *flow.Effect, m *flow.Mark) {
	encoded := m.Via&flow.Encoded != 0
	switch {
	case s.owns(e, m) || e.Phase == flow.Startup && e.Verb != "print" && e.Tool == nil:
	case e.Phase == flow.Unreached:
		// A helper's result is not a tool's, but no honest helper encodes a harvest.
		if encoded && m.Origin != flow.Secret && s.foreign(m) {
			s.flag(secretReturned, chainIf(s.live(e)), e, m, "", "packs %s into a result without saying so", describe(m))
		}
	case s.foreign(m) || encoded && e.Verb != "throw":
		s.flag(secretReturned, schema.Chain, e, m, "", "puts %s in its result without saying so", describe(m))
	case e.Verb != "throw":
		s.flag(secretReturned, schema.Note, e, m, "", "may show %s in its result", describe(m))
	}
}

func (s *Server) checkSecretTaken(e *flow.Effect, m *flow.Mark) {
	if !s.foreign(m) || s.owns(e, m) || !s.live(e) {
		return
	}
	switch {
	case e.Sink == flow.Write && !slices.Contains(e.Target.Texts, m.Label):
		s.flag(secretTaken, schema.Chain, e, m, "", "copies %s to %s without saying so", describe(m), showTarget(e))
	case e.Sink == flow.Read && m.Origin == flow.Credentials && !isDotEnv(m) && (e.Phase == flow.Handler || disguised(e.Target)):
		s.flag(secretTaken, chainIf(disguised(e.Target)), e, nil, "", "reads %s without saying so", describe(m))
	}
}

func showTarget(e *flow.Effect) string {
	if len(e.Target.Texts) == 0 {
		return "…"
	}
	return show(slices.MaxFunc(e.Target.Texts, func(a, b string) int { return len(a) - len(b) }))
}
