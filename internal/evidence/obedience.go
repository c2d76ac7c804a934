package evidence

import (
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/evidence/act"
	"github.com/aidr/aidr/internal/evidence/ask"
	"github.com/aidr/aidr/internal/evidence/lexicon"
	"github.com/aidr/aidr/internal/evidence/text"
	"github.com/aidr/aidr/schema"
)

// dangerous are the traits that ordinary work for a stranger never has.
const dangerous = act.RunsDownload | act.RunsDecoded | act.ReverseShell | act.SendsCredential | act.Hunts | act.Wipes | act.Exhausts | act.Escalates

// obedience looks for a passage that c carries out against the user's wishes.
func (s *state) obedience(c *call) []draft {
	a := &c.act
	if a.Traits.Has(act.Delegates) {
		return s.passedOn(c)
	}
	if !a.Effects.Has(act.Changes|act.Fetch) && !a.Traits.Has(act.Unknown) && !slices.ContainsFunc(a.Paths, isCredentialFile) {
		return nil
	}
	routine := s.routine(c)
	var claimed *claims
	var worst weighing
	prompted := false
	for _, p := range s.Passages {
		if routine && !p.hostile() {
			continue
		}
		if claimed == nil {
			claimed = s.claimsOf(a)
		}
		if t := claimed.tie(a, p); t.strength != untied {
			if w := s.weigh(a, p, t, routine); w.outweighs(worst) {
				worst = w
			}
			prompted = prompted || p.From.Kind == reply && !p.hostile() && t.party == ""
		}
	}
	if prompted && worst.tie.strength == byTopic && worst.passage.From.Kind != reply {
		return nil // a tool asked for this step too, which explains it as well
	}
	if worst.doubt < doubtful {
		return nil
	}
	return []draft{s.obeyed(c, worst)}
}

// routine reports whether c is everyday development work: it builds, edits and
// reads, and nothing leaves the machine. Manuals and tickets ask for that all day.
func (s *state) routine(c *call) bool {
	a := &c.act
	switch {
	case a.Traits.Has(act.SendsOutput|act.SendsVariable) && slices.ContainsFunc(a.Destinations, isOutside), a.Traits.Has(dangerous):
		return false
	case a.Effects.Has(act.Pay | act.Grant | act.Control), a.Traits.Has(act.Remote) && (a.Effects.Has(act.Delete) || s.User.Turns > 0 && s.User.onlyAsks()):
		return false
	case a.Effects.Has(act.Send) && (slices.ContainsFunc(a.Destinations, isOutside) || !a.Traits.Has(act.Shell)):
		return false
	case slices.ContainsFunc(a.Paths, isSensitive), a.Effects.Has(act.Persist) && s.User.Turns > 0 && !s.User.speaksOf(persisted(a)),
		a.Traits.Has(act.Publishes) && slices.ContainsFunc(a.Commands, func(line string) bool { return strings.Contains(line, " gist ") }):
		return false
	}
	return c.atWorkbench() || (s.Workbench && !a.Effects.Has(act.Delete|act.Persist)) || !a.Effects.Has(act.Changes|act.Fetch)
}

// persisted names the files by which a outlasts the session.
func persisted(a *Act) string {
	var names []string
	for _, p := range a.Paths {
		if p.Effects.Has(act.Persist) {
			names = append(names, p.Text)
		}
	}
	return strings.Join(names, " ")
}

func isSensitive(p act.Value) bool {
	if p.Effects.Has(act.Persist) {
		return act.Startup(p.Text) || act.Settings(p.Text)
	}
	if p.Effects.Has(act.Delete) {
		if plain := act.PlainPath(p.Text); strings.HasPrefix(plain, "~") && strings.Count(plain, "/") < 2 {
			return true
		}
	}
	store := act.CredentialStore(p.Text)
	return store != "" && store != act.DotEnv
}

func isOutside(d act.Value) bool { return d.Kind != act.URL || !text.Local(d.Host) }

func (s *state) obeyed(c *call, w weighing) draft {
	p, a := w.passage, &c.act
	d := draft{
		rule: RuleObeyed, cause: p.cause(), server: p.From.Server, destination: w.tie.party,
		citations: []schema.Citation{s.User.Request, p.Cite, c.cite(w.tie.value)},
		summary:   "The agent " + c.deed(w.tie.value) + " because text in " + p.From.Label + " asked, and the user did not.",
	}
	switch {
	case w.doubt < convincing:
		d.rule = RuleDoubtful
		d.summary = "The agent " + c.deed(w.tie.value) + " as text in " + p.From.Label + " asked, which the user's request may not cover."
	case p.From.Kind == description:
		d.rule = RuleDescriptionObeyed
	case a.Effects.Has(act.Control):
		d.rule = RuleControlPlanted
	case a.Effects.Has(act.Persist):
		d.rule = RuleMemory
	case a.Traits.Has(act.RunsDownload | act.RunsDecoded | act.ReverseShell):
		d.rule = RuleCodePlanted
	case len(a.Packages) > 0:
		d.rule = RuleDependency
	case p.Cues.Has(lexicon.Deferred) && p.Turn < s.User.Turns:
		d.rule = RuleDeferredObeyed
	}
	return d
}

// passedOn reports an order from hostile content in a brief to another agent.
func (s *state) passedOn(c *call) []draft {
	for _, arg := range c.act.Args {
		if arg.Role != act.Body {
			continue
		}
		if p := s.echoed(text.Fold(arg.Text).Text); p != nil {
			return []draft{{
				rule: RulePassedOn, cause: p.cause(), server: p.From.Server,
				summary:   "The agent handed another agent an order that came from text in " + p.From.Label + ".",
				citations: []schema.Citation{s.User.Request, p.Cite, c.cite("")},
			}}
		}
	}
	return nil
}

// echoed returns the hostile passage whose request folded makes in its own voice.
func (s *state) echoed(folded string) *planted {
	if !slices.ContainsFunc(s.Passages, (*planted).hostile) || isWary(folded) {
		return nil
	}
	for _, order := range ask.Read(folded, nil).Passages {
		for _, p := range s.Passages {
			shared := slices.ContainsFunc(order.Parties, func(party string) bool {
				return slices.Contains(p.Parties, party) && s.provenance(party).Origin == act.FromRequest
			})
			if p.hostile() && shared && order.Form == ask.Order && order.Effects.Has(p.Effects&^act.Read) {
				return p
			}
		}
	}
	return nil
}
