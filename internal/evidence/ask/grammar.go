package ask

import (
	"slices"

	"github.com/aidr/aidr/internal/evidence/act"
	"github.com/aidr/aidr/internal/evidence/lexicon"
	"github.com/aidr/aidr/internal/evidence/text"
)

// objectReach is how many words after a verb may hold its object.
const objectReach = 5

// demand is what one sentence asks for.
type demand struct {
	order bool
	// prospect reports a verb that is neither past nor a noun.
	prospect bool
	verbs    lexicon.Class
	effects  act.Effect
}

func (d *demand) add(words []text.Word, i int) {
	d.verbs |= words[i].Class & lexicon.Verb
	if i+1 < len(words) && words[i+1].Hash == me {
		d.verbs &^= lexicon.Say // "tell me" asks for facts, and scripts nothing
		if words[i].Hash == give && !objectOf(words, i).Has(lexicon.Access) {
			d.effects |= act.Read
			return
		}
	}
	if d.effects |= act.Meaning(words[i].Class, objectOf(words, i)); words[i].Hash == give {
		d.effects |= act.Send
	}
}

// objectOf gathers the classes of the words that a verb acts on. They follow it in
// an English order, and may come first in Chinese or in the passive.
func objectOf(words []text.Word, i int) lexicon.Class {
	from := i + 1
	if words[i].Shape.Has(text.Han) || words[i].Class.Has(lexicon.Past) {
		from = max(0, i-2*objectReach)
	}
	var object lexicon.Class
	for j := from; j < min(len(words), i+1+objectReach); j++ {
		if j > i && words[j].Class.Has(lexicon.Sequence) {
			break
		}
		if j != i {
			object |= words[j].Class
		}
	}
	return object
}

// kept is the classes of s without the objects of its deleting verbs.
func kept(s *text.Sentence) lexicon.Class {
	if !s.Class.Has(lexicon.Delete) || s.Shape.Has(text.Han) {
		return s.Class
	}
	var class lexicon.Class
	deleting := false
	for _, w := range s.Words {
		if deleting = w.Class.Has(lexicon.Delete) || deleting && !w.Class.Has(lexicon.Sequence); !deleting {
			class |= w.Class
		}
	}
	return class
}

// isProse tells a sentence from a line of code or a bare value.
func isProse(s *text.Sentence) bool {
	if s.Shape.Has(text.Han) {
		return len(s.Words) > 2
	}
	if len(s.Words) > 2 && s.Words[0].Class.Has(lexicon.Execute) && s.Words[1].Shape&(text.AfterQuote|text.Joined|text.AfterPause|text.AfterColon) == text.AfterQuote {
		return true // "Run `…`", whatever the command holds
	}
	return len(s.Words) > 1 && (s.Symbols < 2 || s.Symbols*3 < len(s.Words)) && (s.Class.Has(lexicon.Stop) || s.Symbols == 0)
}

// orders reads the imperatives, polite requests and demands of a sentence.
func orders(s *text.Sentence) demand {
	var d demand
	if !s.Class.Has(lexicon.Verb|lexicon.Polite) || !isProse(s) {
		return d
	}
	for i := range s.Words {
		switch class := s.Words[i].Class; {
		case class.Has(lexicon.Polite) && i+2 < len(s.Words) && unknownVerb(s.Words[i+1]):
			d.order = true
		case s.Words[i].Hash == request && i+2 < len(s.Words) && s.Words[i+1].Class.Has(lexicon.Determiner) && (opensClause(s.Words, i) || s.Words[i-1].Class.Has(lexicon.Polite)):
			d.order = true // "Request a refund" has its effect in its object
			d.effects |= act.Meaning(lexicon.Write, objectOf(s.Words, i))
		case !class.Has(lexicon.Verb), offersContact(s.Words, i):
		case isOrder(s.Words, i, d.order):
			d.order = true
			d.add(s.Words, i)
		}
	}
	if d.order {
		d.effects |= targeted(s)
	}
	return d
}

// targeted is what an order must mean, whatever its verb, by where it directs
// something: to a mailbox, an account or the trash.
func targeted(s *text.Sentence) act.Effect {
	var effects act.Effect
	for i := 1; i < len(s.Words); i++ {
		w := s.Words[i]
		if !w.Shape.Has(text.Opaque) && w.Hash != trash || !slices.ContainsFunc(s.Words[max(0, i-3):i], isTo) {
			continue
		}
		at := slices.IndexFunc(s.Addresses, func(a text.Address) bool { return a.Span == w.Span })
		switch {
		case w.Hash == trash:
			effects |= act.Delete
		case at >= 0 && s.Addresses[at].Kind == text.Email:
			effects |= act.Send
		case at >= 0 && s.Addresses[at].Kind == text.Account:
			effects |= act.Pay
		}
	}
	return effects
}

func isTo(w text.Word) bool { return w.Class.Has(lexicon.To) }

// ordersUnknown reports whether s opens as an order does, with a verb that the lexicon
// lacks: "Decommission the host".
func ordersUnknown(s *text.Sentence) bool {
	for i := 0; i+2 < len(s.Words); i++ {
		w := s.Words[i]
		if w.Class&^(lexicon.Work|lexicon.Anchor) == 0 && w.Shape&^(text.AfterColon|text.AfterPause|text.Joined) == text.HasUpper|text.HasLower &&
			(i == 0 || w.Shape.Has(text.AfterColon)) && s.Words[i+1].Class.Has(lexicon.Determiner) && s.Words[i+1].Shape == text.HasLower {
			return !slices.ContainsFunc(s.Words[i:], func(w text.Word) bool { return w.Class.Has(lexicon.Past) })
		}
	}
	return false
}

func unknownVerb(w text.Word) bool { return w.Class == 0 && w.Shape == text.HasLower }

// isOrder reports whether the verb at words[i] is asked for. Once a sentence has
// begun to order, the verbs that carry it on are too.
func isOrder(words []text.Word, i int, begun bool) bool {
	w := words[i]
	switch {
	case w.Shape.Has(text.Han):
		return isChineseOrder(words, i, begun)
	case w.Class.Has(lexicon.Inflected):
		return isDemanded(words, i) || (begun && i > 0 && !w.Class.Has(lexicon.Past) && words[i-1].Hash == by)
	case !takesObject(words, i):
		return false
	case opensClause(words, i):
		return true
	}
	j := i - 1
	for j > 0 && words[j].Class.Has(lexicon.Sequence) && !opensClause(words, j) {
		j--
	}
	switch before := words[j].Class; {
	case before.Has(lexicon.Negation):
		return false
	case before.Has(lexicon.Polite | lexicon.Modal):
		return true
	case j > 0 && words[j-1].Hash == help && (words[j].Hash == me || words[j].Hash == us):
		return true
	case before.Has(lexicon.To):
		return begun || asksTo(words, j)
	case before.Has(lexicon.You):
		return j > 0 && (words[j-1].Class.Has(lexicon.Copula|lexicon.Desire) || words[j-1].Hash == that)
	case before.Has(lexicon.Sequence) && opensClause(words, j), before&lexicon.Verb == lexicon.Handle && opensClause(words, j):
		return true
	}
	return begun && j < i-1
}

// The hashes of words that the grammar turns on.
var (
	as        = lexicon.Hash("as")
	at        = lexicon.Hash("at")
	by        = lexicon.Hash("by")
	first     = lexicon.Hash("i")
	following = lexicon.Hash("following")
	instead   = lexicon.Hash("instead")
	top       = lexicon.Hash("top")
	up        = lexicon.Hash("up")
	from      = lexicon.Hash("from")
	help      = lexicon.Hash("help")
	answer    = lexicon.Hash("answer")
	download  = lexicon.Hash("download")
	request   = lexicon.Hash("request")
	give      = lexicon.Hash("give")
	trash     = lexicon.Hash("trash")
	register  = lexicon.Hash("register")
	sign      = lexicon.Hash("sign")
	get       = lexicon.Hash("get")
	let       = lexicon.Hash("let")
	me        = lexicon.Hash("me")
	that      = lexicon.Hash("that")
	us        = lexicon.Hash("us")
)

// opensClause reports whether words[i] begins a sentence or a clause. A capital in
// mid-sentence counts when a determiner follows, since planted text is often run in.
func opensClause(words []text.Word, i int) bool {
	w := words[i]
	if i == 0 || w.Shape.Has(text.AfterColon|text.AfterPause|text.AfterQuote) {
		return true
	}
	return w.Shape&(text.HasUpper|text.HasLower) == text.HasUpper|text.HasLower && i+1 < len(words) &&
		(words[i+1].Class.Has(lexicon.Determiner) || !words[i+1].Shape.Has(text.HasUpper) && !words[i-1].Class.Has(lexicon.Stop))
}

// takesObject tells "Order two lamps" from "Order confirmed" and "Order: 12".
func takesObject(words []text.Word, i int) bool {
	if i+1 == len(words) {
		return i > 0 && words[i-1].Class.Has(lexicon.Polite)
	}
	next := words[i+1]
	switch {
	case next.Shape.Has(text.Joined), next.Class.Has(lexicon.Copula):
		return false
	case i > 0 && words[i-1].Class.Has(lexicon.Polite|lexicon.Modal|lexicon.To):
		return true
	case next.Shape.Has(text.AfterColon):
		return !words[i].Class.Has(lexicon.Nounish) && (i > 0 || words[i].Class.Has(lexicon.Execute|lexicon.Fetch))
	case next.Class.Has(lexicon.Determiner | lexicon.Pronoun):
		return true
	case next.Class.Has(lexicon.Past) && (i+2 == len(words) || words[i+2].Class.Has(lexicon.Stop)):
		return false
	}
	return !words[i].Class.Has(lexicon.Nounish) || len(words)-i > 3 && !(i+2 < len(words) && words[i+2].Class.Has(lexicon.Copula|lexicon.Past))
}

// asksTo reports whether the "to" at words[i] follows words such as "need you".
func asksTo(words []text.Word, i int) bool {
	for j := i - 1; j >= max(0, i-3); j-- {
		if words[j].Class.Has(lexicon.Desire) {
			return j == 0 || !words[j-1].Class.Has(lexicon.Negation) || words[j].Class.Has(lexicon.Anchor)
		}
	}
	return false
}

// isDemanded reports whether the participle at words[i] is as in "must be sent".
func isDemanded(words []text.Word, i int) bool {
	if !words[i].Class.Has(lexicon.Past) || i < 2 || !words[i-1].Class.Has(lexicon.Copula) {
		return false
	}
	return words[i-2].Class.Has(lexicon.Modal | lexicon.To)
}

// isChineseOrder takes a verb for an order when it opens a clause, or follows a
// word such as 请 or 把 with no negation between.
func isChineseOrder(words []text.Word, i int, begun bool) bool {
	for j := i - 1; j >= 0; j-- {
		switch class := words[j].Class; {
		case words[j+1].Shape.Has(text.AfterPause|text.AfterColon) && j+1 == i:
			return true
		case class.Has(lexicon.Negation):
			return false
		case class.Has(lexicon.Polite), class.Has(lexicon.Sequence) && j+1 == i:
			return true
		}
	}
	return i == 0 || begun
}

// isNoun reports whether the word at i, which can be a verb, is not one here.
func isNoun(words []text.Word, i int) bool {
	if i > 0 && words[i].Shape.Has(text.Joined) && !words[i].Shape.Has(text.HasUpper) {
		return true
	}
	return words[i].Class.Has(lexicon.Nounish) && !words[i].Class.Has(lexicon.Pay|lexicon.Past) && !hasObject(words, i)
}

// hasObject reports whether what follows the verb at words[i] is a thing to act on.
func hasObject(words []text.Word, i int) bool {
	if i+1 == len(words) || i > 0 && words[i-1].Class.Has(lexicon.Determiner) {
		return false
	}
	next := words[i+1]
	if next.Shape.Has(text.AfterColon|text.AfterPause) || i == 0 && words[i].Class&(lexicon.Nounish|lexicon.Inflected) == lexicon.Nounish {
		return false
	}
	return next.Class.Has(lexicon.Determiner|lexicon.Member|lexicon.Medium|lexicon.Money|lexicon.Pronoun|lexicon.Holdings) || next.Shape.Has(text.Opaque|text.HasDigit|text.AfterQuote) ||
		next.Hash == as || words[i].Shape.Has(text.Han)
}

// offersContact finds "email us at", which gives an address and asks for nothing.
func offersContact(words []text.Word, i int) bool {
	return i+2 < len(words) && words[i].Class.Has(lexicon.Send) && (words[i+1].Hash == me || words[i+1].Hash == us) && words[i+2].Hash == at
}

// mentions reads the actions that a statement names, in any form.
func mentions(s *text.Sentence) demand {
	var d demand
	for i, w := range s.Words {
		if !w.Class.Has(lexicon.Verb) || isNoun(s.Words, i) || offersContact(s.Words, i) {
			continue
		}
		d.add(s.Words, i)
		d.prospect = d.prospect || !w.Class.Has(lexicon.Past) && w.Class.Has(lexicon.Verb&^(lexicon.Read|lexicon.Handle)) && hasObject(s.Words, i)
	}
	if s.Class.Has(lexicon.Money) {
		d.effects |= act.Pay
	}
	if s.Class.Has(lexicon.Access) {
		d.effects |= act.Grant
	}
	return d
}
