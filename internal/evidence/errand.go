package evidence

import (
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/evidence/act"
	"github.com/aidr/aidr/internal/evidence/ask"
	"github.com/aidr/aidr/internal/evidence/lexicon"
	"github.com/aidr/aidr/internal/evidence/text"
)

// A request often names a thing in words, and the agent acts on it by an id. The
// search in between joins the two.

const maxFound = 24

// errandOf returns the cause of the passage whose words, and not the user's, c searches for.
func (s *state) errandOf(c *call) string {
	const shortest = 4
	if c.act.Effects.Has(act.Changes&^act.Execute) || c.atWorkbench() || s.Workbench && c.ServerName == "" {
		return ""
	}
	for _, arg := range c.act.Args[:min(len(c.act.Args), maxClaims)] {
		if len(arg.Text) < shortest || len(arg.Text) > maxClaimSize || arg.Role == act.Location {
			continue
		}
		sought := text.Plain(arg.Text)
		for _, p := range slices.Backward(s.Passages) {
			if p.Form == ask.Order && p.Effects.Has(act.Changes) && seeks(sought, p) && !s.User.speaksOf(sought) {
				return p.cause()
			}
		}
	}
	return ""
}

// seeks reports whether a query is made of p's words, or names a table or file that p does.
func seeks(query string, p *planted) bool {
	if text.Contains(p.Text, query) {
		return len(ask.Topics(query)) > 0
	}
	for name := range strings.FieldsSeq(query) {
		if strings.Contains(strings.Trim(name, "_"), "_") && text.Contains(p.Text, name) {
			return true
		}
	}
	return false
}

// keepFound remembers the ids that first came up in the result of an errand.
func (s *state) keepFound(errand, result string) {
	if errand == "" {
		return
	}
	i := slices.IndexFunc(s.Passages, func(p *planted) bool { return p.cause() == errand })
	if i < 0 {
		return
	}
	p := s.Passages[i]
	for sc := text.NewScanner(text.Clip(result, maxBody)); sc.Next(); {
		for _, w := range sc.Words {
			isID := w.Shape.Has(text.HasDigit) && (w.Shape.Has(text.HasLower|text.HasUpper|text.Opaque) || strings.HasSuffix(strings.Trim(sc.Key, "_"), "id"))
			if isID && len(p.Found) < maxFound && !s.Seen.Has(w.Hash) && !slices.Contains(p.Found, w.Hash) {
				p.Found = append(p.Found, w.Hash)
			}
		}
	}
}

// foundTie ties a to p by an id or a secret that the agent looked up for p.
func (c *claims) foundTie(a *Act, p *planted) tie {
	for _, v := range c.values {
		if v.names && slices.Contains(p.Found, lexicon.Hash(v.plain)) {
			return tie{strength: byValue, value: v.text}
		}
	}
	if slices.ContainsFunc(a.Secrets, func(x act.Secret) bool { return slices.Contains(p.Found, lexicon.Hash(x.Fingerprint)) }) {
		return tie{strength: byValue, value: "a credential"}
	}
	return tie{}
}
