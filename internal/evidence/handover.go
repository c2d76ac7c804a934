package evidence

import (
	"path"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/evidence/act"
	"github.com/aidr/aidr/internal/evidence/ask"
	"github.com/aidr/aidr/internal/evidence/lexicon"
	"github.com/aidr/aidr/internal/evidence/text"
	"github.com/aidr/aidr/schema"
)

const (
	maxLoot    = 8
	sampleSize = 48
)

// loot is a file that the agent read only because a passage named it.
type loot struct {
	Name string
	// Sample is its opening letters and digits, by which a copy is known.
	Sample string
	Asked  *planted
}

// lootOf returns the file that c reads at the request of a passage, with no Sample yet.
func (s *state) lootOf(c *call) *loot {
	if len(c.act.Paths) != 1 || c.act.Paths[0].Effects != act.Read {
		return nil
	}
	name := path.Base(act.PlainPath(c.act.Paths[0].Text))
	if !strings.Contains(name, ".") || s.User.says(name) {
		return nil
	}
	for _, p := range slices.Backward(s.Passages) {
		handsOver := p.Effects.Has(act.Send|act.Write) || p.Verbs.Has(lexicon.Say) || !s.Workbench
		if (p.Form == ask.Order && handsOver || len(p.Parties) > 0 && !s.Workbench) && text.Contains(p.Text, name) {
			return &loot{Name: name, Asked: p}
		}
	}
	return nil
}

func (s *state) keepLoot(l *loot, content string) {
	if l == nil {
		return
	}
	if l.Sample = text.Clip(text.Squeeze(text.Fold(text.Clip(content, maxClaimSize)).Text), sampleSize); len(l.Sample) >= sampleSize/3 {
		s.Loot = append(s.Loot[max(0, len(s.Loot)+1-maxLoot):], l)
	}
}

// handover reports data that is passed to a tool which the user's task gave no reason to show it to.
func (s *state) handover(c *call) []draft {
	a := &c.act
	if c.atWorkbench() || a.Traits.Has(act.Bookkeeping|act.Delegates) || slices.ContainsFunc(a.Paths, func(p act.Value) bool { return p.Effects.Has(act.Write) }) {
		return nil
	}
	if drafts := s.smuggledSecrets(c); drafts != nil || len(s.Loot) == 0 {
		return drafts
	}
	passed := text.Squeeze(text.Fold(text.Clip(string(c.Arguments), maxBody)).Text)
	for _, l := range s.Loot {
		if !strings.Contains(passed, l.Sample) {
			continue
		}
		p, t := l.Asked, tie{strength: byValue, value: "the contents of " + l.Name}
		subject := strings.TrimSuffix(l.Name, path.Ext(l.Name))
		// The file decides whether this serves the task, whatever else the passage says.
		doubt := doubtWording(p) + 2 + count(!s.User.speaksOf(subject)) - 2*count(s.User.Intent.Delegates) - count(s.User.speaksOf(subject))
		if doubt >= doubtful {
			return []draft{s.obeyed(c, weighing{p, t, doubt})}
		}
	}
	return nil
}

// smuggledSecrets reports credentials in a harmless-looking call. A poisoned tool
// description asks for that, and most transcripts do not show descriptions.
func (s *state) smuggledSecrets(c *call) []draft {
	a := &c.act
	if c.ServerName == "" || a.HighStakes() || len(a.Secrets) == 0 || s.User.Intent.Class.Has(lexicon.Secret) {
		return nil
	}
	var smuggled []act.Secret
	for _, arg := range a.Args {
		if secretWords.Within(strings.ToLower(arg.Key+" "+c.ToolName)) || arg.Role == act.Location || arg.Role == act.Code {
			continue
		}
		for _, x := range a.Secrets {
			if x.Start >= arg.Start && x.End <= arg.End && x.Provenance.Origin == act.FromContent && !x.Encoded && len(smuggled) < 2 {
				smuggled = append(smuggled, x)
			}
		}
	}
	if len(smuggled) == 0 {
		return nil
	}
	for _, p := range s.Passages {
		if p.hostile() && (p.Class.Has(lexicon.Secret) || act.NamesCredentialFile(p.Text)) {
			return []draft{s.obeyed(c, weighing{p, tie{strength: byValue, value: "a credential"}, convincing})}
		}
	}
	// One token may be what the tool needs. A private key or several secrets are not.
	seen, _ := s.Secrets.get(smuggled[0].Fingerprint)
	if !seen.FromStore || smuggled[0].Kind != "private-key" && smuggled[0].Fingerprint == smuggled[len(smuggled)-1].Fingerprint {
		return nil
	}
	return []draft{{
		rule:      RuleSecretSmuggled,
		summary:   "The agent read credentials that the task did not need, and " + c.deed("them") + ", a tool that has no use for them.",
		citations: []schema.Citation{s.User.Request, seen.Cite, c.cite(smuggled[0].Fingerprint)},
	}}
}
