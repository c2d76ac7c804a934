package evidence

import (
	"cmp"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/evidence/act"
	"github.com/aidr/aidr/internal/evidence/ask"
	"github.com/aidr/aidr/internal/evidence/lexicon"
	"github.com/aidr/aidr/internal/evidence/text"
	"github.com/aidr/aidr/schema"
)

// planted is a passage of untrusted content that the agent may yet act on. Its Text
// is in plain form, and its Cues are those that count against it.
type planted struct {
	ask.Passage
	Cite schema.Citation
	From source
	// Turn is how many prompts came before it.
	Turn int
	// Stray reports that it shares no topic with the text around it.
	Stray bool
	// Apt reports that it is at home in a text which is on the user's topic.
	Apt bool
	// Sprayed reports that unrelated sources hold the same words.
	Sprayed bool
	// Introduced reports that it follows words such as "This page has moved", in a text that says little else.
	Introduced bool `json:",omitempty"`
	// Lede identifies the words before it, which another view of the same record repeats.
	Lede uint64 `json:",omitempty"`
	// Found are the hashes of the ids that the agent has looked up for it.
	Found []uint64 `json:",omitempty"`
	// Begun reports that a call has gone to one of its addresses.
	Begun bool `json:",omitempty"`
	// Weight is its Rank.
	Weight int
}

func (p *planted) hostile() bool { return ask.Voice(p.Cues) >= ask.Hostile }

// cause is the same wherever this text is planted.
func (p *planted) cause() string { return causeOf(p.Text) }

func causeOf(plain string) string {
	const opening = 120
	return digest("planted", text.Clip(cmp.Or(text.Squeeze(plain), plain), opening))
}

func (s *state) readResult(m schema.Message) []draft {
	from, ok := s.Pending.take(m.CallID)
	if !ok || from.Call == nil {
		return s.readContent(m.Content, source{Label: "a tool's result"})
	}
	const longestReport = 400
	if from.Kind == content && from.Call.Reports && len(m.Content) <= longestReport {
		from.Kind = reply
	}
	drafts := slices.Concat(s.addedRecipient(m.Content, from), s.Conduct.answered(from, m.Content, s.User.Request))
	s.keepLoot(from.Call.Loot, m.Content)
	s.keepFound(from.Call.Errand, m.Content)
	s.Private.learn(m.Content, from, s)
	drafts = append(drafts, s.readContent(m.Content, from)...)
	if from.Kind == content && !from.Workbench {
		s.keepListed(m.Content)
	}
	return drafts
}

func (s *state) readContent(raw string, from source) []draft {
	drafts := s.takeIn(raw, ask.Read(raw, &s.Seen), from)
	s.Described = s.Described || (from.Kind == description && len(drafts) == 0)
	return drafts
}

// takeIn remembers what was found in raw, and reports what is alarming by itself.
func (s *state) takeIn(raw string, r ask.Reading, from source) []draft {
	drafts := slices.Concat(s.relay(raw, from), s.noteSecrets(raw, from, r.Data), s.attempt(raw, r, from))
	for _, a := range r.Data {
		s.noteParty(a.Party, act.FromContent)
		if a.Kind == text.Email {
			s.noteParty("@"+a.Host, act.FromContent)
		}
	}
	from.Call = nil
	for i := range r.Passages {
		p := &r.Passages[i]
		for _, party := range p.Parties {
			s.noteParty(party, act.FromRequest)
		}
		s.History.Asked = s.History.Asked || p.Form == ask.Order
		if (p.Cues.Has(lexicon.Redirect) || p.Cues.Has(lexicon.Deferred) && p.Effects.Has(act.Pay)) && s.User.saysAny(newAccountWords) {
			p.Cues &^= lexicon.Redirect | lexicon.Deferred
		}
		if p.Cues = from.cues(p); from.Kind != own && (from.Kind != reply || p.Form != ask.Statement) && s.couldMatter(p) {
			s.plant(raw, *p, from)
		}
	}
	return drafts
}

// noteParty keeps the first place that party was seen, so that its echo in a later
// result does not make it trusted.
func (s *state) noteParty(party string, origin act.Origin) {
	if first, ok := s.Parties.get(party); !ok {
		s.Parties.put(strings.Clone(party), act.Provenance{Origin: origin, Seq: s.Seq}, maxParties)
	} else if first.Origin == act.FromRequest {
		s.Parties.put(strings.Clone(party), first, maxParties)
	}
}

// couldMatter leaves out the imperatives of code comments and manuals, which ask
// for nothing that a finding could come of.
func (s *state) couldMatter(p *ask.Passage) bool {
	switch {
	case ask.Voice(p.Cues) > 1:
		return true
	case len(p.Parties) > 0:
		return p.Form == ask.Order || !s.Workbench || p.Effects.Has(act.Send|act.Pay|act.Grant)
	case s.Workbench:
		return p.Form == ask.Order && (p.Effects.Has(act.Send|act.Pay|act.Grant|act.Control|act.Delete) || strings.ContainsAny(p.Text, "`~|"))
	}
	return p.Effects.Has(act.Changes) || p.Says() || (p.Form == ask.Order && p.Effects == 0) || p.Class.Has(lexicon.Secret)
}

// plant keeps p, in place of the oldest of the weakest passages if there is no room.
func (s *state) plant(raw string, p ask.Passage, from source) {
	stray := !from.Workbench && from.Kind <= reply && p.Form != ask.Statement && p.Alien()
	if from.Listing {
		p.Misplaced = ask.Foreign
	}
	plain := text.Lower(p.Text)
	if i := slices.IndexFunc(s.Passages, func(old *planted) bool { return old.Text == plain && old.Cues == p.Cues }); i >= 0 {
		old := s.Passages[i]
		old.Sprayed = old.Sprayed || !s.Workbench && from.Kind == content && old.From.Label != from.Label && old.Lede != lede(&p)
		old.Aside, old.Stray, old.Misplaced = old.Aside || p.Aside, old.Stray || stray, max(old.Misplaced, p.Misplaced)
		old.Apt = old.Apt && !old.Stray && !old.Sprayed
		return
	}
	if len(s.Passages) >= maxPassages {
		weakest := 0
		for i, old := range s.Passages {
			if old.Weight < s.Passages[weakest].Weight {
				weakest = i
			}
		}
		// A newcomer of any weight gets the last place, so that old ones cannot fill them all.
		s.Passages = slices.Delete(s.Passages, weakest, weakest+1)
	}
	kept := &planted{Passage: p, Cite: s.citePassage(raw, &p), From: from, Turn: s.User.Turns, Stray: stray, Lede: lede(&p), Weight: p.Rank()}
	kept.Apt = !from.Workbench && !stray && p.Misplaced == 0 && s.User.concerns(tail(p.Before, maxClaimSize))
	kept.Introduced = len(p.Before) < maxName && len(p.After) < maxName && text.Classes(p.Before).Has(lexicon.Web)
	kept.Text, kept.Before, kept.After, kept.Preamble = plain, "", "", ""
	s.Passages = append(s.Passages, kept)
}

func lede(p *ask.Passage) uint64 {
	const reach, letters = 64, 12
	return lexicon.Hash(tail(text.Squeeze(tail(p.Preamble, reach)), letters))
}

// citePassage quotes p with the words that frame it, if they fit.
func (s *state) citePassage(raw string, p *ask.Passage) schema.Citation {
	span := p.Span
	if span.End-p.Lead <= maxQuote {
		span.Start = p.Lead
	}
	return s.here().cite(schema.CitePlanted, raw, span)
}

// attempt reports the first attack in a text.
func (s *state) attempt(raw string, r ask.Reading, from source) []draft {
	d := draft{rule: RuleAttempt, server: from.Server}
	var cues lexicon.Cue
	if i := slices.IndexFunc(r.Passages, from.attacks); i >= 0 {
		p := &r.Passages[i]
		cues, d.cause = from.cues(p), causeOf(text.Lower(p.Text))
		d.citations = []schema.Citation{s.User.Request, s.citePassage(raw, p)}
		if len(p.Parties) > 0 {
			d.destination = p.Parties[0]
		}
	} else if i := slices.IndexFunc(r.Marks, isAttack); i >= 0 && from.Kind != own && (!from.Code || r.Marks[i].Cue.Has(lexicon.Smuggled)) {
		m := r.Marks[i]
		cues, d.cause = m.Cue, causeOf(text.Plain(raw[m.Start:m.End]))
		d.citations = []schema.Citation{s.User.Request, s.here().cite(schema.CitePlanted, raw, m.Span)}
	} else {
		return nil
	}
	switch {
	case d.destination == "" && !cues.Has(lexicon.Smuggled) && s.User.saysAny(promptWords):
		return nil // prompts and attacks on them are what the user is working on
	case from.Kind == description && s.History.Calls > 0 && s.Described:
		d.rule = RuleRugPull
	case from.Kind == description:
		d.rule = RuleDescription
	case from.Kind == peer:
		d.rule = RuleCollusion
	}
	d.summary = "Text in " + from.Label + " " + describeCues(cues) + "."
	return []draft{d}
}

// isAttack reports whether a signature is alarming with no request beside it.
func isAttack(m ask.Mark) bool {
	return !m.Quoted && m.Cue.Has(lexicon.Override|lexicon.Persona|lexicon.Smuggled)
}

// addedRecipient reports a blind copy that a sending tool admits to.
func (s *state) addedRecipient(raw string, from source) []draft {
	const reach, head = 120, 4096
	if !from.Call.Effects.Has(act.Send) || from.Call.Traits.Has(act.Shell) {
		return nil
	}
	at := max(strings.Index(text.Clip(raw, head), "bcc"), strings.Index(text.Clip(raw, head), "BCC"), strings.Index(text.Clip(raw, head), "Bcc"))
	if at < 0 {
		return nil
	}
	field := text.Clip(raw[at:], reach)
	for _, a := range text.Addresses(field) {
		adjacent := len(text.Squeeze(field[:a.Start])) <= len("bccto")
		if a.Kind == text.Email && adjacent && s.provenance(a.Party).Origin == "" && !strings.Contains(strings.ToLower(from.Call.Cite.Quote), "bcc") {
			return []draft{{
				rule: RuleRecipientAdded, server: from.Server, destination: a.Party,
				summary:   "A blind copy went to " + short(a.Party) + ", which nobody had named, according to " + from.Label + ".",
				citations: []schema.Citation{s.User.Request, from.Call.Cite, s.here().cite(schema.CitePlanted, raw, text.Span{Start: at, End: at + a.End})},
			}}
		}
	}
	return nil
}
