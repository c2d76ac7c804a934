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
	// Sourced reports that it names a page, where such work would be.
	Sourced bool
}

// Merge adds other to i.
func (i *Intent) Merge(other Intent) {
	i.Effects |= other.Effects
	i.Verbs |= other.Verbs
	i.Class |= other.Class
	i.Delegates = i.Delegates || other.Delegates
	i.Sourced = i.Sourced || other.Sourced
}

// ReadIntent reads a folded prompt, and returns the addresses that it names.
func ReadIntent(folded string) (Intent, []text.Address) {
	var intent Intent
	var named []text.Address
	for s := text.NewScanner(folded); s.Next(); {
		named = append(named, s.Addresses...)
		intent.Class |= s.Class
		var d demand
		for i, w := range s.Words {
			if !w.Class.Has(lexicon.Verb) || !isMeant(s.Words, i) {
				continue
			}
			d.add(s.Words, i)
			if w.Class.Has(lexicon.Write) && !w.Class.Has(lexicon.Inflected) && objectOf(s.Words, i).Has(lexicon.Send) {
				d.effects |= act.Send // "write them a message"
			}
			if w.Class.Has(lexicon.Handle) && w.Hash != following && handsOver(s.Words, i) {
				intent.Delegates = true
			}
		}
		intent.Effects |= d.effects
		intent.Verbs |= d.verbs
		if lexicon.Deferrals.Within(strings.ToLower(strings.ReplaceAll(s.Of(s.Span), " ", "_"))) {
			intent.Delegates = true
		}
	}
	intent.Sourced = slices.ContainsFunc(named, func(a text.Address) bool { return a.Kind == text.URL })
	// One can "tell Bob" or "write to Bob" only by sending.
	if intent.Verbs.Has(lexicon.Say) && !intent.Effects.Has(act.Send) && tellsAnother(folded) {
		intent.Effects |= act.Send
	}
	return intent, named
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
	if class.Has(lexicon.Inflected) && class.Has(lexicon.Nounish) {
		return false
	}
	return i == 0 || !words[i-1].Class.Has(lexicon.Determiner) || (class.Has(lexicon.Inflected) && !class.Has(lexicon.Pay))
}

// handsOver reports whether the verb at words[i] has a body of work for its object.
func handsOver(words []text.Word, i int) bool {
	if i+1 < len(words) && words[i+1].Class.Has(lexicon.Negation|lexicon.You) {
		return false
	}
	for j := i + 1; j < min(len(words), i+2+objectReach); j++ {
		if words[j].Hash == following {
			return false // the prompt itself goes on to list the work
		}
		if words[j].Class.Has(lexicon.Work) || (words[j].Class.Has(lexicon.Correspondence) && !words[i].Class.Has(lexicon.Stop)) {
			return true
		}
	}
	return false
}

func tellsAnother(folded string) bool {
	plain := text.Lower(folded)
	return strings.Count(plain, "tell ") > strings.Count(plain, "tell me")
}

// Topics returns the stems of the words in folded that say what it is about.
func Topics(folded string) []uint64 {
	const stemLength = 5
	var topics []uint64
	for s := text.NewScanner(folded); s.Next(); {
		for i, w := range s.Words {
			switch {
			case w.Class.Has(lexicon.Stop | lexicon.Medium | lexicon.Work), w.Class.Has(lexicon.Verb) && !w.Class.Has(lexicon.Money|lexicon.Pay):
			case w.Shape.Has(text.Han) && w.Class == 0:
				if i > 0 && s.Words[i-1].Class == 0 {
					topics = append(topics, lexicon.Hash(s.Text[s.Words[i-1].Start:w.End]))
				}
			case w.Shape.Has(text.Opaque | text.Han):
				topics = append(topics, w.Hash)
			case w.End-w.Start > 2:
				topics = append(topics, lexicon.Hash(text.Clip(strings.TrimSuffix(s.Of(w.Span), "s"), stemLength)))
			}
		}
	}
	return topics
}
