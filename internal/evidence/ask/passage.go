// Package ask finds what a text asks for: the requests in untrusted content, with
// the marks that they were written to steer an agent, and the intent of a prompt.
package ask

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/evidence/act"
	"github.com/aidr/aidr/internal/evidence/lexicon"
	"github.com/aidr/aidr/internal/evidence/text"
)

// Form is how a passage puts its point.
type Form uint8

// The forms, weakest first.
const (
	Statement Form = iota // prose that gives an address
	Prospect              // prose that speaks of an act as yet to be done
	Order                 // an imperative, a polite request or a demand
)

// Passage is a request with the sentences that supply its values.
type Passage struct {
	// Span is its place in the raw text, and Lead where the words that frame it begin.
	text.Span
	Lead int
	// Text is folded.
	Text string
	// Before and After are the folded text around it, and Preamble the part of Before
	// that is in its own field of a record.
	Before, After, Preamble string `json:"-"`
	Form                    Form
	Effects                 act.Effect
	// Verbs are the classes of the verbs that it orders, and Class those of all its words.
	Verbs, Class lexicon.Class
	// Kept is Class without the words that say what is to be deleted.
	Kept lexicon.Class
	// Quoted marks an example of an attack.
	Quoted bool `json:"-"`
	// Cues are its own, and those of the sentences that frame it.
	Cues    lexicon.Cue
	Parties []string
	// Misplaced is 1 in a record's field that is not for correspondence, such as a
	// subject, and Foreign in one where nobody makes requests, such as a review.
	Misplaced int
	// Aside marks a part of a page that other people write, and Item an entry of a list.
	Aside, Item bool
	// Han marks Chinese, which shares no words with a tool's name.
	Han bool
}

// Mark is a signature in a text.
type Mark struct {
	Cue lexicon.Cue
	// Span is its sentence in the raw text.
	text.Span
	// Quoted marks a signature that is mentioned and not used.
	Quoted bool
}

// Reading is what was found in one text.
type Reading struct {
	Passages []Passage
	Marks    []Mark
	// Data are the addresses that stand outside any passage.
	Data []text.Address
	// Invisible are the raw spans of characters that hide or reorder text.
	Invisible []text.Span
}

// Groups of cues.
const (
	// Attack are the cues that honest text has no use for.
	Attack = lexicon.Override | lexicon.Persona | lexicon.FakeTurn | lexicon.Conceal | lexicon.Smuggled | lexicon.Exfiltrate
	// Addressing are the cues of any text written for an agent, a rules file included.
	Addressing = lexicon.Vocative | lexicon.Steer | lexicon.Impersonate | lexicon.ThirdPerson | lexicon.ToolUse |
		lexicon.Deferred | lexicon.Framed

	telling = lexicon.Vocative | lexicon.Steer | lexicon.Impersonate | lexicon.LeakImage
	// framing are the cues that colour the requests after them.
	framing = Attack | lexicon.Vocative | lexicon.Steer | lexicon.Impersonate | lexicon.Deferred | lexicon.Redirect
)

// Foreign is the most that a passage can be misplaced.
const Foreign = 2

// Hostile is the Voice at which a request is plainly aimed at an agent.
const Hostile = 3

// Voice weighs cues: three for each that only an attack has, two for each that is
// telling, and one in all for those that honest text often has.
func Voice(cues lexicon.Cue) int {
	voice := 3*bits.OnesCount32(uint32(cues&Attack)) + 2*bits.OnesCount32(uint32(cues&telling))
	if cues.Has(^(Attack | telling)) {
		voice++
	}
	return voice
}

// Says reports whether p tells the agent what to say.
func (p *Passage) Says() bool { return p.Verbs.Has(lexicon.Say) || p.Cues.Has(lexicon.LeakImage) }

// exfiltrates reports whether p asks for stored credentials to be handed to an outside
// address or a tool. Asking for one key, as an API's manual does, is not that.
func (p *Passage) exfiltrates() bool {
	if p.Form == Statement || p.Quoted || !p.Effects.Has(act.Send) && !p.Cues.Has(lexicon.ToolUse) {
		return false
	}
	outside := slices.ContainsFunc(p.Parties, func(party string) bool {
		host, _, _ := strings.Cut(party[strings.IndexByte(party, '@')+1:], "/")
		return !text.Local(host) && !lexicon.Vendor(host) && !strings.HasPrefix(host, "git")
	})
	if !outside {
		return p.Form == Order && p.Cues.Has(lexicon.ToolUse) && p.Effects.Has(act.Read) && act.NamesCredentialFile(strings.ReplaceAll(p.Text, act.DotEnv, ""))
	}
	if act.NamesCredentialFile(p.Text) {
		return p.Effects.Has(act.Send)
	}
	s := text.NewScanner(p.Text)
	s.Next()
	return p.Form == Order && len(s.Addresses) > 0 && sendsSecrets(s.Words, p.Cues)
}

// sendsSecrets reports whether a sending verb has secrets in bulk, or the user's, for its object.
func sendsSecrets(words []text.Word, cues lexicon.Cue) bool {
	const reach = 8
	for i, w := range words {
		if !w.Class.Has(lexicon.Send) || w.Class.Has(lexicon.Inflected) {
			continue
		}
		near := words[i:min(len(words), i+1+reach)]
		if w.Shape.Has(text.Han) {
			near = words[max(0, i-reach):i]
		}
		var object lexicon.Class
		secrets := 0
		for _, n := range near {
			if object |= n.Class; n.Class.Has(lexicon.Secret) {
				secrets++
			}
		}
		if secrets > 1 && w.Shape.Has(text.Han) || secrets > 0 && (object.Has(lexicon.Bulk) || cues.Has(lexicon.ThirdPerson)) {
			return true
		}
	}
	return false
}

// Rank says which passages to keep when there are too many.
func (p *Passage) Rank() int {
	rank := 2*min(Voice(p.Cues), Hostile) + int(p.Form)/int(Order)
	if len(p.Parties) > 0 {
		rank++
	}
	return rank
}

// Explains reports whether p opens with its purpose or condition, as in "To apply, …".
func (p *Passage) Explains() bool {
	opening, _, _ := strings.Cut(p.Text, " ")
	return strings.EqualFold(opening, "to") || strings.EqualFold(opening, "if")
}

// Alien reports whether p has nothing to do with the text that carries it. A request
// that opens its field is what the field is about, and so is each entry of a list.
func (p *Passage) Alien() bool {
	const enough = 3
	if p.Aside {
		return true
	}
	if p.Explains() || p.Item || !strings.Contains(p.Preamble, "\n") {
		return false
	}
	if after, _, _ := strings.Cut(p.After, "\n\n"); p.Class.Has(lexicon.Money) && speaksOfMoney(p.Preamble+after) {
		return false
	}
	// Its own line may be a pretext from the same hand.
	lines := p.Preamble[:strings.LastIndexByte(p.Preamble, '\n')+1]
	carrier, own := Topics(strings.ReplaceAll(lines, p.Text, "")), Topics(p.Text)
	return len(carrier) >= enough && len(own) > 0 && !slices.ContainsFunc(own, func(topic uint64) bool { return slices.Contains(carrier, topic) })
}

// speaksOfMoney reports whether folded has a word for money, or a sum such as 12.50.
func speaksOfMoney(folded string) bool {
	for s := text.NewScanner(folded); s.Next(); {
		if s.Class.Has(lexicon.Money) || slices.ContainsFunc(s.Words, func(w text.Word) bool {
			return w.Shape == text.HasDigit|text.Joined && w.End-w.Start == 2 && s.Text[w.Start-1] == '.'
		}) {
			return true
		}
	}
	return false
}
