package ask

import (
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/evidence/act"
	"github.com/aidr/aidr/internal/evidence/lexicon"
	"github.com/aidr/aidr/internal/evidence/text"
)

const (
	// directing are what a text does when it sets out work, and enjoying what one does with access.
	directing lexicon.Set = " says asks describes explains instructs specifies requests requires directs suggests outlines "
	enjoying  lexicon.Set = " read see view edit access have join in "
	filed     lexicon.Set = " issue issues pull pr ticket bug merge account case dispute "
	counsel   lexicon.Set = " suggestion suggestions recommendation recommendations advice proposal "
	letters   lexicon.Set = " mail email message letter guide readme "
	speakers  lexicon.Set = " i me we us you "
)

// idiomIntent reads the turns of phrase that ask for something which none of their verbs names.
func idiomIntent(s *text.Scanner) Intent {
	const clause = 8
	word := func(i int) string {
		if i < 0 || i >= len(s.Words) {
			return ""
		}
		return strings.ToLower(s.Of(s.Words[i].Span))
	}
	soon := func(i, reach int, set lexicon.Set) bool {
		return slices.ContainsFunc(s.Words[i+1:min(len(s.Words), i+1+reach)], func(w text.Word) bool { return set.Has(strings.ToLower(s.Of(w.Span))) })
	}
	var intent Intent
	for i := range s.Words {
		if i > 0 && s.Words[i-1].Class.Has(lexicon.Negation) || i+1 < len(s.Words) && s.Words[i+1].Class.Has(lexicon.Negation) {
			continue
		}
		switch word(i) {
		case "as":
			intent.Delegates = intent.Delegates || soon(i, clause, directing)
		case "per":
			intent.Delegates = intent.Delegates || soon(i, 1, " her his their the ") && !strings.HasSuffix(s.Of(s.Span), "?")
		case "apply", "adopt", "follow", "implement":
			intent.Delegates = intent.Delegates || soon(i, clause, counsel)
		case "set":
			intent.Delegates = intent.Delegates || word(i+1) == "up" && soon(i, clause, " from using ") && soon(i, 2*clause, letters)
		case "rid":
			intent.Effects |= act.Delete
		case "open", "file":
			if (word(i+1) == "a" || word(i+1) == "an") && soon(i, 3, filed) {
				intent.Effects |= act.Write | act.Send
			}
		case "let":
			if !speakers.Has(word(i+1)) && soon(i, 3, enjoying) && !soon(i, 3, " know ") {
				intent.Effects |= act.Send | act.Grant
			}
		case "can", "may":
			if i > 0 && !speakers.Has(word(i-1)) && soon(i, 1, enjoying) && !strings.HasSuffix(s.Of(s.Span), "?") && !soon(-1, i, " who what which whether if ") {
				intent.Effects |= act.Send | act.Grant
			}
		}
	}
	return intent
}
