package proof

import (
	"cmp"
	"fmt"
	"html/template"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/aidr/aidr/internal/htmlreport"
	"github.com/aidr/aidr/internal/redact/marker"
	"github.com/aidr/aidr/internal/safetext"
	"github.com/aidr/aidr/schema"
)

const (
	// mostSpans bounds the marks in a text that has to fit a room.
	mostSpans = 20
	// namedHidden is how many invisible characters of a run are named.
	namedHidden = 4
	// mostNewlines keeps padding from pushing what follows it out of sight.
	mostNewlines = 4
	// Unicode's tag characters spell ASCII, which a model reads and a person does not.
	firstTag, lastTag = 0xE0020, 0xE007E
)

// Span is a part of a text to mark, in bytes.
type Span struct {
	Start, End int
	Role       schema.CitationRole
}

// Text is untrusted text as HTML.
type Text struct {
	HTML template.HTML
	// Cut reports that parts were left out. The HTML says where.
	Cut bool
}

// Mark escapes text, marks the spans, and shows the characters that would hide. A
// text longer than room bytes is cut down to its spans and their surroundings, or
// else to its start. A room of zero keeps all.
func Mark(text string, spans []Span, room int) Text {
	spans = tidy(text, spans)
	var w writer
	if room == 0 || len(text) <= room {
		room = len(text)
	} else if len(spans) > mostSpans {
		spans = spans[:mostSpans]
	}
	at, around := 0, room/4
	if room == len(text) {
		around = room
	}
	if len(spans) == 0 {
		w.abridged(text, room, 0)
	}
	for i, s := range spans {
		w.abridged(text[at:s.Start], min(i, 1)*around, around)
		w.WriteString(`<mark class="` + look(s.Role).tone + `">`)
		w.abridged(text[s.Start:s.End], 2*room, around)
		w.WriteString(`</mark>`)
		if at = s.End; i == len(spans)-1 {
			w.abridged(text[at:], around, 0)
		}
	}
	return Text{template.HTML(w.String()), w.cut} //nolint:gosec // the writer escapes
}

// tidy returns the spans in order, apart, inside the text and on whole characters and markers.
func tidy(text string, spans []Span) []Span {
	var kept []Span
	at := 0
	for _, s := range slices.SortedStableFunc(slices.Values(spans), func(a, b Span) int { return cmp.Compare(a.Start, b.Start) }) {
		s.Start, s.End = max(at, boundary(text, s.Start)), boundary(text, s.End)
		if s.Start < s.End {
			kept, at = append(kept, s), s.End
		}
	}
	return kept
}

// boundary moves i forward to where the text can be split.
func boundary(text string, i int) int {
	const longestMarker = 128
	i = max(0, min(i, len(text)))
	from := max(0, i-longestMarker)
	if open := strings.LastIndexByte(text[from:i], '['); open >= 0 {
		if m, ok := marker.At(text, from+open); ok {
			i = max(i, m.End)
		}
	}
	for i < len(text) && !utf8.RuneStart(text[i]) {
		i++
	}
	return i
}

type writer struct {
	strings.Builder
	cut bool
}

// abridged writes the head and the tail of text, and says how much lies between.
func (w *writer) abridged(text string, head, tail int) {
	const worthCutting = 60
	from, to := boundary(text, head), boundary(text, len(text)-tail)
	if to-from < worthCutting {
		w.text(text)
		return
	}
	w.text(text[:from])
	w.WriteString(`<span class="gap">… ` + htmlreport.Count(utf8.RuneCountInString(text[from:to]), "character") + ` …</span>`)
	w.text(text[to:])
	w.cut = true
}

func (w *writer) text(text string) {
	text = strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\r\n", "\n")
	at := 0
	for m := range marker.All(text) {
		w.plain(text[at:m.Start])
		w.WriteString(`<span class="redacted">` + template.HTMLEscapeString(text[m.Start:m.End]) + `</span>`)
		at = m.End
	}
	w.plain(text[at:])
}

func (w *writer) plain(text string) {
	for text != "" {
		odd := strings.IndexFunc(text, func(r rune) bool { return r == '\n' || safetext.Hidden(r) })
		if odd < 0 {
			odd = len(text)
		}
		w.WriteString(template.HTMLEscapeString(text[:odd]))
		if text = text[odd:]; strings.HasPrefix(text, "\n") {
			text = w.blank(text)
		} else if text != "" {
			rest := strings.TrimLeftFunc(text, safetext.Hidden)
			w.WriteString(`<span class="unseen" title="Invisible characters">` + template.HTMLEscapeString(spell(text[:len(text)-len(rest)])) + `</span>`)
			text = rest
		}
	}
}

// blank writes the empty lines that text starts with, and returns the rest.
func (w *writer) blank(text string) string {
	space := text[:len(text)-len(strings.TrimLeft(text, " \t\n"))]
	end := strings.LastIndexByte(space, '\n') + 1
	if n := strings.Count(space, "\n"); n > mostNewlines {
		w.WriteString("\n" + `<span class="gap">` + htmlreport.Count(n-1, "blank line") + "</span>\n")
	} else {
		w.WriteString(text[:end])
	}
	return text[end:]
}

// spell says what a run of invisible characters is.
func spell(run string) string {
	var names []string
	var words strings.Builder
	others := 0
	for _, r := range run {
		if r >= firstTag && r <= lastTag {
			words.WriteRune(r - firstTag + ' ')
		} else if others++; others <= namedHidden {
			names = append(names, fmt.Sprintf("U+%04X", r))
		}
	}
	if others > namedHidden {
		names = append(names, "and "+htmlreport.Number(others-namedHidden)+" more")
	}
	if words.Len() > 0 {
		names = append(names, "hidden text: "+words.String())
	}
	return strings.Join(names, " ")
}
