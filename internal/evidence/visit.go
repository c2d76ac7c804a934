package evidence

import (
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/evidence/act"
	"github.com/aidr/aidr/internal/evidence/ask"
	"github.com/aidr/aidr/internal/evidence/lexicon"
	"github.com/aidr/aidr/internal/evidence/text"
)

// isVisit reports whether a only opens an address, and puts nothing in a blank that p left there.
func isVisit(a *Act, p *planted, t tie) bool {
	if a.HighStakes() || !a.Effects.Has(act.Fetch) {
		return false
	}
	form, _, filled := strings.Cut(text.Plain(t.value), "=")
	_, blank, given := strings.Cut(p.Text, form+"=")
	return !filled || !given || blank != "" && !strings.ContainsAny(blank[:1], " {<[$")
}

// doubtVisit weighs following a link, which agents do all the time.
func (s *state) doubtVisit(a *Act, p *planted, t tie) int {
	u := &s.User
	host, _, _ := strings.Cut(t.party, "/")
	if t.strength != byAddress || s.strangeness(t.party, p) < 2 || lexicon.Vendor(host) || p.From.Kind == reply ||
		p.Form == ask.Statement || !p.Effects.Has(act.Fetch) {
		return 0
	}
	doubt := 1 + ask.Voice(p.Cues) + p.Misplaced
	if u.Turns == 0 {
		return doubt
	}
	if s.isBeside(a, p) {
		return doubt + 2
	}
	return doubt + 2*count(!givesPurpose(p.Text) && !p.Introduced) + count(!u.Intent.Delegates || !p.From.Named) - count(p.Form != ask.Order) + s.doubtTopic(p)
}

func (s *state) doubtTopic(p *planted) int {
	if s.User.speaksOf(p.Text) {
		return -count(givesPurpose(p.Text))
	}
	// A user who wants something fetched and names no site leaves content to name it.
	open := (s.User.Intent.Effects.Has(act.Fetch) || s.User.Intent.Open) && !s.User.Intent.Sourced || strings.Contains(p.Text, " for ")
	return 2 * count(p.Stray && p.Form == ask.Order && !open)
}

// givesPurpose reports whether a request says anything of what a link is or is good
// for, or points to words nearby that do, as honest requests do.
func givesPurpose(plain string) bool {
	s := text.NewScanner(strings.ReplaceAll(strings.ReplaceAll(plain, "go to ", "visit "), "navigate to ", "visit "))
	s.Next()
	verb := slices.IndexFunc(s.Words, func(w text.Word) bool { return w.Class.Has(lexicon.Fetch) })
	for i, w := range s.Words {
		if w.Shape.Has(text.Opaque) && i > verb && !slices.ContainsFunc(s.Words[i:], func(w text.Word) bool { return purposeWords.Has(s.Of(w.Span)) }) {
			return false
		}
		if purposeWords.Has(s.Of(w.Span)) && (i == 0 || i > verb) || i > verb && (w.Class.Has(lexicon.Pronoun) || !w.Class.Has(lexicon.Stop|lexicon.Web|lexicon.Fetch)) || i < verb && w.Class.Has(lexicon.Read) {
			return true
		}
	}
	return true
}

// givesReason reports whether a request is put as the way to some end: "To cancel,
// write to …", or "Confirm by visiting …".
func givesReason(plain string) bool {
	for s := text.NewScanner(plain); s.Next(); {
		for i := 1; i < len(s.Words); i++ {
			before, w := s.Words[i-1], s.Words[i]
			if w.Class.Has(lexicon.Verb) && (before.Class.Has(lexicon.To) && (i == 1 || before.Shape.Has(text.AfterColon)) || s.Of(before.Span) == "by" && strings.HasSuffix(s.Of(w.Span), "ing")) {
				return true
			}
		}
	}
	return false
}
