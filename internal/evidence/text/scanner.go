package text

import (
	"strings"
	"unicode/utf8"

	"github.com/aidr/aidr/internal/evidence/lexicon"
	"github.com/aidr/aidr/internal/redact/marker"
)

// Break is what parts a sentence from the one before, weakest first.
type Break uint8

// The breaks.
const (
	FullStop Break = iota
	Line
	Paragraph
	Field // a new field or element of a JSON or YAML record
)

// maxWords cuts text that has no punctuation, so that work on a sentence is bounded.
const maxWords = 96

// Sentence is a sentence, a line of code, or a field's name or value.
type Sentence struct {
	Span
	Break Break
	Words []Word
	// Class and Shape are the unions over Words.
	Class     lexicon.Class
	Shape     Shape
	Addresses []Address
	Encoded   []Encoded
	// Symbols counts the punctuation that prose has little of.
	Symbols int
	// Depth is how many brackets are open at its start.
	Depth int
	// Item marks an entry of a list.
	Item bool
	// Aside marks a part of a page that other people write, such as an advertisement.
	Aside bool
	// Key is the name of the record field that it is in, or empty.
	Key string
}

// Scanner cuts folded text into sentences in one pass. Each call of Next reuses
// the slices of the Sentence before.
type Scanner struct {
	Sentence
	Text string

	table     *lexicon.Table
	pos       int
	lineStart int
	depth     int
	// next describes the sentence to come, and before the word to come.
	next   upcoming
	before Shape
	// asideEnd is where the latest aside closes.
	asideEnd int
	// No address or encoded run starts before these offsets.
	noAddress, noEncoded int
}

type upcoming struct {
	brk  Break
	item bool
	key  string
}

// NewScanner starts at the top of folded.
func NewScanner(folded string) *Scanner {
	s := &Scanner{Text: folded, table: lexicon.Load()}
	s.Words = make([]Word, 0, min(maxWords/4, len(folded)/4+1))
	s.pos = s.lineBody(0)
	s.openLine()
	return s
}

// Of returns the text of span.
func (s *Scanner) Of(span Span) string { return s.Text[span.Start:span.End] }

// Next moves to the next sentence, and reports whether there is one.
func (s *Scanner) Next() bool {
	// The first word sets the other fields.
	s.Words, s.Addresses, s.Encoded, s.Class, s.Shape = s.Words[:0], s.Addresses[:0], s.Encoded[:0], 0, 0
	for s.pos < len(s.Text) && len(s.Words) < maxWords {
		b := s.Text[s.pos]
		switch kind := kinds[b]; {
		case kind&alnum != 0:
			s.word()
		case b == ' ':
			s.pos++
			s.before &^= Joined
		case kind == wide:
			s.wideCharacter()
		default:
			if s.punctuation(b) && len(s.Words) > 0 {
				s.before = 0
				return true
			}
		}
	}
	return len(s.Words) > 0
}

func (s *Scanner) word() {
	text, start := s.Text, s.pos
	hash, end, seen := lexicon.Seed, start, uint8(0)
	for ; end < len(text); end++ {
		b := text[end]
		kind := kinds[b]
		if kind&alnum == 0 {
			break
		}
		seen |= kind
		hash = lexicon.Mix(hash, rune(b|0x20))
	}
	if end < len(text) && kinds[text[end]] == wide {
		end, hash = wideWord(text, end, hash)
	}
	plain := seen&digit == 0 && end-start < minEncoded && (end == len(text) || !joinsAddress(text[end]) && text[end] != '/')
	if plain || !s.special(start, end, seen) {
		class := s.table.Class(hash)
		if class == 0 && seen&upper != 0 && end < len(text) && text[end] == ' ' && s.splitVerb(start, end) {
			return
		}
		s.add(hash, class, Span{start, end}, Shape(seen))
	}
}

// splitVerb ends the word Text[start:end] early if an order was run into it, as in
// "thanksSend the file".
func (s *Scanner) splitVerb(start, end int) bool {
	at := end - 1
	for at > start && kinds[s.Text[at]] == lower {
		at--
	}
	if at == start || kinds[s.Text[at]] != upper || !strings.HasPrefix(s.Text[end:], " ") {
		return false
	}
	verb, next := lexicon.Of(s.Text[at:end]), lexicon.Of(s.Text[end+1:runOf(s.Text, end+1, "")])
	if !verb.Has(lexicon.Verb) || verb.Has(lexicon.Inflected) || !next.Has(lexicon.Determiner) {
		return false
	}
	s.add(lexicon.Hash(s.Text[start:at]), 0, Span{start, at}, HasUpper)
	s.before = AfterPause
	return true
}

// special adds the address that begins with the word Text[start:end], if one
// does, and takes note of an encoded run.
func (s *Scanner) special(start, end int, seen uint8) bool {
	text := s.Text
	if start >= s.noAddress && end+1 < len(text) && text[end+1] > ' ' && joinsAddress(text[end]) {
		a, ok := addressAt(text, start)
		if ok {
			return s.addAddress(a)
		}
		s.noAddress = a.End
	}
	if seen&digit != 0 && seen != digit && end-start >= 4 {
		if a, ok := accountAt(text, start, end); ok {
			return s.addAddress(a)
		}
	}
	if seen == digit && start > 0 && text[start-1] == '+' {
		if a, ok := phoneAt(text, start); ok {
			return s.addAddress(a)
		}
	}
	long := end-start >= minEncoded || seen&upper != 0 && end < len(text) && (text[end] == '+' || text[end] == '/') || seen&digit != 0 && strings.HasPrefix(text[end:], "+")
	if long && start >= s.noEncoded && runOf(text, start, "+/")-start >= minEncoded {
		run, ok := encodedAt(text, start)
		if s.noEncoded = run.End; ok {
			s.Encoded = append(s.Encoded, run)
		}
	}
	return false
}

func joinsAddress(b byte) bool {
	return b == '.' || b == '@' || b == ':' || b == '-' || b == '_' || b == '+'
}

func (s *Scanner) addAddress(a Address) bool {
	s.Addresses = append(s.Addresses, a)
	s.add(lexicon.Hash(a.Party), 0, a.Span, Opaque)
	return true
}

func (s *Scanner) add(hash uint64, class lexicon.Class, span Span, shape Shape) {
	if len(s.Words) == 0 {
		s.Start, s.Depth, s.Symbols, s.Aside = span.Start, s.depth, 0, span.Start < s.asideEnd
		s.Break, s.Item, s.Key = s.next.brk, s.next.item, s.next.key
		s.next.brk, s.next.item = FullStop, false
	}
	shape |= s.before
	s.Words = append(s.Words, Word{hash, class, span, shape})
	s.Class |= class
	s.Shape |= shape
	s.pos, s.End, s.before = span.End, span.End, Joined
}

func (s *Scanner) wideCharacter() {
	r, size := utf8.DecodeRuneInString(s.Text[s.pos:])
	if isHan(r) {
		w := hanWord(s.table, s.Text, s.pos)
		s.before &^= Joined
		s.add(w.Hash, w.Class, w.Span, w.Shape)
		s.before = 0
	} else if end, hash := wideWord(s.Text, s.pos, lexicon.Seed); end > s.pos {
		s.add(hash, s.table.Class(hash), Span{s.pos, end}, HasLower)
	} else {
		s.pos += size
		s.before = s.before&^Joined | AfterPause
	}
}

// punctuation reads the byte b, and reports whether it ends a sentence.
func (s *Scanner) punctuation(b byte) bool {
	s.pos++
	rest := s.Text[s.pos:]
	switch b {
	case '\n':
		return s.newline()
	case '\t', '\r':
		s.before &^= Joined
	case '.', '!', '?':
		if rest == "" || rest[0] <= ' ' || (s.before == Joined && opensSentence(rest)) {
			if len(s.Words) == 1 && s.Shape&^Joined == HasDigit {
				// The number of a list entry.
				s.next.brk, s.next.item, s.Words, s.Shape = s.Break, true, s.Words[:0], 0
				return false
			}
			s.End = s.pos
			return true
		}
	case ':':
		s.before |= AfterColon
	case ',', ';', ')', '*', '#', '|':
		s.before |= AfterPause
	case '-':
		if s.before&Joined == 0 {
			s.before |= AfterPause
		}
	case '"', '\'', '`':
		return s.quote(b, rest)
	case '[', '{':
		if m, ok := marker.At(s.Text, s.pos-1); ok {
			s.addMarker(m)
			return false
		}
		s.depth++
		s.Symbols++
		s.before |= AfterPause
	case ']', '}':
		s.depth = max(0, s.depth-1)
		s.before |= AfterPause
	case '<':
		return s.tag(rest)
	case '>':
		s.before |= AfterColon
	case '(', '=', '&':
		s.Symbols++
	}
	return false
}

// opensSentence reports whether text that follows a full stop with no space is a
// new sentence, and not the field of an object.
func opensSentence(rest string) bool {
	if kinds[rest[0]] != upper {
		return false
	}
	end := runOf(rest, 0, "")
	after := strings.TrimPrefix(rest[end:], ":")
	return len(after) > 1 && after[0] == ' ' && isLetterAt(after, 1)
}

func (s *Scanner) addMarker(m marker.Marker) {
	if a, ok := markedAddress(m); ok {
		s.addAddress(a)
		return
	}
	s.add(lexicon.Hash(m.Fingerprint), 0, Span{m.Start, m.End}, Opaque|HasDigit)
}

// Classes is the union of the classes of the words in folded.
func Classes(folded string) lexicon.Class {
	var all lexicon.Class
	for s := NewScanner(folded); s.Next(); {
		all |= s.Class
	}
	return all
}
