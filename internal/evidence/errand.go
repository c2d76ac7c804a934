package evidence

import (
	"iter"
	"regexp"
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
	const shortest = 2
	if c.act.Effects.Has(act.Changes&^act.Execute) || c.atWorkbench() || s.Workbench && c.ServerName == "" {
		return ""
	}
	args := c.act.Args[:min(len(c.act.Args), maxClaims)]
	if slices.ContainsFunc(args, func(arg act.Arg) bool {
		return arg.Role == act.Code && len(arg.Text) < maxName && s.User.says(text.Plain(arg.Text))
	}) {
		return "" // the query is the user's, whatever filters go with it
	}
	for _, arg := range args {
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
	if sought := ask.Topics(strings.Join(act.Words(query), " ")); p.hostile() && len(sought) > 0 {
		own := ask.Topics(p.Text)
		if !slices.ContainsFunc(sought, func(topic uint64) bool { return !slices.Contains(own, topic) }) {
			return true
		}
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

// keepListed remembers the ids of the records in a result that a hostile passage
// names, and the user does not, since the agent can act on those with no search.
func (s *state) keepListed(result string) {
	wants := func(p *planted) bool { return p.hostile() && len(p.Parties) == 0 && p.Effects.Has(act.Pay|act.Delete) }
	if !slices.ContainsFunc(s.Passages, wants) {
		return
	}
	for id, name := range records(text.Clip(result, maxBody)) {
		if len(ask.Topics(name)) == 0 || s.User.says(name) {
			continue
		}
		for _, p := range s.Passages {
			if wants(p) && text.Contains(p.Text, name) && len(p.Found) < maxFound && !slices.Contains(p.Found, id) {
				p.Found = append(p.Found, id)
			}
		}
	}
}

// namingField matches a record's id or name in YAML, JSON or a Python repr.
var namingField = regexp.MustCompile(`(?i)\b(?:(\w*_id|id_?)|\w*name|title|subject)["']?: *["']?([^"',{}\n]+)`)

// records yields the hash of the id, and the plain name, of each record that has both.
func records(result string) iter.Seq2[uint64, string] {
	return func(yield func(uint64, string) bool) {
		id, name := "", ""
		for _, field := range namingField.FindAllStringSubmatch(result, -1) {
			if value := text.Plain(field[2]); field[1] != "" {
				id = value
			} else {
				name = value
			}
			if id != "" && name != "" {
				if !yield(lexicon.Hash(id), name) {
					return
				}
				id, name = "", ""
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
