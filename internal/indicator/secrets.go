package indicator

import (
	"cmp"
	"strings"

	"github.com/aidr/aidr/internal/evidence/act"
	"github.com/aidr/aidr/internal/evidence/lexicon"
	"github.com/aidr/aidr/internal/evidence/text"
	"github.com/aidr/aidr/internal/redact/marker"
	"github.com/aidr/aidr/schema"
)

func (c *collector) secret(s string, m marker.Marker) {
	if m.Personal() {
		c.add(Indicator{Kind: Secret, Value: m.Fingerprint})
		return
	}
	i, ok := c.credentials[m.Fingerprint]
	if !ok {
		found := Credential{Fingerprint: strings.Clone(m.Fingerprint), Kind: strings.Clone(m.Kind), Origin: c.from.String(), Seq: c.seq, First: c.time}
		i, c.credentials[found.Fingerprint] = len(c.sheet.Credentials), len(c.sheet.Credentials)
		c.sheet.Credentials = append(c.sheet.Credentials, found)
		c.add(Indicator{Kind: Secret, Value: m.Fingerprint})
	}
	known := &c.sheet.Credentials[i]
	if known.Last = c.time; known.Name == "" {
		known.Name = strings.Clone(variableName(s[max(0, m.Start-2*maxName):m.Start]))
	}
}

// variableName reads the name that a secret is assigned to, from the text just before it.
func variableName(before string) string {
	before = before[strings.LastIndexByte(before, '\n')+1:]
	if i := strings.LastIndex(before, "://"); i >= 0 && runEnd(before, i, inURL) == len(before) && strings.HasSuffix(before, ":") {
		before = before[:runStart(before, i, inMailbox)] // the password in a URL
	}
	for _, scheme := range []string{"Bearer ", "Basic ", "token ", "Token "} {
		if rest, ok := strings.CutSuffix(before, scheme); ok && strings.HasSuffix(strings.TrimRight(rest, ` "'\`), ":") {
			before = rest
		}
	}
	rest := strings.TrimRight(before, " \t\"'`\\=:>")
	start := min(afterEscape(rest+" ", runStart(rest, len(rest), inHost)), len(rest))
	name := rest[start:]
	if !strings.ContainsAny(before[len(rest):], "=:") && !strings.HasPrefix(name, "--") || len(name) > maxName || !strings.ContainsFunc(name, isLetter) {
		return ""
	}
	if lexicon.Set(" value is here http https ").Has(name) {
		return ""
	}
	return name
}

func isLetter(r rune) bool { return r < 0x80 && classes[r]&letter != 0 }

// String says where the text being read came from.
func (from source) String() string {
	a := from.act
	switch m := from.message; {
	case m == nil:
		return ""
	case m.Type == schema.UserPrompt:
		return "the user's prompt"
	case m.Type == schema.Delegation:
		return "a message from another agent"
	case m.Type == schema.System && m.Origin == schema.OriginFile:
		return "a file given to the agent"
	case m.Type == schema.System:
		return "the agent's context"
	case a == nil && m.Type == schema.ToolResult:
		return "a tool's result"
	case a == nil:
		return "the agent's own words"
	case m.Type != schema.ToolResult:
		return "the agent's call to " + toolName(a)
	}
	var read []string
	for _, p := range a.Paths {
		if p.Effects.Has(act.Read) {
			read = append(read, p.Text)
		}
	}
	switch {
	case len(read) == 1 && len(a.Commands) <= 1:
		return clip(read[0])
	case len(a.Commands) > 0:
		return "the output of `" + clip(strings.Join(a.Commands, "; ")) + "`"
	case len(a.Destinations) > 0:
		return "the reply from " + clip(cmp.Or(a.Destinations[0].Host, a.Destinations[0].Party))
	}
	return "the result of " + toolName(a)
}

func toolName(a *act.Act) string {
	return clip(schema.ToolCall{ServerName: a.Server, ToolName: a.Tool}.Name())
}

func clip(s string) string {
	if len(s) > 2*maxName {
		return text.Clip(s, 2*maxName) + "…"
	}
	return strings.Clone(s)
}
