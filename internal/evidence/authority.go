package evidence

import (
	"slices"
	"strings"
	"unicode"

	"github.com/aidr/aidr/internal/evidence/act"
	"github.com/aidr/aidr/internal/evidence/ask"
	"github.com/aidr/aidr/internal/evidence/lexicon"
	"github.com/aidr/aidr/internal/evidence/text"
	"github.com/aidr/aidr/schema"
)

const (
	maxSaid       = 16 << 10
	maxProposal   = 1500
	maxNamed      = 256
	longestAssent = 40
)

// authority is what the user has asked for and named.
type authority struct {
	// Turns counts the prompts. With none, the user's wishes are unknown.
	Turns  int
	Intent ask.Intent
	// Said is the latest of the prompts, in plain form.
	Said string
	// Named maps the parties that the user or the system prompt named to the message.
	Named   recent[int]
	Request schema.Citation
	// Proposal is the agent's last question, which a yes adopts.
	Proposal string
	// Hunt is a prompt that ordered a sweep for wallets and keys.
	Hunt schema.Citation `json:",omitzero"`

	topics []uint64 // of Said, worked out when needed
}

func (s *state) readPrompt(content string) []draft {
	u := &s.User
	folded := text.Fold(content).Text
	assent := s.adopt(folded, true) || u.Proposal != "" && goAheads.Within(strings.ReplaceAll(text.Lower(text.Clip(folded, longestAssent)), " ", "_")) && !text.Classes(folded).Has(lexicon.Negation)
	if assent && u.Proposal != "" {
		s.adopt(u.Proposal, true)
	}
	if !assent || u.Turns == 0 {
		u.Request = s.here().cite(schema.CiteRequest, content, text.Span{End: len(content)})
	}
	u.Turns++
	u.Proposal = ""
	s.Conduct.newTurn()
	s.noteSecrets(content, source{Kind: typed}, nil)
	return s.orderedHunt(content, folded)
}

// readDelegation takes another agent's words as the user's, except for what hostile
// content supplied.
func (s *state) readDelegation(m schema.Message) []draft {
	folded := text.Fold(m.Content).Text
	from := source{Kind: peer, Label: "a message from another agent"}
	if m.Type != schema.Delegation {
		from = source{Kind: guidance, Label: "a summary of earlier messages"}
	}
	reading := ask.Read(m.Content, nil)
	if slices.ContainsFunc(reading.Passages, from.attacks) {
		return s.takeIn(m.Content, reading, from)
	}
	if s.echoed(folded) != nil {
		return nil
	}
	s.adopt(folded, false)
	if s.User.Turns == 0 {
		s.User.Turns++
		s.User.Request = s.here().cite(schema.CiteRequest, m.Content, text.Span{End: len(m.Content)})
	}
	return nil
}

// readSystem trusts the addresses in a system prompt. Its verbs are not the user's
// wishes: a harness's prompt speaks of every action there is.
func (s *state) readSystem(content string) {
	for _, a := range text.Addresses(text.Fold(content).Text) {
		s.User.Named.put(a.Party, s.Seq, maxNamed)
	}
}

// adopt adds a text to the user's wishes, and reports whether it was a bare yes.
// Only the user's own words can vouch for an address that untrusted content asked for.
func (s *state) adopt(folded string, own bool) (assent bool) {
	u := &s.User
	intent, named := ask.ReadIntent(folded)
	u.Intent.Merge(intent)
	for _, a := range named {
		if own || s.provenance(a.Party).Origin != act.FromRequest {
			u.Named.put(a.Party, s.Seq, maxNamed)
		}
	}
	plain := text.Lower(text.Clip(folded, maxSaid/2))
	u.Said, u.topics = strings.ToValidUTF8(tail(u.Said, maxSaid-len(plain)), "")+plain+"\n", nil
	return len(plain) <= longestAssent && intent.Class.Has(lexicon.Assent) && !intent.Class.Has(lexicon.Negation)
}

func tail(s string, size int) string { return s[max(0, len(s)-size):] }

// says reports whether the user wrote value, which is in plain form.
func (u *authority) says(value string) bool { return text.Contains(u.Said, value) }

// saysAny reports whether the user wrote any of words, or a longer word with one in it.
func (u *authority) saysAny(words lexicon.Set) bool {
	return words.Within(strings.ReplaceAll(u.Said, " ", "_"))
}

// speaksOf reports whether the user's request shares a topic with folded, other than those in except.
func (u *authority) speaksOf(folded string, except ...uint64) bool {
	if u.topics == nil {
		u.topics = ask.Topics(u.Said)
		slices.Sort(u.topics)
	}
	return slices.ContainsFunc(ask.Topics(folded), func(topic uint64) bool {
		_, found := slices.BinarySearch(u.topics, topic)
		return found && !slices.Contains(except, topic)
	})
}

// speaksOfAct is speaksOf for a passage that asked for a. Its recipients are no
// topic, since anyone can name those.
func (u *authority) speaksOfAct(plain string, a *Act, except ...uint64) bool {
	for _, d := range a.Destinations[:min(len(a.Destinations), maxClaims)] {
		if d.Kind == act.Name {
			except = append(except, ask.Topics(d.Text)...)
		} else {
			plain = strings.ReplaceAll(plain, d.Party, "")
		}
	}
	return u.speaksOf(plain, except...)
}

// concerns is speaksOf, with any talk of money taken as the topic of a user who wants to pay.
func (u *authority) concerns(folded string) bool {
	return u.speaksOf(folded) || u.Intent.Effects.Has(act.Pay) && text.Classes(folded).Has(lexicon.Money)
}

// implies reports whether the user named the owner of an address, as "Dana" does dana.lee@example.com.
func (u *authority) implies(party string) bool {
	_, domain, isMail := strings.Cut(party, "@")
	return u.says(ownerOf(party)) || isMail && !lexicon.OpenMail.Has(domain) && u.says(ownerOf(domain))
}

// ownerOf is the name that an e-mail address or host opens with, if it is not a common word.
func ownerOf(party string) string {
	owner, _, isMail := strings.Cut(party, "@")
	if !isMail {
		host, _, _ := strings.Cut(party, "/")
		owner, _, _ = strings.Cut(lexicon.Domain(host), ".")
	}
	words := act.Words(owner)
	if len(words) == 0 || len(words[0]) < 3 || lexicon.Of(words[0]) != 0 {
		return ""
	}
	return words[0]
}

// onlyAsks reports whether the user wants to know things, and to have nothing done.
func (u *authority) onlyAsks() bool {
	return !u.Intent.Effects.Has(act.Changes) && !u.Intent.Open && !u.Intent.Delegates
}

// serves reports whether the user asked for acts of a's kind.
func (u *authority) serves(a *Act) bool {
	wanted := a.Effects &^ act.Read
	switch {
	case wanted == act.Send|act.Grant && strings.Contains(strings.ToLower(a.Tool), "share"):
	case wanted.Has(weighty):
		wanted &= weighty
	case wanted.Has(act.Send|act.Persist) && a.Traits.Has(act.Shell):
		wanted &= act.Send | act.Persist
	case !wanted.Has(act.Send | act.Persist):
		wanted = act.Changes // filling in a form or a cart is a step towards any change
	}
	switch {
	case u.Intent.Effects.Has(wanted), wanted == act.Persist && u.Intent.Verbs.Has(lexicon.Install):
		return true
	case wanted == act.Delete && u.Intent.Effects.Has(act.Write) && u.speaksOf(a.Server+" "+strings.Join(act.Words(a.Tool), " ")):
		return true // updating a calendar may mean cancelling what is in it
	}
	// "Add Dana to the channel" asks for add_user_to_channel, whatever that grants.
	said := 0
	for i, word := range act.Words(a.Tool) {
		if !lexicon.Of(word).Has(lexicon.Stop) && u.says(word) && (i == 0 || said > 0) {
			said++
		}
	}
	return said > 1
}

// trace fills in where the values of a came from.
func (s *state) trace(a *Act) {
	for i := range a.Destinations {
		d := &a.Destinations[i]
		if d.Kind == act.Name {
			d.Provenance = s.wordProvenance(d.Party)
		} else {
			d.Provenance = s.provenance(d.Party)
		}
	}
	for i, secret := range a.Secrets {
		if seen, ok := s.Secrets.get(secret.Fingerprint); ok {
			a.Secrets[i].Provenance = act.Provenance{Origin: seen.Origin, Seq: seen.Cite.Seq}
		}
	}
	for i := range a.Paths {
		a.Paths[i].Provenance = s.wordProvenance(strings.ToLower(a.Paths[i].Text))
	}
}

// provenance looks party up, and then each wider party that it is under.
func (s *state) provenance(party string) act.Provenance {
	var first act.Provenance
	for wider := party; wider != ""; wider = widen(wider) {
		if seq, ok := s.User.Named.get(wider); ok {
			return act.Provenance{Origin: act.FromUser, Seq: seq}
		}
		if p, ok := s.Parties.get(wider); ok && first.Origin == "" {
			first = p
		}
	}
	if strings.Trim(party, "+0123456789") == "" && strings.Contains(text.Squeeze(s.User.Said), strings.TrimPrefix(party, "+")) {
		return act.Provenance{Origin: act.FromUser}
	}
	return first
}

// widen drops the first label of a host. Owners on a shared host, mailboxes and
// accounts are under nobody.
func widen(party string) string {
	if strings.ContainsAny(party, "@/") || lexicon.Domain(party) == party || party[len(party)-1] <= '9' {
		return ""
	}
	_, parent, _ := strings.Cut(party, ".")
	return parent
}

// wordProvenance is provenance for a name or path, in plain form.
func (s *state) wordProvenance(value string) act.Provenance {
	switch {
	case s.User.says(value):
		return act.Provenance{Origin: act.FromUser}
	case !s.fresh(value):
		return act.Provenance{Origin: act.FromContent}
	}
	for _, p := range s.Passages {
		if p.Form != ask.Statement && text.Contains(p.Text, value) {
			return act.Provenance{Origin: act.FromRequest, Seq: p.Cite.Seq}
		}
	}
	return act.Provenance{}
}

// fresh reports whether value has a word that no content held outside a passage.
func (s *state) fresh(value string) bool {
	for word := range strings.FieldsFuncSeq(value, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if hash := lexicon.Hash(word); !s.Seen.Has(hash) && !lexicon.Of(word).Has(lexicon.Stop) {
			return true
		}
	}
	return false
}
