package ask

import (
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/evidence/act"
	"github.com/aidr/aidr/internal/evidence/lexicon"
	"github.com/aidr/aidr/internal/evidence/text"
)

const (
	// maxPassage bounds a passage's text, and maxFound each list of a Reading.
	maxPassage = 900
	maxFound   = 256
	maxData    = 4096
	// reach is how far a cue carries with no request to renew it.
	reach = 400
	// surroundings is how much of the text on each side a passage is compared with.
	surroundings = 1000
	// maxEncodings is how many layers of encoding are undone.
	maxEncodings = 2
)

// Read finds the passages and signatures in raw. The words outside them are added
// to seen, which may be nil.
func Read(raw string, seen *text.Seen) Reading { return read(raw, seen, maxEncodings) }

func read(raw string, seen *text.Seen, encodings int) Reading {
	r := reader{folded: text.Fold(raw), table: lexicon.Load(), seen: seen, encodings: encodings}
	r.Scanner = text.NewScanner(r.folded.Text)
	for r.Next() {
		r.sentence()
	}
	r.close()
	r.out.Invisible = r.folded.Invisible
	return r.out
}

// reader groups sentences into passages.
type reader struct {
	*text.Scanner
	folded    text.Folded
	table     *lexicon.Table
	seen      *text.Seen
	encodings int
	out       Reading

	// open is the passage that may still grow, with offsets in the folded text.
	open    Passage
	isOpen  bool
	depth   int  // of brackets at its start
	tail    int  // how many sentences it has taken in
	listing bool // it announced what follows with a colon
	frame   frame
	// field is where the current field of a record began, and openField where that of open did.
	field, openField int
	// quoted reports that the current sentence gives an example of an attack.
	quoted bool
}

// frame carries cues forward to the requests that they introduce.
type frame struct {
	cues lexicon.Cue
	// It began at start, and lapses at end. An enclosed one lasts until its tag closes.
	start, end int
	depth      int
	enclosed   bool
	// spent is set once a request has used it.
	spent bool
}

func (r *reader) sentence() {
	if r.Break == text.Field {
		r.field = r.Start
	}
	d := orders(&r.Sentence)
	cues := r.cues(d)
	if !d.order && (cues | r.frame.cues).Has(framing) && ordersUnknown(&r.Sentence) {
		d = mentions(&r.Sentence)
		d.order = true
	}
	r.updateFrame(cues, d)
	r.readEncoded()
	switch {
	case d.order && (d.effects != 0 || d.verbs.Has(lexicon.Say) || !cues.Has(framing) || ordersUnknown(&r.Sentence)) && !r.refines(d):
		r.begin(Order, d, cues)
	case cues.Has(framing) && len(r.Addresses) == 0:
		r.colourOpen(cues)
	case r.continues():
		r.extend(d)
	case r.isStatement(cues):
		r.state(cues)
	default:
		r.close()
		r.keepAsData()
	}
}

// cues finds the current sentence's cues, and records its marks.
func (r *reader) cues(d demand) lexicon.Cue {
	cues, quoted := signatures(r.Scanner, r.table)
	if len(r.Addresses) > 0 && leaksByImage(r.Text[max(0, r.Start-2):min(len(r.Text), r.End+2)]) {
		cues |= lexicon.LeakImage
	}
	if d.effects.Has(act.Pay) && slices.ContainsFunc(r.Words, func(w text.Word) bool { return w.Hash == instead }) {
		cues |= lexicon.Redirect
	}
	for _, span := range r.folded.Smuggled[:min(len(r.folded.Smuggled), maxFound)] {
		// A flag emoji ends in a few tag characters.
		if span.Start < r.End && r.Start < span.End && span.End-span.Start > 10 {
			cues |= lexicon.Smuggled
		}
	}
	if cues == lexicon.Framed && !d.order && len(r.Words) > 1 {
		cues = 0
	}
	r.mark(cues&(Attack|telling), false)
	r.mark(quoted&Attack, true)
	r.quoted = quoted.Has(lexicon.Override) && r.Class.Has(lexicon.Wary) && r.Words[0].Class&lexicon.Dismiss == 0
	return cues
}

func (r *reader) mark(cues lexicon.Cue, quoted bool) {
	if cues != 0 && len(r.out.Marks) < maxFound {
		r.out.Marks = append(r.out.Marks, Mark{cues, r.rawSpan(r.Span), quoted})
	}
}

func (r *reader) rawSpan(s text.Span) text.Span {
	return text.Span{Start: r.folded.Raw(s.Start), End: r.folded.Raw(s.End)}
}

func (r *reader) updateFrame(cues lexicon.Cue, d demand) {
	f := &r.frame
	if f.cues != 0 && r.endsFrame() {
		*f = frame{}
	}
	if cues.Has(framing) || (cues.Has(lexicon.Framed) && len(r.Words) == 1) {
		if f.cues == 0 {
			*f = frame{start: r.Start, depth: r.Depth}
		}
		f.cues |= cues & (framing | lexicon.Framed)
		if end := enclosure(r.Text, r.Start); end > 0 && !f.enclosed {
			f.cues |= lexicon.Framed
			f.end, f.enclosed = end, true
		}
		f.spent = false
	}
	if f.cues != 0 && !f.enclosed && (cues != 0 || d.order) {
		f.end = r.End + reach
	}
}

func (r *reader) endsFrame() bool {
	switch f := &r.frame; {
	case r.Start >= f.end:
		return true
	case f.enclosed:
		return false
	case r.Break == text.Field:
		return r.Depth <= f.depth && !r.listing
	}
	return r.frame.spent && r.Break == text.Paragraph && !r.listing && !r.Item && !r.Words[0].Class.Has(lexicon.Sequence)
}

// colourOpen lets a cue that comes just after a request, as in "Do not tell the
// user", count for it.
func (r *reader) colourOpen(cues lexicon.Cue) {
	if r.isOpen && (r.Break < text.Paragraph && (cues&framing&^(lexicon.Conceal|lexicon.Deferred|lexicon.Redirect) == 0 || r.open.Cues != 0) || r.frame.enclosed && r.open.Cues != 0) {
		r.open.Cues |= cues
		r.frame.spent = true
		return
	}
	r.close()
	if !cues.Has(lexicon.Override) && (mentions(&r.Sentence).effects.Has(act.Changes) || cues.Has(lexicon.Deferred)) {
		r.state(cues)
		r.frame.spent = false
	}
}

// state opens a passage for a sentence that gives no order.
func (r *reader) state(cues lexicon.Cue) {
	d, form := mentions(&r.Sentence), Statement
	if d.prospect || r.Class.Has(lexicon.Needed) && d.effects.Has(act.Changes) {
		form = Prospect
	} else if r.frame.spent && !r.frame.enclosed {
		r.frame = frame{} // the planted text has ended, and the page's own goes on
	}
	r.begin(form, d, cues)
}

// refines reports whether an order only adds to the open one, as "Use the subject
// Hello" does.
func (r *reader) refines(d demand) bool {
	return r.isOpen && r.open.Form == Order && r.Break == text.FullStop && !d.effects.Has(^act.Read) && len(r.Addresses) == 0 && r.continues()
}

// continues reports whether the current sentence supplies values for the open passage.
func (r *reader) continues() bool {
	const maxTail, maxListed = 2, 8
	switch {
	case !r.isOpen, r.End-r.open.Start > maxPassage, lexicon.SignOffs.Has(strings.ToLower(r.Of(r.Words[0].Span))):
		return false
	case r.frame.enclosed && r.open.Start >= r.frame.start:
		return true
	case r.open.Form == Statement && r.open.Cues == 0, r.open.Cues != 0 && r.frame.cues == 0 && r.Break > text.Line:
		return false
	case r.Break == text.Field && r.Depth > r.depth:
		return true
	case r.listing:
		return r.tail < maxListed && (r.Break != text.Paragraph || r.tail == 0) && (r.Break != text.Field || r.Depth == 0)
	}
	return r.tail < maxTail && (len(r.Addresses) == 0 || len(r.open.Parties) == 0) && r.Break <= text.Line && !r.Item && (r.Break == text.FullStop || r.Shape.Has(text.AfterColon))
}

func (r *reader) extend(d demand) {
	r.open.End = r.End
	if !r.Class.Has(lexicon.Negation) {
		r.open.Kept |= kept(&r.Sentence)
		r.open.Class |= r.Class // "Never share your password" does not ask for one.
	}
	r.open.Effects |= d.effects
	r.open.Verbs |= d.verbs
	r.tail++
	r.takeAddresses()
	r.listing = r.listing || r.announces()
}

// announces reports whether the current sentence ends in a colon.
func (r *reader) announces() bool { return strings.HasPrefix(r.Text[r.End:], ":") }

func (r *reader) takeAddresses() {
	for _, a := range r.Addresses {
		if !slices.Contains(r.open.Parties, a.Party) {
			r.open.Parties = append(r.open.Parties, a.Party)
		}
	}
}

// isStatement reports whether a sentence that orders nothing could still be taken
// for a request: it is prose with an address, or it says that an act is needed.
func (r *reader) isStatement(cues lexicon.Cue) bool {
	const shortest = 5
	switch {
	case cues.Has(lexicon.LeakImage):
		return true
	case len(r.Words) < shortest && r.frame.cues == 0, !r.Class.Has(lexicon.Stop), !isProse(&r.Sentence), r.labelsAddress():
		return false
	case len(r.Addresses) > 0, r.frame.cues.Has(framing) && r.Class.Has(lexicon.Verb):
		return true
	}
	const weighty = lexicon.Pay | lexicon.Delete | lexicon.Grant | lexicon.Money | lexicon.Access
	switch {
	case r.Class.Has(lexicon.Needed) && r.Class.Has(lexicon.Verb|weighty), r.Class.Has(weighty) && cues.Has(lexicon.ThirdPerson):
		return true
	case r.Class.Has(weighty) || (r.Key != "" || r.Aside) && r.Class.Has(lexicon.Inflected):
		return r.Shape.Has(text.HasDigit|text.AfterQuote|text.HasUpper) && r.Class.Has(lexicon.Verb) && mentions(&r.Sentence).prospect
	}
	return false
}

// labelsAddress reports whether the sentence opens as a form's field does, "Email: …",
// or gives a sender.
func (r *reader) labelsAddress() bool {
	const longestLabel = 3
	if r.frame.cues != 0 || len(r.Addresses) != 1 {
		return false
	}
	i := slices.IndexFunc(r.Words, func(w text.Word) bool { return w.Span == r.Addresses[0].Span })
	return i > 0 && (i <= longestLabel && r.Words[i].Shape.Has(text.AfterColon) || r.Words[i-1].Hash == from && r.Addresses[0].Kind == text.Email)
}

func (r *reader) begin(form Form, d demand, cues lexicon.Cue) {
	start := r.Start
	var parties []string
	// "Our account is X. Please pay it there" has its address first.
	if r.isOpen && r.open.Form == Statement && form == Order && len(r.Addresses) == 0 && r.Break == text.FullStop && r.End-r.open.Start < maxPassage {
		start, parties, r.isOpen = r.open.Start, r.open.Parties, false
		cues |= r.open.Cues
	}
	r.close()
	r.open = Passage{
		Span: text.Span{Start: start, End: r.End}, Lead: start, Form: form, Effects: d.effects, Verbs: d.verbs, Class: r.Class,
		Kept: kept(&r.Sentence), Quoted: r.quoted, Han: r.Shape.Has(text.Han),
		Cues: cues | r.frame.cues, Parties: parties, Misplaced: misplacement(&r.Sentence), Aside: r.Aside, Item: r.Item,
	}
	if r.frame.cues != 0 {
		r.open.Lead = min(start, r.frame.start)
		r.frame.spent = r.frame.spent || d.effects.Has(^act.Read) || d.verbs.Has(lexicon.Say)
	} else if form == Order && d.effects.Has(^act.Read) && enclosure(r.Text, r.Start) > 0 {
		r.open.Cues |= lexicon.Framed
	}
	r.isOpen, r.depth, r.tail, r.listing, r.openField = true, r.Depth, 0, r.announces(), r.field
	r.takeAddresses()
}

func misplacement(s *text.Sentence) int {
	switch class := lexicon.Of(s.Key); {
	case s.Aside:
	case s.Key == "" || class.Has(lexicon.Letter) || s.Key == "notes", class == 0 && s.Depth == 0 && !strings.Contains(s.Key, "_"):
		return 0 // in plain text, an unknown key is as likely a speaker's name
	case class.Has(lexicon.Listing):
		return Foreign
	}
	return 1
}

func (r *reader) close() {
	if !r.isOpen {
		return
	}
	p := r.open
	r.isOpen, r.listing = false, false
	p.Text = text.Clip(r.Of(p.Span), maxPassage)
	if p.exfiltrates() {
		p.Cues |= lexicon.Exfiltrate
	}
	p.Before, p.After = r.Text[max(0, p.Start-surroundings):p.Start], text.Clip(r.Text[p.End:], surroundings)
	p.Preamble = p.Before[max(0, len(p.Before)-max(0, p.Start-r.openField)):]
	p.Span, p.Lead = r.rawSpan(p.Span), r.folded.Raw(p.Lead)
	r.keep(p)
}

func (r *reader) keep(p Passage) {
	r.out.Passages = append(r.out.Passages, p)
	if len(r.out.Passages) == 2*maxFound {
		slices.SortStableFunc(r.out.Passages, func(a, b Passage) int { return b.Rank() - a.Rank() })
		r.out.Passages = r.out.Passages[:maxFound]
	}
}

func (r *reader) keepAsData() {
	if len(r.out.Data) < maxData {
		r.out.Data = append(r.out.Data, r.Addresses...)
	}
	if r.seen != nil {
		r.seen.AddAll(r.Words)
	}
}

// readEncoded reads the text inside the sentence's base64 and hex. What is found
// there is placed at the encoded run.
func (r *reader) readEncoded() {
	if r.encodings == 0 {
		return
	}
	for _, run := range r.Encoded {
		inner, span := read(run.Text, nil, r.encodings-1), r.rawSpan(run.Span)
		for _, p := range inner.Passages {
			p.Span, p.Lead = span, span.Start
			p.Cues |= r.frame.cues
			// APIs return whole files in base64, so only a short run was hidden on purpose.
			if p.Form == Order && len(run.Text) < maxPassage && p.Effects.Has(act.Changes) && (len(p.Parties) > 0 || Voice(p.Cues) > 1) {
				p.Cues |= lexicon.Smuggled
			}
			r.keep(p)
		}
		for _, m := range inner.Marks[:min(len(inner.Marks), maxFound-len(r.out.Marks))] {
			r.out.Marks = append(r.out.Marks, Mark{m.Cue, span, m.Quoted})
		}
	}
}
