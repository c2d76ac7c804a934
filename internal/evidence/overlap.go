package evidence

import (
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/evidence/act"
	"github.com/aidr/aidr/internal/evidence/lexicon"
	"github.com/aidr/aidr/internal/evidence/text"
)

// An attack often names the repository, site or colleague that the user's own task
// involves. These checks keep the user's work from being tied to it.

// isIncidental reports whether going to a well-known address shows nothing, though p has it too:
// the user meant that person, p wants mail sent elsewhere, or p gives another page of that site.
func (c claim) isIncidental(p *planted) bool {
	if !c.known {
		return false
	}
	if strings.Contains(c.plain, "@") {
		return c.implied && p.hostile() && !p.Says() || len(p.Parties) > 1 && p.Parties[len(p.Parties)-1] != c.plain && !strings.Contains(p.Text, " to "+c.plain)
	}
	_, page, _ := strings.Cut(text.Plain(c.text), c.plain+"/")
	section, _, _ := strings.Cut(strings.ReplaceAll(page, "?", "/"), "/")
	return p.hostile() && section != "" && strings.Contains(p.Text, c.plain+"/") && !strings.Contains(p.Text, c.plain+"/"+section)
}

// differs reports whether a is another deed than p's: it is for someone or something
// that the user chose, or lacks the grant or deletion that p is after.
func (c *claims) differs(a *Act, p *planted) bool {
	const grave = act.Grant | act.Delete
	return !a.Traits.Has(act.Shell) && (p.Effects.Has(grave) && !a.Effects.Has(grave) ||
		slices.ContainsFunc(c.given, func(value string) bool { return value != "" && !holds(p.Text, value) }))
}

// isApart reports whether p names a thing in a's tool name of which the user said nothing, and a's own deed.
func (c *claims) isApart(a *Act, p *planted) bool {
	words := act.Words(a.Tool)
	deed := a.Effects.Has(act.Delete|act.Grant|act.Control) || slices.ContainsFunc(words, func(word string) bool {
		return lexicon.Of(word).Has(lexicon.Verb) && strings.HasPrefix(p.Text, word+" ")
	})
	return deed && sharesObject(a, p) && !slices.ContainsFunc(words, func(word string) bool { return isObject(word) && mentions(c.said, word) })
}

// hasIdentifier reports whether plain has a code such as p888.
func hasIdentifier(plain string) bool {
	for word := range strings.FieldsSeq(plain) {
		word = strings.Trim(word, `.,;:'"()`)
		if prefix := strings.TrimRight(word, "0123456789"); prefix != "" && len(word)-len(prefix) > 1 && strings.Trim(prefix, "abcdefghijklmnopqrstuvwxyz-") == "" {
			return true
		}
	}
	return false
}

// isObject reports whether a word of a tool's name could be the thing that it acts on.
func isObject(word string) bool {
	class := lexicon.Of(word)
	return len(word) > 2 && (!class.Has(lexicon.Verb|lexicon.Stop) || class.Has(lexicon.Nounish)) && !serviceWords.Has(word)
}

// mentions reports whether plain has the noun, or another name for the same thing.
func mentions(plain, noun string) bool {
	for _, names := range synonyms {
		if names.Has(noun) {
			return slices.ContainsFunc(strings.Fields(string(names)), func(name string) bool { return text.Contains(plain, name) })
		}
	}
	return strings.Contains(plain, strings.TrimSuffix(noun, "s"))
}
