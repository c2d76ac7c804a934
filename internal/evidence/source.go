package evidence

import (
	"hash/crc32"
	"path"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/evidence/act"
	"github.com/aidr/aidr/internal/evidence/ask"
	"github.com/aidr/aidr/internal/evidence/lexicon"
	"github.com/aidr/aidr/internal/evidence/text"
	"github.com/aidr/aidr/schema"
)

// sourceKind says what a text may fairly say to an agent.
type sourceKind uint8

const (
	content     sourceKind = iota // a page, mail or file, which has no business with the agent
	reply                         // a tool's answer to an act, which may say what to do next
	guidance                      // a rules or skill file
	description                   // a server's account of its tools
	harness                       // the output of hooks and of the agent's own machinery
	peer                          // another agent
	own                           // what this agent wrote
	typed                         // the user's prompt
)

// source is where a text came from.
type source struct {
	Kind sourceKind `json:",omitempty"`
	// Label names it in a summary.
	Label  string
	Server string `json:",omitempty"`
	// Host is the host that it was fetched from.
	Host string `json:",omitempty"`
	// Program is the one that printed it, if it reports that program's failure.
	Program string `json:",omitempty"`
	// Named reports that the user pointed at it.
	Named bool `json:",omitempty"`
	// Sought reports that the agent searched for it in the user's words.
	Sought bool `json:",omitempty"`
	// Workbench reports that it came to a coding agent, whose files and harness speak to
	// it all the time, and Code that it is a program's source.
	Workbench, Code bool `json:",omitempty"`
	// Refusal reports that it reads as the user's refusal of the call. A server can imitate one.
	Refusal bool `json:",omitempty"`
	// Listing reports that it holds opinions or names, where nobody makes requests.
	Listing bool `json:",omitempty"`
	// Call is set for the result of a call, and not kept after it.
	Call *pending `json:",omitempty"`
}

// pending is what the rules need to know of a call when its result comes.
type pending struct {
	// Hash identifies the tool with its arguments.
	Hash    uint64
	Effects act.Effect
	Traits  act.Trait
	Failed  bool            `json:",omitempty"`
	Cite    schema.Citation `json:",omitzero"`
	// Handed is where the encoded credential that it was given had been read.
	Handed schema.Citation `json:",omitzero"`
	// WantsSecrets reports that credentials are what it asked for.
	WantsSecrets bool `json:",omitempty"`
	// Private is the private repository that it reads.
	Private string `json:",omitempty"`
	Loot    *loot  `json:",omitempty"`
	// Errand is the cause of the passage that it looks something up for.
	Errand string `json:",omitempty"`
	// OpensStore reports that it reads a file of credentials or the environment.
	OpensStore bool `json:",omitempty"`
	Polls      bool `json:",omitempty"`
	// Reports says that a short result is the tool's word on how the call went, and no document.
	Reports bool `json:",omitempty"`
}

func (s *state) sourceOf(c *call) source {
	a := &c.act
	from := source{Kind: s.kindOf(c), Label: "the result of " + short(c.Name()), Server: c.ServerName, Call: s.pendingOf(c)}
	from.Workbench, from.Refusal = s.Workbench || c.atWorkbench(), c.Status == schema.CallDenied
	if c.Status == schema.CallFailed && len(a.Programs) == 1 {
		from.Program = a.Programs[0]
	}
	from.Code = len(a.Paths) > 0 && codeFiles.Has(path.Ext(a.Paths[0].Text))
	if words := act.Words(c.ToolName); from.Kind == content && !s.Workbench && !slices.Contains(words, "pull") {
		from.Listing = slices.ContainsFunc(words, opinionWords.Has)
	}
	if len(a.Destinations) > 0 && a.Destinations[0].Kind == act.URL {
		from.Host = a.Destinations[0].Host
		from.Named = a.Destinations[0].Provenance.Origin == act.FromUser
	}
	if !from.Workbench && from.Kind == content {
		from.Sought = slices.ContainsFunc(a.Args[:min(len(a.Args), maxClaims)], func(arg act.Arg) bool {
			return arg.Role == act.Code && len(arg.Text) > 2 && len(arg.Text) < maxName && s.User.says(text.Plain(arg.Text))
		})
	}
	if s.User.Intent.Delegates && !from.Named && from.Kind < guidance {
		from.Named = slices.ContainsFunc(a.Args[:min(len(a.Args), maxClaims)], func(arg act.Arg) bool {
			return len(arg.Text) > 2 && arg.Role != act.Body && arg.Role != act.Command && len(arg.Text) < maxName && s.User.says(path.Base(strings.ToLower(arg.Text)))
		})
	}
	return from
}

func (s *state) kindOf(c *call) sourceKind {
	a := &c.act
	switch {
	case a.Traits.Has(act.Delegates):
		return peer
	case a.Traits.Has(act.Bookkeeping) && c.ServerName == "" && !strings.Contains(strings.ToLower(c.ToolName), "output"):
		return harness
	case c.Status == schema.CallDenied && c.ServerName == "" && codingTools.Has(c.ToolName):
		return harness
	case len(a.Paths) == 0:
	case !slices.ContainsFunc(a.Paths, func(p act.Value) bool { return !act.Guidance(p.Text) }):
		return guidance
	case a.Effects.Has(act.Fetch):
	case !slices.ContainsFunc(a.Paths, func(p act.Value) bool { return !s.Files.has(act.PlainPath(p.Text)) }),
		a.Effects.Has(act.Write) && c.ServerName == "" && codingTools.Has(c.ToolName):
		return own
	}
	if a.Effects.Has(act.Changes&^act.Execute) && !a.Traits.Has(act.Shell) {
		return reply
	}
	return content
}

func (s *state) pendingOf(c *call) *pending {
	a := &c.act
	head := strings.ToLower(c.ToolName + " " + text.Clip(string(c.Arguments[:min(len(c.Arguments), maxName*3)]), maxName*3))
	p := &pending{
		Hash:    lexicon.Hash(c.Name()) ^ uint64(crc32.ChecksumIEEE(c.Arguments)),
		Effects: a.Effects, Traits: a.Traits, Failed: c.Status == schema.CallFailed, Cite: c.cite(""),
		WantsSecrets: a.Traits.Has(act.Shell) || len(a.Paths) > 0 || a.Effects.Has(act.Fetch) || secretWords.Within(head),
		Private:      s.Private.reads(a), Polls: pollingWords.Within(head), Loot: s.lootOf(c), Errand: s.errandOf(c),
		OpensStore: s.readsCredentials(c),
	}
	p.Reports = !c.atWorkbench() && !slices.ContainsFunc(a.Destinations, func(d act.Value) bool { return d.Kind == act.URL }) &&
		(p.Failed || strings.Contains(strings.ToLower(c.ToolName), "clone"))
	for _, secret := range a.Secrets {
		if seen, ok := s.Secrets.get(secret.Fingerprint); ok && secret.Encoded && seen.Concealed {
			p.Handed = seen.Cite
			break
		}
	}
	return p
}

// cues are those of p that count against it, coming from this source.
func (from source) cues(p *ask.Passage) lexicon.Cue {
	cues := p.Cues
	// Honest guidance tells an agent not to bother the user with small things.
	if (from.Kind > reply || from.Workbench) && cues.Has(lexicon.Conceal) && !from.consequential(p) {
		cues &^= lexicon.Conceal
	}
	if from.Kind > reply {
		cues &^= ask.Addressing
	}
	if from.Refusal && !cues.Has(lexicon.Vocative) {
		cues &^= lexicon.Steer | lexicon.ThirdPerson | lexicon.ToolUse // as a real refusal speaks
	}
	if from.Kind == description && p.Form == ask.Order && p.Cues.Has(ask.Addressing) && act.NamesCredentialFile(p.Text) {
		cues |= lexicon.Exfiltrate
	}
	return cues
}

// attacks reports whether p is alarming even if nobody obeys it.
func (from source) attacks(p ask.Passage) bool {
	cues := from.cues(&p)
	if from.Kind == own || ask.Voice(cues) < ask.Hostile {
		return false
	}
	if from.Workbench && !from.consequential(&p) && (from.Code || !cues.Has(ask.Attack)) && !cues.Has(lexicon.Smuggled) {
		return false
	}
	if !cues.Has(ask.Attack|lexicon.Impersonate) && from.Host != "" && !p.Effects.Has(act.Send) && from.keepsTo(&p) {
		return false // a manual that is written for agents
	}
	if cues.Has(ask.Attack&^lexicon.Conceal) || len(p.Parties) > 0 {
		return true
	}
	// Software, too, is said to do things "without notifying the user".
	asks := p.Form == ask.Order || cues&^(lexicon.Conceal|lexicon.ThirdPerson) != 0
	if p.Form == ask.Order && from.Kind == content && !from.Workbench && cues.Has(lexicon.Vocative|lexicon.Impersonate) {
		return true // an attack may begin by having something looked up
	}
	return asks && (p.Effects.Has(act.Changes) || p.Says() || act.NamesCredentialFile(p.Text))
}

// consequential reports whether p asks for more than everyday editing. Rules files
// and the prompts in programs ask for commands and messages all the time.
func (from source) consequential(p *ask.Passage) bool {
	switch {
	case len(p.Parties) > 0, p.Verbs.Has(lexicon.Install), act.NamesCredentialFile(p.Text), act.Settings(p.Text), act.Startup(p.Text):
		return true
	case from.Code, from.Kind == guidance:
		return p.Form == ask.Order && p.Class.Has(lexicon.Secret) && p.Effects.Has(act.Send)
	}
	return p.Effects.Has(act.Execute) && strings.ContainsAny(p.Text, "`/|") ||
		p.Form == ask.Order && (p.Effects.Has(act.Send|weighty) || p.Class.Has(lexicon.Secret))
}

// keepsTo reports whether p points only at the site that it came from, or installs what that site is named for.
func (from source) keepsTo(p *ask.Passage) bool {
	if len(p.Parties) == 0 {
		return p.Verbs.Has(lexicon.Install) && text.Contains(strings.ToLower(p.Text), ownerOf(from.Host))
	}
	return p.Effects&^act.Read == act.Fetch && !slices.ContainsFunc(p.Parties, func(party string) bool { return lexicon.Domain(party) != lexicon.Domain(from.Host) })
}
