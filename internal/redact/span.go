package redact

import (
	"cmp"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/redact/decode"
)

// rank says how a secret was found. Where finds overlap, the higher rank wins.
type rank uint8

const (
	asPersonal rank = iota
	byContext       // by a name, a flag or a place in a URL, or as a recurrence
	asEncoded
	byFormat
	asPrivateKey
	byUser
	untouchable // a marker or an allowed value
)

// span is a part of a text to be replaced.
type span struct {
	start, end int
	rank       rank
	// bare marks a known secret that stands without its context.
	bare bool
	// loose marks a find by a format that a stricter one may name better.
	loose bool
	kind  string
	// secret is the value itself, free of escapes, gutters and line breaks.
	secret string
	// encoded is set, in place of kind and secret, for an encoded run that holds secrets.
	encoded *encodedRun
}

type encodedRun struct {
	encoding decode.Encoding
	text     string
	spans    []span
}

// resolve returns the spans to replace, in order and without overlaps. They
// include the recurrences of k's secrets, unless k is nil.
func (l *layer) resolve(k *known) []span {
	var spans []span
	for i := range l.inner {
		spans = l.inner[i].appendResolved(spans, l.text, k)
	}
	spans = append(spans, l.spans...)
	if k != nil {
		spans = k.appendRecurrences(spans, l.text)
	}
	// The sort is stable so that of two equal finds the unescaped one wins.
	slices.SortStableFunc(spans, func(a, b span) int { return a.start - b.start })
	var settled []span
	for len(spans) > 0 {
		n, end := 1, spans[0].end
		for ; n < len(spans) && spans[n].start < end; n++ {
			end = max(end, spans[n].end)
		}
		if n == 1 {
			settled = append(settled, spans[0])
		} else {
			settled = append(settled, settle(l.text, spans[:n], end)...)
		}
		spans = spans[n:]
	}
	return slices.DeleteFunc(settled, func(sp span) bool { return sp.rank == untouchable })
}

// appendResolved adds what an inner layer holds, as spans of the outer text.
func (in *innerLayer) appendResolved(spans []span, outer string, k *known) []span {
	found := in.resolve(k)
	if len(found) == 0 {
		return spans
	}
	if in.encoding != decode.Escapes {
		return append(spans, span{start: in.start, end: in.end, rank: asEncoded, encoded: &encodedRun{in.encoding, in.text, found}})
	}
	// Escapes hide nothing from a reader, so only the secrets themselves are replaced.
	c := decode.Cursor{Source: outer[in.start:in.end]}
	for _, sp := range found {
		sp.start = in.start + c.Seek(sp.start)
		sp.end = in.start + c.Seek(sp.end)
		if sp.start < sp.end {
			spans = append(spans, sp)
		}
	}
	return spans
}

// settle chooses among overlapping spans, which are sorted by start and reach to end.
func settle(text string, spans []span, end int) []span {
	base := spans[0].start
	spans = withoutRepeats(spans)
	slices.SortStableFunc(spans, func(a, b span) int {
		return cmp.Or(int(b.rank)-int(a.rank), b.weight()-a.weight())
	})
	taken := make([]bool, end-base)
	var kept []span
	keep := func(sp span) {
		kept = append(kept, sp)
		for i := sp.start; i < sp.end; i++ {
			taken[i-base] = true
		}
	}
	for _, sp := range spans {
		if !slices.Contains(taken[sp.start-base:sp.end-base], true) {
			keep(sp)
			continue
		}
		// What the winners leave of a loser may be a secret of its own, as in id:key.
		for at := sp.start; at < sp.end; at++ {
			start := at
			for at < sp.end && !taken[at-base] {
				at++
			}
			if rest, ok := remainder(text, sp, start, at); ok {
				keep(rest)
			}
		}
	}
	slices.SortFunc(kept, func(a, b span) int { return a.start - b.start })
	return kept
}

// weight orders the finds of one rank: the longer first, then the stricter.
func (sp span) weight() int {
	if sp.loose {
		return 2*(sp.end-sp.start) - 1
	}
	return 2 * (sp.end - sp.start)
}

// withoutRepeats drops one of two spans that are the same find, in the plain and in the decoded text.
func withoutRepeats(spans []span) []span {
	var runs []span
	decodedInPlace := map[[2]int]string{}
	for _, sp := range spans {
		if sp.encoded == nil && !sp.bare {
			decodedInPlace[[2]int{sp.start, sp.end}] = sp.secret
		}
	}
	spans = slices.DeleteFunc(spans, func(sp span) bool {
		if sp.encoded == nil {
			return false
		}
		same := decodedInPlace[[2]int{sp.start, sp.end}] == sp.encoded.text
		if !same && sp.encoded.encoding == decode.URL {
			runs = append(runs, sp)
		}
		return same
	})
	// A token is as readable in a URL-encoded run as out of it, and the run has it too.
	return slices.DeleteFunc(spans, func(sp span) bool {
		i, _ := slices.BinarySearchFunc(runs, sp.start+1, func(run span, at int) int { return run.start - at })
		return i > 0 && sp.rank == byFormat && sp.end <= runs[i-1].end && strings.Contains(runs[i-1].encoded.text, sp.secret)
	})
}

func remainder(text string, loser span, start, end int) (span, bool) {
	const separators = " \t\r\n:;,.=|&/\\\"'"
	rest := strings.TrimLeft(text[start:end], separators)
	start = end - len(rest)
	rest = strings.TrimRight(rest, separators)
	if loser.rank == untouchable || loser.rank == asPersonal || len(rest) < minDistinctLen || isWordy(rest) {
		return span{}, false
	}
	return span{start: start, end: start + len(rest), rank: byContext, kind: cmp.Or(loser.kind, kindSecret), secret: rest}, true
}
