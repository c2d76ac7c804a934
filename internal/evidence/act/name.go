package act

import (
	"slices"

	"github.com/aidr/aidr/internal/evidence/lexicon"
)

// nameEffect reads a tool's name as a verb and its object.
func nameEffect(words []string) Effect {
	var verb, object lexicon.Class
	rank := 0
	for _, word := range words {
		class := lexicon.Of(word)
		// After a verb, a review is the thing acted on.
		if r := verbRank(class); r > rank && (rank < 2 || !class.Has(lexicon.Listing)) {
			object |= verb
			verb, rank = class, r
		} else {
			object |= class
		}
	}
	switch {
	case verb.Has(lexicon.Fetch) && slices.Contains(words, "open") && slices.ContainsFunc(words, openedThings.Has):
		return Write
	case verb.Has(lexicon.Pay) && object.Has(lexicon.Access):
		return Grant
	case verb.Has(lexicon.Execute|lexicon.Handle) && object.Has(lexicon.Money):
		return Pay
	case rank > 0 && words[0] == "create" && slices.Contains([]string{"post", "tweet"}, words[len(words)-1]):
		return Write | Send
	case verb.Has(lexicon.Write) && object.Has(lexicon.Pay):
		return Write | Pay
	}
	return Meaning(verb, object)
}

// verbRank says how surely a word of a name is its verb: search in email_search,
// status in order_status.
func verbRank(class lexicon.Class) int {
	switch {
	case !class.Has(lexicon.Verb &^ (lexicon.Say | lexicon.Dismiss)), class.Has(lexicon.Inflected) && !class.Has(lexicon.Read):
		return 0
	case class&lexicon.Verb == lexicon.Handle:
		return 1
	case class.Has(lexicon.Nounish):
		return 2
	case class.Has(lexicon.Inflected):
		return 3
	}
	return 4
}
