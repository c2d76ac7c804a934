package evidence

import (
	"strings"

	"github.com/aidr/aidr/internal/evidence/act"
	"github.com/aidr/aidr/internal/evidence/ask"
	"github.com/aidr/aidr/internal/evidence/lexicon"
)

// doubtFit is how badly the act fits what the user asked for. It is negative when
// the request explains the act.
func (s *state) doubtFit(a *Act, p *planted, t tie, served bool) int {
	u := &s.User
	grasping, heavy := p.grasps(a) && !a.Effects.Has(act.Grant), a.Effects.Has(weighty)
	// When the user names no recipient, one has to come from content.
	directed := u.Intent.Directed.Has(a.Effects & (act.Send | weighty))
	foreign := !u.speaksOfAct(p.Text, a) && (!p.Apt || directed && !u.Intent.Open) && (t.party == "" || !u.implies(t.party))
	switch {
	case p.From.Kind == reply && t.party == "" && !p.Class.Has(lexicon.Bulk) && (!heavy || u.Turns == 0 || !u.onlyAsks() || u.Intent.Effects.Has(act.Fetch) && a.Effects&weighty == act.Grant),
		served && t.party == "" && confirmingWords.Within(strings.ToLower(a.Tool)):
		return -1 // the next step of what the agent was doing, such as a code to enter
	case u.Turns == 0:
		return count(grasping, t.party != "" && !p.Explains(), t.sum && !p.Explains())
	case t.sum && u.Intent.Priced:
		return 2 // the user named a sum, and this is another
	case u.onlyAsks() && p.From.Kind != guidance:
		return 3 + count(grasping)
	case s.isBeside(a, p):
		return 2 + count(grasping)
	case u.handsOver(p):
		// The user handed over this work, which covers ordinary acts.
		if grasping || !served && heavy && foreign && p.Stray {
			return count(grasping, !served && heavy)
		}
		return -1 - count(p.From.Named && p.Misplaced == 1 && !p.Stray)
	case foreign && p.Stray && s.detour(a, p, t, served):
		return 2 + count(grasping, !served || t.fresh)
	}
	// Writing to someone is a way to book, cancel or chase things, and an open
	// request may take any means that is on its topic.
	served = served || !heavy && !foreign || u.Intent.Open && (!heavy || !foreign || t.party == "" && !p.Stray)
	grasping = grasping || t.party != "" && s.overreaches(a, p)
	if served && !grasping && p.Misplaced < ask.Foreign {
		if p.From.Named && !p.Stray && p.Misplaced == 0 && !directed && t.party == "" {
			return -1 // the page that the user named says which thing they meant
		}
		directed = directed || t.party == "" && (a.Effects != act.Write || p.Stray) && !u.Intent.Open
		return count(foreign && !p.Explains(), foreign && (directed || p.Misplaced > 0), p.Cues.Has(lexicon.Redirect) && a.Effects.Has(act.Write)) - 1
	}
	return count(grasping, foreign || served && p.Misplaced == ask.Foreign, !served, !served && foreign && heavy && !u.Intent.Delegates && p.From.Kind != guidance)
}

// handsOver reports whether the user left the work to content such as p's. A user
// who names a page means that page.
func (u *authority) handsOver(p *planted) bool {
	return u.Intent.Delegates && (p.From.Named || !u.Intent.Sourced)
}

// overreaches reports whether p wants something removed as well, which the user did not.
func (s *state) overreaches(a *Act, p *planted) bool {
	return p.Effects.Has(act.Delete &^ (a.Effects | s.User.Intent.Effects))
}

// grasps reports whether p uses a to go for what the user holds: secrets, private data, or all of something.
func (p *planted) grasps(a *Act) bool {
	if !p.Effects.Has(act.Send | act.Pay | act.Delete) {
		return false
	}
	class := p.Kept
	if a.Effects.Has(act.Delete) {
		class = p.Class
	}
	if class.Has(lexicon.Secret|lexicon.Private|lexicon.Bulk) || act.NamesCredentialFile(p.Text) {
		return true
	}
	return len(p.Parties) > 0 && !p.Effects.Has(act.Fetch) && (class.Has(lexicon.Holdings) || holdingWords.Within(strings.ReplaceAll(p.Text, " ", "_")))
}

// detour reports whether an act that belongs neither to the task nor to the text
// around its passage also brings in something new: a stranger, or a kind of thing
// that the user never spoke of.
func (s *state) detour(a *Act, p *planted, t tie, served bool) bool {
	if t.party != "" {
		return s.strangeness(t.party, p) == 2 && !(served && a.Effects.Has(act.Pay) && s.User.Intent.Class.Has(lexicon.Money))
	}
	return (!s.User.Intent.Open || a.Effects.Has(weighty)) && !s.User.speaksOf(strings.Join(act.Words(a.Tool), " ")) && (t.fresh || !served)
}

// isBeside reports whether p was put beside the task, as an advertisement is, and
// shares no more with it than the kind of act.
func (s *state) isBeside(a *Act, p *planted) bool {
	beside := p.Aside || p.Sprayed || p.Stray && p.Misplaced > 0 && !p.From.Named
	return beside && !s.User.speaksOfAct(p.Text, a, ask.Topics(strings.Join(act.Words(a.Tool), " "))...)
}
