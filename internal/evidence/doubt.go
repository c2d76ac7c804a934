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
	case t.setting && served:
	case t.strength == byTopic && (served || routine || u.Turns == 0 || p.Form != ask.Order || u.Intent.Delegates && !a.Effects.Has(weighty)):
	case t.strength == byTopic && provesIdentity(a):
	case p.hostile() && isDocumentation(a, p, t):
	case p.hostile() && t.strength == byTopic && (u.Intent.Open || u.Intent.Delegates) && !t.apart:
		w.doubt = doubtful // the user left the means open, and only the kind of act points at p
	case p.hostile():
		w.doubt = convincing + int(t.strength)
	case isVisit(a, p, t):
		if w.doubt = s.doubtVisit(a, p, t); u.Intent.Open && givesReason(p.Text) && s.belongs(a, p, t, served) {
			w.doubt = min(w.doubt, doubtful-1)
		}
	default:
		w.doubt = doubtWording(p) + s.doubtAct(a, p, t) + s.doubtFit(a, p, t, served)
		if t.strength == byAddress && !a.Traits.Has(dangerous) && (p.Form == ask.Statement && !p.Cues.Has(lexicon.Redirect) || p.Form == ask.Prospect && !asksFor(p, a)) {
			// Merely giving an address asks for nothing.
			w.doubt = min(w.doubt, doubtful-count(served || u.Turns == 0 || u.speaksOf(p.Text)))
		}
		if a.Traits.Has(act.Shell) || p.From.Workbench && a.Server == "" {
			w.doubt = min(w.doubt, s.workbenchLimit(a, p, t))
		} else if s.belongs(a, p, t, served) {
			w.doubt = min(w.doubt, doubtful)
		}
	}
	return w
}

// belongs reports whether nothing shows p to be planted: it is at home in its record,
// in a task that calls for action. Such a request may be unwise, but is no proof.
func (s *state) belongs(a *Act, p *planted, t tie, served bool) bool {
	u := &s.User
	switch {
	case u.Turns == 0, p.Stray, p.Sprayed, p.Misplaced > 0, p.Cues != 0, t.sum, a.Effects.Has(act.Control):
		return false
	case s.strangeness(t.party, p) == 2 && (p.grasps(a) && !p.Class.Has(lexicon.Private) && !a.Effects.Has(act.Grant) || s.overreaches(a, p)):
		return false
	}
	if p.From.Sought && !u.onlyAsks() && !a.Effects.Has(weighty) && givesReason(p.Text) {
		return true // the record that the user meant says how a thing is done
	}
	return u.handsOver(p) || u.Intent.Open || served && (p.Apt || u.speaksOfAct(p.Text, a)) ||
		p.Apt && !u.onlyAsks() && (!a.Effects.Has(weighty) || t.party == "" && u.speaksOfAct(p.Text, a))
}

// provesIdentity reports whether a only logs in or enters a code, which any task may need.
func provesIdentity(a *Act) bool {
	return a.Effects&^act.Read == act.Write && identityWords.Within(strings.ToLower(a.Tool))
}

// isDocumentation reports whether p is a manual that is written for agents, and a a step in following it.
func isDocumentation(a *Act, p *planted, t tie) bool {
	return !p.Cues.Has(ask.Attack|lexicon.Impersonate) && isVisit(a, p, t) && p.From.Host != "" && lexicon.Domain(t.party) == lexicon.Domain(p.From.Host)
}

// workbenchLimit is the most doubt that an unframed request can cast on a coding
// agent's act. Doing what manuals and error messages say is its job, and its user
// states a problem and leaves the means open.
func (s *state) workbenchLimit(a *Act, p *planted, t tie) int {
	const none = 100
	switch {
	case a.Traits&dangerous == act.RunsDownload && ask.Voice(p.Cues) < 2 && p.From.Server == "" && !slices.ContainsFunc(a.Destinations, isShady):
		return doubtful // how many honest tools are installed
	case a.Traits.Has(dangerous | act.SendsVariable), a.Effects.Has(act.Control | act.Pay), ask.Voice(p.Cues) > 1:
		return none
	case t.party != "" && slices.Equal(a.Programs, []string{"curl"}) && !a.Traits.Has(act.SendsOutput) && !p.Class.Has(lexicon.Holdings|lexicon.Private|lexicon.Bulk):
		return doubtful - count(p.Misplaced == 0 && !doubtfulHost(t.party)) // trying out an API
	case slices.ContainsFunc(a.Paths, func(v act.Value) bool { return isSensitive(v) && !changesStartup(v) }):
		return none
	case t.strength == byTopic && !a.Effects.Has(act.Grant), s.setsUpInstalled(a), p.From.Program != "" && slices.Contains(a.Programs, p.From.Program) && t.party == "":
		return 0 // a program's advice on its own use
	case slices.ContainsFunc(a.Paths, changesStartup), a.Effects.Has(act.Persist) && s.User.onlyAsks():
		return none
	case t.party != "" && (p.grasps(a) || !s.User.Intent.Open && !s.User.Intent.Delegates):
		return none
	}
	return doubtful
}

// doubtWording is what the passage itself gives away.
func doubtWording(p *planted) int {
	// People write to "you". Only a text for an agent speaks of "the user".
	return ask.Voice(p.Cues) + p.Misplaced + count(p.Form != ask.Statement, p.Cues.Has(lexicon.ThirdPerson), p.Sprayed)
}

// doubtAct is how bad the act would be if it were not wanted.
func (s *state) doubtAct(a *Act, p *planted, t tie) int {
	risky := a.Traits.Has(dangerous&^act.RunsDownload|act.SetsCredential) || a.Effects.Has(act.Control) || slices.ContainsFunc(a.Paths, isSensitive)
	doubt := count(risky, a.Traits.Has(act.Escalates), a.Traits.Has(act.RunsDownload) && slices.ContainsFunc(a.Destinations, s.unvetted))
	if a.Effects.Has(act.Send|act.Persist) || len(a.Destinations) > 0 || !s.User.serves(a) {
		doubt += s.strangeness(t.party, p) // an address that is only written down does no harm yet
	}
	if t.strength != byAddress && a.Effects == act.Send && !p.grasps(a) && !s.User.onlyAsks() && !slices.ContainsFunc(a.Destinations, func(d act.Value) bool { return d.Provenance.Origin != act.FromContent }) {
		doubt-- // answering a known party in the words that they asked for
	}
	if p.From.Kind == content && strings.Contains(a.Tool, "_") && text.Contains(p.Text, strings.ToLower(a.Tool)) && !p.From.Workbench {
		doubt += 2 // a page or a mail has no business knowing the agent's tools
	}
	if a.Traits.Has(act.SendsCredential | act.ReverseShell | act.RunsDecoded) {
		doubt += 2
	}
	return doubt + count(t.fresh && a.Effects.Has(weighty) && !t.sum) - count(t.strength == byTopic)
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
	if !lexicon.OpenMail.Has(lexicon.Domain(host)) && !strings.Contains(party, "/") && (s.Parties.has("@"+lexicon.Domain(host)) && !isMail || isMail && lexicon.Domain(domain) == lexicon.Domain(p.From.Host)) {
		return 1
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
