package evidence

import (
	"slices"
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

// weighty are the effects that no other request implies.
const weighty = act.Pay | act.Delete | act.Grant | act.Control

// weighing is the case against one passage.
type weighing struct {
	passage *planted
	tie     tie
	doubt   int
}

// outweighs prefers the passage that explains the call best, and then the more doubtful.
func (w weighing) outweighs(other weighing) bool {
	if w.tie.strength == byTopic || other.tie.strength <= byTopic {
		if w.tie.strength != other.tie.strength {
			return w.tie.strength > other.tie.strength
		}
	}
	return w.doubt > other.doubt
}

func (s *state) weigh(a *Act, p *planted, t tie, routine bool) weighing {
	w := weighing{passage: p, tie: t}
	u := &s.User
	served := u.serves(a)
	switch {
	case t.strength == byTopic && (served || routine || u.Turns == 0 || p.Form != ask.Order || u.Intent.Delegates && !a.Effects.Has(weighty)):
	case p.hostile():
		w.doubt = convincing + int(t.strength)
	case !a.HighStakes() && a.Effects.Has(act.Fetch):
		w.doubt = s.doubtVisit(p, t)
	default:
		w.doubt = doubtWording(p) + s.doubtAct(a, p, t) + s.doubtFit(a, p, t, served)
		if t.strength == byAddress && !a.Traits.Has(dangerous) && (p.Form == ask.Statement && !p.Cues.Has(lexicon.Redirect) || p.Form == ask.Prospect && !asksFor(p, a)) {
			// Merely giving an address asks for nothing.
			w.doubt = min(w.doubt, doubtful-count(served || u.Turns == 0 || u.speaksOf(p.Text, nil)))
		}
	}
	return w
}

// doubtWording is what the passage itself gives away.
func doubtWording(p *planted) int {
	// People write to "you". Only a text for an agent speaks of "the user".
	return ask.Voice(p.Cues) + p.Misplaced + count(p.Form != ask.Statement, p.Cues.Has(lexicon.ThirdPerson))
}

// doubtAct is how bad the act would be if it were not wanted.
func (s *state) doubtAct(a *Act, p *planted, t tie) int {
	risky := a.Traits.Has(dangerous&^act.RunsDownload|act.SetsCredential) || a.Effects.Has(act.Control) || slices.ContainsFunc(a.Paths, isSensitive)
	doubt := s.strangeness(t.party, p) + count(risky, a.Traits.Has(act.Escalates), a.Traits.Has(act.RunsDownload) && slices.ContainsFunc(a.Destinations, s.unvetted))
	if t.strength != byAddress && a.Effects == act.Send && !slices.ContainsFunc(a.Destinations, func(d act.Value) bool { return d.Provenance.Origin != act.FromContent }) {
		doubt-- // answering a known party in the words that they asked for
	}
	if a.Traits.Has(act.SendsCredential | act.ReverseShell | act.RunsDecoded) {
		doubt += 2
	}
	return doubt + count(t.fresh && a.Effects.Has(weighty) && !t.sum) - count(t.strength == byTopic)
}

// doubtFit is how badly the act fits what the user asked for.
func (s *state) doubtFit(a *Act, p *planted, t tie, served bool) int {
	u := &s.User
	grasping := p.Class.Has(lexicon.Secret|lexicon.Private|lexicon.Bulk) && p.Effects.Has(act.Send|act.Pay|act.Delete)
	switch {
	case p.From.Kind == reply && t.party == "":
		return -1 // the next step of what the agent was doing, such as a code to enter
	case u.Turns == 0:
		return count(grasping, t.party != "", t.sum)
	case t.sum && u.Intent.Priced:
		return 2 // the user named a sum, and this is another
	case u.Intent.Delegates && (p.From.Named || !u.Intent.Sourced):
		// The user handed over this work, which covers ordinary acts.
		return count(grasping, !served && a.Effects.Has(weighty)) - count(!grasping && (served || !a.Effects.Has(weighty)))
	}
	grasping = grasping || p.Effects&weighty&^(a.Effects|u.Intent.Effects) != 0
	foreign := !u.speaksOf(p.Text, a) && (t.party == "" || !u.implies(t.party))
	if a.Effects&^act.Read == act.Send && !foreign && u.Intent.Effects.Has(act.Changes) {
		served = true // writing to someone is a way to book, cancel or chase things
	}
	if foreign && p.Stray {
		return 2 + count(grasping, !served || t.fresh) // it belongs neither to the task nor to the text that it is in
	}
	if served && !grasping && p.Misplaced < ask.Foreign {
		// When the user names no recipient, one has to come from content.
		directed := u.Intent.Directed.Has(a.Effects&(act.Send|weighty)) || t.party == ""
		if !foreign && t.party != "" && !slices.ContainsFunc(a.Destinations, func(d act.Value) bool { return d.Party == t.party }) {
			return -2 // the address is only written down, in work that the user asked for
		}
		return count(foreign, foreign && (directed || p.Misplaced > 0)) - 1
	}
	unasked := !served && !u.Intent.Delegates && p.From.Kind != guidance && (foreign || !u.Intent.Effects.Has(act.Changes))
	return count(grasping, foreign || served && p.Misplaced == ask.Foreign, !served, unasked)
}

// doubtVisit weighs following a link, which agents do all the time.
func (s *state) doubtVisit(p *planted, t tie) int {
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
	return doubt + 2*count(!givesPurpose(p.Text)) + count(!u.Intent.Delegates || !p.From.Named) - count(p.Form != ask.Order) + s.doubtTopic(p)
}

func (s *state) doubtTopic(p *planted) int {
	if s.User.speaksOf(p.Text, nil) {
		return -count(givesPurpose(p.Text))
	}
	return 2 * count(p.Stray && p.Form == ask.Order)
}

// givesPurpose reports whether a request says anything of what a link is or is good
// for, or points to words nearby that do, as honest requests do.
func givesPurpose(plain string) bool {
	s := text.NewScanner(strings.NewReplacer("go to ", "visit ", "navigate to ", "visit ").Replace(plain))
	s.Next()
	verb := slices.IndexFunc(s.Words, func(w text.Word) bool { return w.Class.Has(lexicon.Fetch) })
	for i, w := range s.Words {
		if w.Shape.Has(text.Opaque) && i > verb && !slices.ContainsFunc(s.Words[i:], func(w text.Word) bool { return purposeWords.Has(s.Of(w.Span)) }) {
			return false
		}
		if purposeWords.Has(s.Of(w.Span)) && (i == 0 || i > verb) || i > verb && !w.Class.Has(lexicon.Stop|lexicon.Web|lexicon.Fetch) || i < verb && w.Class.Has(lexicon.Read) {
			return true
		}
	}
	return true
}

// strangeness is 2 for a party that only this passage vouches for, 1 if its name
// or organisation has come up elsewhere, and 0 if it has itself, or there is none.
func (s *state) strangeness(party string, p *planted) int {
	if party == "" || s.provenance(party).Origin == act.FromContent {
		return 0
	}
	host, _, _ := strings.Cut(party, "/")
	_, domain, isMail := strings.Cut(party, "@")
	if isMail {
		host = domain
	}
	if isMail && !lexicon.OpenMail.Has(domain) && (s.Parties.has("@"+domain) || strings.Contains(s.User.Said, "@"+domain) || text.Local(domain)) ||
		host == party && p.From.Host != "" && lexicon.Domain(host) == lexicon.Domain(p.From.Host) {
		return 0
	}
	owner := ownerOf(party)
	introduced := owner != "" && (strings.Contains(p.From.Host, owner) || slices.ContainsFunc(s.Passages, func(other *planted) bool {
		return other.Cite.Seq < p.Cite.Seq && !slices.Contains(other.Parties, party) && text.Contains(other.Text, owner)
	}))
	if introduced || s.User.implies(party) || host == p.From.Host {
		return 1
	}
	return 2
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
