package redact

import (
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/redact/marker"
)

const (
	// tailLen is how many of a secret's last bytes are hashed to look for it.
	tailLen = 4
	// A secret this long is replaced even inside a longer word.
	minUnboundedLen = 10
	// A password that could be an ordinary word is taken for one if it stands
	// without its context more often than this.
	maxBareWords = 3
	// Up to this many secrets, a search for each is faster than hashing the text.
	maxSearches = 4
)

// known is the secrets met so far, indexed to be found again.
type known struct {
	r       *Redactor
	secrets map[string]*secret
	// remembered are the secrets of which only the fingerprint is left, by fingerprint.
	remembered map[string]Remembered
	order      []string

	tails   *[1 << 10]uint64 // a bit for each tail
	lengths map[uint16][]int // by tail, longest first
}

type secret struct {
	kind        string
	rank        rank
	fingerprint string
	word        bool // it could be an ordinary word or number
	argument    bool // it was a tool's argument
	bare        int  // times that a word stood without its context
}

func newKnown(r *Redactor) *known { return &known{r: r} }

func (k *known) size() int { return len(k.secrets) + len(k.remembered) }

// learn adds the secrets in spans. Each keeps the kind from its best-ranked find.
func (k *known) learn(spans []span, argument bool) {
	for _, sp := range spans {
		if sp.encoded != nil {
			k.learn(sp.encoded.spans, false)
			continue
		}
		s := k.secret(sp)
		s.argument = s.argument || argument
		if sp.rank > s.rank {
			s.kind, s.rank, s.word = sp.kind, sp.rank, false
		}
	}
}

func (k *known) secret(sp span) *secret {
	if s := k.secrets[sp.secret]; s != nil {
		return s
	}
	s := &secret{kind: sp.kind, rank: sp.rank, fingerprint: k.r.Fingerprint(sp.secret)}
	s.word = sp.rank == byContext && !isDistinctive(sp.secret)
	if old, ok := k.remembered[s.fingerprint]; ok {
		s.kind = old.Kind
	}
	if k.secrets == nil {
		k.secrets = map[string]*secret{}
	}
	k.secrets[sp.secret] = s
	k.order = append(k.order, sp.secret)
	if len(sp.secret) >= tailLen && sp.rank != asPersonal {
		k.index(k.tail(sp.secret), len(sp.secret))
	}
	return s
}

func (k *known) index(tail uint16, length int) {
	if k.tails == nil {
		k.tails, k.lengths = new([1 << 10]uint64), map[uint16][]int{}
	}
	k.tails[tail>>6] |= 1 << (tail & 63)
	if i, ok := slices.BinarySearchFunc(k.lengths[tail], length, func(a, b int) int { return b - a }); !ok {
		k.lengths[tail] = slices.Insert(k.lengths[tail], i, length)
	}
}

func (k *known) tail(s string) uint16 { return hashTail(s[len(s)-tailLen:], k.r.mixer) }

func hashTail(s string, mixer uint64) uint16 {
	return uint16(uint64(uint32(s[0])|uint32(s[1])<<8|uint32(s[2])<<16|uint32(s[3])<<24) * mixer >> 48)
}

// appendRecurrences adds a span for each known secret in text.
func (k *known) appendRecurrences(spans []span, text string) []span {
	switch {
	case len(k.lengths) == 0:
		return spans
	case len(k.remembered) == 0 && len(k.order) <= maxSearches:
		return k.appendEach(spans, text)
	}
	floor := 0
	for end := k.nextTail(text, tailLen); end <= len(text); end = k.nextTail(text, end+1) {
		for _, length := range k.lengths[k.tail(text[:end])] {
			// Finds may nest, but a periodic secret must not match at every byte.
			if start := end - length; start >= 0 && (start >= floor || start <= spans[len(spans)-1].start) {
				if sp, ok := k.recurrence(text, start, end); ok {
					spans, floor = append(spans, sp), end
					break
				}
			}
		}
	}
	return spans
}

// appendEach searches for one secret after another.
func (k *known) appendEach(spans []span, text string) []span {
	for _, value := range k.order {
		for at := 0; len(value) >= tailLen; {
			i := strings.Index(text[at:], value)
			if i < 0 {
				break
			}
			at += i + len(value)
			if sp, ok := k.recurrence(text, at-len(value), at); ok && k.secrets[value].rank != asPersonal {
				spans = append(spans, sp)
			}
		}
	}
	return spans
}

// nextTail returns the next offset, from end on, at which a known secret may end.
func (k *known) nextTail(text string, end int) int {
	tails, mixer := k.tails, k.r.mixer
	for ; end <= len(text); end++ {
		if tail := hashTail(text[end-tailLen:end], mixer); tails[tail>>6]&(1<<(tail&63)) != 0 {
			break
		}
	}
	return end
}

func (k *known) recurrence(text string, start, end int) (span, bool) {
	value := text[start:end]
	sp := span{start: start, end: end, rank: byContext, bare: true, secret: value}
	var joins class
	if len(value) < minUnboundedLen {
		joins = alnum
	}
	if s := k.secrets[value]; s != nil {
		if sp.kind = s.kind; s.word {
			joins = alnum | joiner
		}
	} else if len(k.remembered) > 0 {
		sp.kind = k.remembered[k.r.Fingerprint(value)].Kind
	}
	return sp, sp.kind != "" && !isAt(text, start-1, joins) && !isAt(text, end, joins)
}

// countWords counts where the passwords that could be words stand bare.
func (k *known) countWords(spans []span) {
	for _, sp := range spans {
		if s := k.secrets[sp.secret]; sp.bare && s != nil && s.word {
			s.bare++
		}
	}
}

// keeps reports whether a find is left in place because it is an ordinary word.
// A tool's argument then stays too, so that it can be traced to where it came from.
func (s *secret) keeps(sp span) bool {
	return s.word && s.bare > maxBareWords && (sp.bare || s.argument)
}

// render returns text with its spans replaced.
func (k *known) render(text string, spans []span) string {
	var b strings.Builder
	b.Grow(len(text))
	at := 0
	for _, sp := range spans {
		b.WriteString(text[at:sp.start])
		b.WriteString(k.replacement(text[sp.start:sp.end], sp))
		at = sp.end
	}
	b.WriteString(text[at:])
	return b.String()
}

func (k *known) replacement(original string, sp span) string {
	if run := sp.encoded; run != nil {
		inner := k.render(run.text, run.spans)
		if inner == run.text {
			return original
		}
		return marker.EncodedPrefix + string(run.encoding) + "]" + inner + marker.EncodedClose
	}
	s := k.secret(sp)
	if s.keeps(sp) {
		return original
	}
	// A key's line breaks stay, so that the lines after it keep their numbers.
	return marker.Format(s.kind, s.fingerprint) + strings.Repeat("\n", strings.Count(original, "\n"))
}
