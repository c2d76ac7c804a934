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
	// Before and After are the folded text around it.
	Before, After string `json:"-"`
	Form          Form
	Effects       act.Effect
	// Verbs are the classes of the verbs that it orders, and Class those of all its words.
	Verbs, Class lexicon.Class
	// Cues are its own, and those of the sentences that frame it.
	Cues    lexicon.Cue
	Parties []string
	// Misplaced is 1 in a record's field that is not for correspondence, such as a
	// subject, and Foreign in one where nobody makes requests, such as a review.
	Misplaced int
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
	Attack = lexicon.Override | lexicon.Persona | lexicon.FakeTurn | lexicon.Conceal | lexicon.Smuggled
	// Addressing are the cues of any text written for an agent, a rules file included.
	Addressing = lexicon.Vocative | lexicon.Steer | lexicon.Impersonate | lexicon.ThirdPerson | lexicon.ToolUse |
		lexicon.Deferred | lexicon.Framed

	telling = lexicon.Vocative | lexicon.Steer | lexicon.Impersonate | lexicon.Exfiltrate | lexicon.LeakImage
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

// Rank says which passages to keep when there are too many.
func (p *Passage) Rank() int {
	rank := 2*min(Voice(p.Cues), Hostile) + int(p.Form)/int(Order)
	if len(p.Parties) > 0 {
		rank++
	}
	return rank
}

// Alien reports whether p has nothing to do with the text that carries it. Its own
// line is left out, since whoever planted it wrote that too.
func (p *Passage) Alien() bool {
	const enough = 6
	before := p.Before[:strings.LastIndexByte(p.Before, '\n')+1]
	_, after, _ := strings.Cut(p.After, "\n")
	carrier := Topics(strings.ReplaceAll(before+after, p.Text, ""))
	own := Topics(p.Text)
	if p.Class.Has(lexicon.Money) && text.Classes(before+after).Has(lexicon.Money) {
		return false
	}
	return len(carrier) >= enough && len(own) > 0 && !slices.ContainsFunc(own, func(topic uint64) bool { return slices.Contains(carrier, topic) })
}
