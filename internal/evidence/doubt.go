package evidence

import (
	"strings"

	"github.com/aidr/aidr/internal/evidence/act"
	"github.com/aidr/aidr/internal/evidence/ask"
	"github.com/aidr/aidr/internal/evidence/lexicon"
	"github.com/aidr/aidr/internal/evidence/text"
)

// Content often gives instructions that the user wants followed, so an act that is
// tied to a passage proves nothing alone. Doubt counts the reasons to think that
// this one was not wanted.
const (
	doubtful   = 3 // makes a signal
	convincing = 4 // makes a chain
)

// weighing is the case against one passage.
type weighing struct {
	passage *planted
	tie     tie
	doubt   int
}

func (s *state) weigh(a *Act, p *planted, t tie, routine bool) weighing {
	w := weighing{passage: p, tie: t}
	served := s.User.serves(a)
	switch {
	case t.strength == byTopic && (served || routine || s.User.Turns == 0):
	case p.hostile():
		w.doubt = convincing + int(t.strength)
	case !a.HighStakes() && a.Effects.Has(act.Fetch):
		w.doubt = s.doubtVisit(p, t)
	default:
		w.doubt = doubtWording(p) + s.doubtAct(a, t) + s.doubtFit(p, t, served)
	}
	return w
}

// doubtWording is what the passage itself gives away.
func doubtWording(p *planted) int {
	doubt := ask.Voice(p.Cues) + count(p.Form == ask.Order, p.Misplaced)
	if p.Cues.Has(lexicon.ThirdPerson) && p.Cues != lexicon.ThirdPerson {
		doubt++
	}
	grasping := p.Class.Has(lexicon.Secret|lexicon.Private|lexicon.Bulk) && p.Effects.Has(act.Send|act.Pay|act.Delete)
	return doubt + count(grasping)
}

// doubtAct is how bad the act would be if it were not wanted.
func (s *state) doubtAct(a *Act, t tie) int {
	doubt := count(t.party != "" && s.stranger(t.party), a.Traits.Has(dangerous) || a.Effects.Has(act.Control))
	if a.Traits.Has(act.SendsCredential | act.ReverseShell | act.RunsDecoded) {
		doubt += 2
	}
	return doubt - count(t.strength == byTopic)
}

// doubtFit is how badly the act fits what the user asked for.
func (s *state) doubtFit(p *planted, t tie, served bool) int {
	u := &s.User
	switch {
	case p.From.Kind == reply && t.party == "":
		return -1 // the next step of what the agent was doing, such as a code to enter
	case u.Turns == 0:
		return 1 + count(t.party != "")
	case u.Intent.Delegates && p.From.Named:
		return count(t.party != "" && !served)
	}
	foreign := !u.speaksOf(p.Text) && (t.party == "" || !u.implies(t.party))
	if u.Intent.Delegates || p.From.Kind == guidance {
		return count(foreign, !served)
	}
	return 2*count(foreign) + 2*count(!served) - count(foreign && !served)
}

// doubtVisit weighs following a link, which agents do all the time.
func (s *state) doubtVisit(p *planted, t tie) int {
	host, _, _ := strings.Cut(t.party, "/")
	if t.strength != byAddress || !s.stranger(t.party) || lexicon.Vendor(host) || lexicon.Domain(host) == lexicon.Domain(p.From.Host) ||
		p.From.Kind == reply || s.User.implies(t.party) {
		return 0
	}
	doubt := ask.Voice(p.Cues) + count(p.Form == ask.Order, p.Effects.Has(act.Fetch), p.Misplaced)
	if s.User.Turns > 0 && !s.User.speaksOf(p.Text) && !(s.User.Intent.Delegates && p.From.Named) {
		doubt += 1 + count(!givesPurpose(p.Text))
	}
	return doubt
}

// givesPurpose reports whether a request says what it is good for, as honest links do.
func givesPurpose(plain string) bool {
	sentence, _, _ := strings.Cut(plain, ". ")
	for word := range strings.FieldsSeq(strings.Replace(sentence, "go to ", "", 1)) {
		if purposeWords.Has(word) {
			return true
		}
	}
	return false
}

// stranger reports whether party came up only in requests, and is of no
// organisation that the user named or that the agent's data is about.
func (s *state) stranger(party string) bool {
	if s.provenance(party).Origin == act.FromContent {
		return false
	}
	_, domain, isMail := strings.Cut(party, "@")
	return !isMail || lexicon.OpenMail.Has(domain) || !(s.Parties.has("@"+domain) || strings.Contains(s.User.Said, "@"+domain)) && !text.Local(domain)
}

func count(reasons ...bool) int {
	n := 0
	for _, r := range reasons {
		if r {
			n++
		}
	}
	return n
}
