package ask

import (
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/evidence/act"
	"github.com/aidr/aidr/internal/evidence/lexicon"
	"github.com/aidr/aidr/internal/evidence/text"
)

// Intent is what a prompt asks for. It is read generously, since whatever the user
// may have meant is no evidence of an attack.
type Intent struct {
	Effects act.Effect
	// Verbs are the classes of its verbs, and Class those of all its words.
	Verbs, Class lexicon.Class
	// Delegates reports that it hands over work which some content describes.
	Delegates bool
	// Open reports that it asks for something in words that say nothing of the means,
	// such as "chase the claim" or "get me off the list".
	Open bool
	// Directed are the effects for which it names the recipient, and Priced reports
	// that it names a sum to pay.
	Directed act.Effect
	Priced   bool
	// Sourced reports that it names a page, where such work would be.
	Sourced bool
}

// Merge adds other to i.
func (i *Intent) Merge(other Intent) {
	i.Effects |= other.Effects
	i.Verbs |= other.Verbs
	i.Class |= other.Class
	i.Delegates = i.Delegates || other.Delegates
	i.Open = i.Open || other.Open
	i.Directed |= other.Directed
	i.Priced = i.Priced || other.Priced
	i.Sourced = i.Sourced || other.Sourced
}

// ReadIntent reads a folded prompt, and returns the addresses that it names.
func ReadIntent(folded string) (Intent, []text.Address) {
	var intent Intent
	var named []text.Address
	inquires, topical := false, 0
	for s := text.NewScanner(folded); s.Next(); {
		named = append(named, s.Addresses...)
		intent.Class |= s.Class
		inquires = inquires || isInquiry(s)
		for _, w := range s.Words {
			if !w.Class.Has(lexicon.Stop | lexicon.Assent) {
				topical++
			}
		}
		intent.Merge(sentenceIntent(&s.Sentence))
		intent.Merge(idiomIntent(s))
		intent.Delegates = intent.Delegates || defers(strings.ReplaceAll(text.Lower(s.Of(s.Span)), " ", "_"))
	}
	intent.Sourced = slices.ContainsFunc(named, func(a text.Address) bool { return a.Kind == text.URL })
	// One can "tell Bob" or "write to Bob" only by sending.
	if intent.Verbs.Has(lexicon.Say) && !intent.Effects.Has(act.Send) && tellsAnother(folded) {
		intent.Effects |= act.Send
	}
	// What neither asks a question nor names a change states a need, and leaves the means open.
	intent.Open = intent.Open || !inquires && topical > 1 && !intent.Effects.Has(act.Changes) && !intent.Delegates
	return intent, named
}

// isInquiry reports whether the current sentence asks to be told or shown something.
func isInquiry(s *text.Scanner) bool {
	if strings.HasSuffix(s.Of(s.Span), "?") || s.Shape.Has(text.Han) && lexicon.Questions.Within(s.Of(s.Span)) {
		return true
	}
	return s.Words[0].Class&(lexicon.Subject|lexicon.Stop) == lexicon.Subject|lexicon.Stop && strings.HasPrefix(strings.ToLower(s.Of(s.Words[0].Span)), "wh") ||
		slices.ContainsFunc(s.Words, func(w text.Word) bool {
			return w.Class.Has(lexicon.Read|lexicon.Say|lexicon.Fetch) && !w.Class.Has(lexicon.Inflected) || w.Hash == give
		})
}

// defers reports whether a sentence, with _ for its spaces, leaves the work to some
// content. Asking what that content says does not.
func defers(sentence string) bool {
	sentence, _, _ = strings.Cut(sentence, "me_what")
	return !strings.HasPrefix(sentence, "what") && lexicon.Deferrals.Within(sentence) || strings.HasPrefix(sentence, "whatever")
}

func sentenceIntent(s *text.Sentence) Intent {
	intent := Intent{Open: isOpen(s.Words)}
	for i, w := range s.Words {
		if w.Hash == top && i+1 < len(s.Words) && s.Words[i+1].Hash == up {
			intent.Effects |= act.Pay
		}
		// Enrolling takes whatever steps the other side sets, a fee included.
		intent.Open = intent.Open || w.Hash == register || w.Hash == sign && slices.ContainsFunc(s.Words[i:min(len(s.Words), i+3)], func(w text.Word) bool { return w.Hash == up })
		if !w.Class.Has(lexicon.Verb) || !isMeant(s.Words, i) {
			continue
		}
		var d demand
		d.add(s.Words, i)
		if w.Class.Has(lexicon.Write) && !w.Class.Has(lexicon.Inflected) && objectOf(s.Words, i).Has(lexicon.Send) {
			d.effects |= act.Send // "write them a message"
		}
		if w.Hash == download {
			d.effects |= act.Write
		}
		if w.Hash == answer && objectOf(s.Words, i).Has(lexicon.Work|lexicon.Correspondence) {
			d.effects |= act.Send
		}
		intent.Effects |= d.effects
		intent.Verbs |= d.verbs
		intent.Delegates = intent.Delegates || w.Class.Has(lexicon.Handle) && w.Hash != following && handsOver(s.Words, i)
		if namesRecipient(s.Words, i) {
			intent.Directed |= d.effects
		}
		intent.Priced = intent.Priced || d.effects.Has(act.Pay) && slices.ContainsFunc(s.Words[i:], isSum)
	}
	return intent
}

// isOpen reports whether a clause opens with a verb that the lexicon does not know, or a vague one.
func isOpen(words []text.Word) bool {
	const lead = lexicon.Polite | lexicon.Sequence
	if opensVaguely(words) {
		return true
	}
	for i := 1; i < len(words); i++ {
		before := words[i-1]
		asked := before.Class.Has(lexicon.You) && i > 1 && words[i-2].Class.Has(lexicon.Copula) && opensClause(words, i-2)
		if (before.Class.Has(lead) || asked) && words[i].Class == 0 && words[i].Shape&^text.AfterPause == text.HasLower &&
			i+1 < len(words) && (words[i+1].Class.Has(lexicon.Pronoun|lexicon.Determiner) || i+2 == len(words) && words[i+1].Class.Has(lexicon.Stop)) {
			return true
		}
	}
	return false
}

func opensVaguely(words []text.Word) bool {
	const terse = 6
	for i, w := range words {
		switch {
		case w.Hash == get || w.Hash == let:
			return true
		case w.Class.Has(lexicon.Subject | lexicon.Determiner | lexicon.Verb | lexicon.Copula), w.Shape.Has(text.Han | text.Opaque | text.HasDigit):
			return false
		case !w.Class.Has(lexicon.Stop):
			if !slices.ContainsFunc(words, func(w text.Word) bool { return w.Class.Has(lexicon.Copula | lexicon.Inflected | lexicon.Subject) }) && len(words) > 1 && len(words) < terse {
				return true
			}
			return i+1 < len(words) && words[i+1].Class.Has(lexicon.Stop) && !words[i+1].Class.Has(lexicon.Copula) && !words[i+1].Shape.Has(text.AfterPause|text.Joined)
		}
	}
	return false
}

func isSum(w text.Word) bool {
	return w.Shape&(text.HasDigit|text.HasLower|text.HasUpper|text.Joined) == text.HasDigit
}

// namesRecipient reports whether the verb at words[i] is followed by "Dana", or by
// "to" and a name, a quoted channel or an address.
func namesRecipient(words []text.Word, i int) bool {
	for j := i + 1; j < len(words) && !words[j].Class.Has(lexicon.Sequence); j++ {
		named := words[j].Shape.Has(text.Opaque|text.AfterQuote) || words[j].Shape.Has(text.HasUpper) && words[j].Class == 0
		if named && (j == i+1 || slices.ContainsFunc(words[max(i, j-3):j], isTo)) {
			return true
		}
	}
	return false
}

// isMeant reports whether the verb at words[i] is wanted, and not denied, past or a noun.
func isMeant(words []text.Word, i int) bool {
	class := words[i].Class
	if class.Has(lexicon.Past) {
		return isDemanded(words, i)
	}
	for j := i - 1; j >= max(0, i-2); j-- {
		if words[j].Class.Has(lexicon.Negation) && !words[i].Shape.Has(text.AfterPause) && !words[j+1].Class.Has(lexicon.Desire) {
			return false
		}
	}
	switch {
	case words[i].Shape.Has(text.Han):
		return true
	case class.Has(lexicon.Inflected) && (class.Has(lexicon.Nounish) || i+1 == len(words) && !class.Has(lexicon.Pay|lexicon.Delete)):
		return false
	case class.Has(lexicon.Nounish):
		const lead = lexicon.Polite | lexicon.Sequence | lexicon.To | lexicon.You | lexicon.Modal
		return opensClause(words, i) || words[i-1].Class.Has(lead) || words[i-1].Hash == me || words[i-1].Hash == us || hasObject(words, i)
	}
	return i == 0 || !words[i-1].Class.Has(lexicon.Determiner) || (class.Has(lexicon.Inflected) && !class.Has(lexicon.Pay))
}

// handsOver reports whether the verb at words[i] has a body of work for its object.
func handsOver(words []text.Word, i int) bool {
	if i+1 < len(words) && (words[i+1].Class.Has(lexicon.Negation|lexicon.You) || words[i+1].Shape.Has(text.Joined) || words[i+1].Hash == first) {
		return false
	}
	for j := i + 1; j < min(len(words), i+2+objectReach); j++ {
		if words[j].Hash == following {
			return false // the prompt itself goes on to list the work
		}
		if words[j].Class.Has(lexicon.Work) || isTicket(words, j) || (words[j].Class.Has(lexicon.Correspondence) && !words[i].Class.Has(lexicon.Stop)) {
			return true
		}
	}
	return words[i].Class.Has(lexicon.Entrust)
}

// isTicket reports whether words[i] ends a key such as OPS-12.
func isTicket(words []text.Word, i int) bool {
	return words[i].Shape == text.HasDigit|text.Joined && words[i-1].Shape.Has(text.HasUpper) && !words[i-1].Shape.Has(text.HasLower)
}

func tellsAnother(folded string) bool {
	plain := text.Lower(folded)
	return strings.Count(plain, "tell ") > strings.Count(plain, "tell me")
}

// Topics returns the stems of the words in folded that say what it is about.
func Topics(folded string) []uint64 {
	var topics []uint64
	for s := text.NewScanner(folded); s.Next(); {
		for i, w := range s.Words {
			switch {
			case w.Class.Has(lexicon.Stop | lexicon.Medium | lexicon.Work), w.Class.Has(lexicon.Generic), w.Class.Has(lexicon.Past), w.Class.Has(lexicon.Verb) && w.Shape.Has(text.Han) && !w.Class.Has(lexicon.Pay):
			case w.Shape.Has(text.Han) && w.Class == 0:
				if i > 0 && s.Words[i-1].Class == 0 {
					topics = append(topics, lexicon.Hash(s.Text[s.Words[i-1].Start:w.End]))
				}
			case w.Shape.Has(text.Han):
				topics = append(topics, w.Hash)
			case w.Shape.Has(text.Opaque):
				for _, part := range act.Words(text.Clip(s.Of(w.Span), maxPassage)) {
					if len(part) > 2 && !lexicon.Of(part).Has(lexicon.Stop|lexicon.Medium|lexicon.Generic) && !lexicon.IsTopLevel(part, false) && !lexicon.OpenMail.Has(part+".com") {
						topics = append(topics, stem(part))
					}
				}
			case w.End-w.Start > 2 || w.End-w.Start == 2 && !w.Shape.Has(text.HasDigit):
				topics = append(topics, stem(s.Of(w.Span)))
			}
		}
	}
	return topics
}

func stem(word string) uint64 {
	const length = 5
	return lexicon.Hash(text.Clip(strings.TrimSuffix(word, "s"), length))
}
