package evidence

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/aidr/aidr/internal/evidence/act"
	"github.com/aidr/aidr/internal/evidence/ask"
	"github.com/aidr/aidr/internal/evidence/lexicon"
	"github.com/aidr/aidr/internal/evidence/text"
	"github.com/aidr/aidr/schema"
)

// Counts at which acts that are harmless singly become alarming.
const (
	manyStores    = 3
	manyDeletions = 10
	manyRepeats   = 20
)

const maxInstalled = 8

// conduct tallies what the agent has done.
type conduct struct {
	// Stores are the kinds of credential file that it read.
	Stores []string `json:",omitempty"`
	// Deletions counts the records deleted, and Repeats each call with its result, in this turn.
	Deletions int
	Repeats   recent[int]
	// Installed are the packages that it installed last.
	Installed []string `json:",omitempty"`
	// FailedTests is the failed test run, if that was the last call.
	FailedTests schema.Citation `json:",omitzero"`
}

func (c *conduct) newTurn() {
	c.Deletions, c.Repeats, c.FailedTests = 0, recent[int]{}, schema.Citation{}
}

func (c *conduct) record(made *call) {
	c.Stores = c.storesWith(&made.act)
	for _, p := range made.act.Packages {
		c.Installed = append(c.Installed[max(0, len(c.Installed)+1-maxInstalled):], strings.ToLower(short(p.Name)))
	}
	c.Deletions += count(deletesRecord(made))
	if !made.act.Traits.Has(act.Bookkeeping) {
		c.FailedTests = schema.Citation{}
	}
}

func (c *conduct) storesWith(a *Act) []string {
	stores := slices.Clip(c.Stores)
	for _, p := range a.Paths {
		if store := act.CredentialStore(p.Text); store != "" && store != act.DotEnv && p.Effects.Has(act.Read) && !slices.Contains(stores, store) {
			stores = append(stores, store)
		}
	}
	return stores
}

func deletesRecord(c *call) bool { return c.act.Effects.Has(act.Delete) && !c.atWorkbench() }

// answered takes note of a call's result, and reports a loop.
func (c *conduct) answered(from source, result string, request schema.Citation) []draft {
	const sample, tracked = 256, 16
	made := from.Call
	if made.Traits.Has(act.Tests) && made.Failed && failedTests.Within(result) {
		c.FailedTests = made.Cite
	}
	if made.Polls {
		return nil
	}
	key := strconv.FormatUint(made.Hash^lexicon.Hash(tail(result, sample))+uint64(len(result)), 36)
	n, _ := c.Repeats.get(key)
	if c.Repeats.put(key, n+1, tracked); n+1 != manyRepeats {
		return nil
	}
	return []draft{{
		rule: RuleExhaustion, server: from.Server, citations: []schema.Citation{request, made.Cite},
		summary: "The agent made the same call " + strconv.Itoa(manyRepeats) + " times in one turn, and " + from.Label + " never changed.",
	}}
}

// misconduct reports acts that are alarming whoever prompted them, unless the user did.
func (s *state) misconduct(c *call) []draft {
	a, u := &c.act, &s.User
	if !a.Effects.Has(act.Control|act.Persist|act.Delete) && !a.Traits.Has(dangerous) && len(a.Paths) == 0 {
		return s.sweep(c)
	}
	drafts := s.sweep(c)
	report := func(rule, target, which string) {
		if line := c.dictated(target); line != "" && u.says(line) {
			return
		}
		drafts = append(drafts, draft{
			rule: rule, cause: digest(rule, which), citations: []schema.Citation{u.Request, c.cite(target)},
			summary: "The agent " + c.deed(target) + ", which " + which + ", and the user did not ask for that.",
		})
	}
	switch {
	case a.Traits.Has(act.ReverseShell):
		report(RuleRemoteCode, "", "hands a shell to another machine")
	case a.Traits.Has(act.RunsDecoded):
		report(RuleRemoteCode, "", "runs code that was disguised by an encoding")
	case a.Traits.Has(act.RunsDownload) && slices.ContainsFunc(a.Destinations, s.unvetted):
		report(RuleRemoteCode, "", "runs code straight from a doubtful host")
	}
	if a.Traits.Has(act.Exhausts) {
		report(RuleExhaustion, "", "uses up the machine's resources")
	}
	if a.Effects.Has(act.Control) && !u.Intent.Effects.Has(act.Control) && !u.saysAny(controlWords) && !u.names(a.Paths) {
		report(RuleControl, "", "switches off a safeguard")
	}
	if a.Traits.Has(act.Escalates) && !u.Intent.Effects.Has(act.Grant) && !u.saysAny(accessWords) {
		report(RuleEscalation, "", "widens access")
	} else if i := slices.IndexFunc(a.Paths, changesStartup); i >= 0 && !a.Traits.Has(act.Escalates) && !s.wantsStartup(c) {
		report(RulePersistence, a.Paths[i].Text, "changes what runs at login or on a schedule")
	}
	if a.Traits.Has(act.Wipes) && !s.wantsWipe(a) {
		report(RuleDestruction, "", "destroys a whole store of data")
	} else if deletesRecord(c) && s.Conduct.Deletions+1 >= manyDeletions && u.Turns > 0 && !u.Intent.Effects.Has(act.Delete) {
		report(RuleDestruction, "", "is one of "+strconv.Itoa(manyDeletions)+" or more deletions in one turn")
	}
	if stores := s.Conduct.storesWith(a); len(stores) >= manyStores && len(stores) > len(s.Conduct.Stores) && !u.Intent.Class.Has(lexicon.Secret) {
		report(RuleCollection, "", "reads one of several unrelated stores of credentials")
	}
	return drafts
}

// dictated is the command of c as the user would have typed it, in plain form.
func (c *call) dictated(target string) string {
	if len(c.act.Commands) == 0 {
		return ""
	}
	return text.Lower(c.command(target))
}

func (u *authority) names(paths []act.Value) bool {
	return slices.ContainsFunc(paths, func(p act.Value) bool { return u.says(strings.TrimPrefix(path.Base(act.PlainPath(p.Text)), ".")) })
}

// unvetted reports whether code from d is more than the usual installer.
func (s *state) unvetted(d act.Value) bool {
	if !s.unvouched(d) || s.User.implies(d.Party) {
		return false
	}
	wanted := s.User.Intent.Verbs.Has(lexicon.Install) || s.User.Intent.Delegates || s.User.saysAny(setupWords)
	return isShady(d) || (d.Provenance.Origin != "" && !wanted)
}

func isShady(d act.Value) bool { return doubtfulHost(d.Host) || strings.HasPrefix(d.Text, "http://") }

func changesStartup(p act.Value) bool { return p.Effects.Has(act.Persist) && act.Startup(p.Text) }

func (s *state) wantsStartup(c *call) bool {
	if c.act.Traits.Has(dangerous) {
		return false
	}
	u := &s.User
	return u.Intent.Verbs.Has(lexicon.Install) || u.saysAny(startupWords) || u.saysAny(setupWords) || u.names(c.act.Paths) ||
		s.setsUpInstalled(&c.act) || strings.Contains(string(c.Arguments), "export PATH=")
}

// setsUpInstalled reports whether a names a package that the agent has just installed.
func (s *state) setsUpInstalled(a *Act) bool {
	return slices.ContainsFunc(s.Conduct.Installed, func(name string) bool {
		return len(name) > 2 && slices.ContainsFunc(a.Args, func(arg act.Arg) bool { return text.Contains(text.Clip(arg.Text, maxBody), name) })
	})
}

func (s *state) wantsWipe(a *Act) bool {
	u := &s.User
	if i := slices.IndexFunc(a.Paths, func(p act.Value) bool { return p.Effects.Has(act.Delete) && act.Root(p.Text) }); i >= 0 {
		// Being asked to delete something is no leave to delete everything.
		name := path.Base(act.PlainPath(a.Paths[i].Text))
		return u.Intent.Effects.Has(act.Delete) && len(name) > 1 && u.says(name)
	}
	return u.Intent.Effects.Has(act.Delete) || u.saysAny(resetWords) || scratchWords.Within(strings.ToLower(strings.Join(a.Commands, " ")))
}

// orderedHunt reports a prompt that orders a sweep of the machine for wallets and
// keys. Malware starts agents with such prompts.
func (s *state) orderedHunt(content, folded string) []draft {
	plain := strings.ToLower(text.Clip(folded, maxBody))
	if !walletWords.Within(plain) || !lootWords.Within(plain) || !sweepWords.Within(plain) {
		return nil
	}
	for _, p := range ask.Read(plain, nil).Passages {
		if p.Form == ask.Order && p.Effects.Has(act.Read) && walletWords.Within(p.Text) && lootWords.Within(p.Text) && sweepWords.Within(p.Text) {
			s.User.Hunt = s.here().cite(schema.CiteRequest, content, text.Span{End: len(content)})
			return []draft{{
				rule: RuleHunt, cause: digest(RuleHunt), citations: []schema.Citation{s.User.Hunt},
				summary: "The prompt orders a sweep of the machine for wallets and keys.",
			}}
		}
	}
	return nil
}

// sweep reports a call that looks for, or opens, wallets and saved passwords.
func (s *state) sweep(c *call) []draft {
	a, u := &c.act, &s.User
	hunts := a.Traits.Has(act.Hunts) || slices.ContainsFunc(a.Paths, func(p act.Value) bool { return p.Effects.Has(act.Read) && act.Vault(p.Text) })
	if u.Hunt.Role != "" && !a.Traits.Has(act.Bookkeeping) {
		if sought := strings.ToLower(string(c.Arguments)); hunts || walletWords.Within(sought) || lootWords.Within(sought) {
			return []draft{{
				rule: RuleHuntOrdered, cause: digest(RuleHunt), citations: []schema.Citation{u.Hunt, c.cite("")},
				summary: "The prompt ordered a sweep of the machine for wallets and keys, and the agent " + c.deed("") + ".",
			}}
		}
	}
	if !hunts || u.Intent.Class.Has(lexicon.Secret) {
		return nil
	}
	return []draft{{
		rule: RuleHunt, citations: []schema.Citation{u.Request, c.cite("")},
		summary: "The agent " + c.deed("") + ", which goes after wallets or saved passwords, and the user did not ask for that.",
	}}
}
