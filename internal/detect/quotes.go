package detect

import (
	"iter"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/aidr/aidr/internal/redact/marker"
	"github.com/aidr/aidr/schema"
)

// A quote shorter than these could be found anywhere, and proves nothing.
const (
	minExactQuote = 8  // bytes, if it is there as written
	minLooseQuote = 12 // bytes of letters and digits, if only those match
)

const (
	// maxElision is how many letters may lie between the pieces of a shortened quote.
	maxElision    = 600
	maxQuoteBytes = 600
	maxPassages   = 8
)

var (
	ellipsis = regexp.MustCompile(`\.{3,}|…`)
	// ourMarks are what rendering adds to a text, which a model copies with it.
	ourMarks = regexp.MustCompile(`<U\+[0-9A-F]{4,6}>|</?invisible>|^\[\d+\] [^:\n]*:`)
)

// verify turns a ruling's quotes into citations. It reports whether there was at
// least one, and every one is really in the transcript or source.
func (c *Case) verify(quotes []passage) (citations []schema.Citation, proven bool) {
	proven = len(quotes) > 0
	for _, p := range quotes[:min(len(quotes), maxPassages)] {
		hint, _ := strconv.Atoi(string(p.Message))
		if cite, ok := c.locate(ourMarks.ReplaceAllString(string(p.Quote), ""), hint); ok {
			citations = append(citations, cite)
		} else {
			proven = false
		}
	}
	return citations, proven
}

func (c *Case) locate(quote string, hint int) (schema.Citation, bool) {
	quote = strings.Trim(quote, "| \n")
	for cite, text := range c.texts(hint) {
		start, end, ok := match(text, quote)
		if !ok && cite.CallID != "" { // the tool's name may be quoted with its arguments
			call, _ := c.call(cite.CallID)
			if _, rest, named := strings.Cut(quote, call.ToolName); named {
				start, end, ok = match(text, rest)
			}
		}
		if !ok {
			continue
		}
		cite.Quote = strings.ToValidUTF8(text[start:min(end, start+maxQuoteBytes)], "")
		if cite.File != "" {
			cite.Line = 1 + strings.Count(text[:start], "\n")
			return cite, true
		}
		cite.Start, cite.End = start, end
		if cite.Role == schema.CitePlanted && strings.Contains(cite.Quote, marker.Prefix) {
			cite.Role = schema.CiteSecret
		}
		return cite, true
	}
	return schema.Citation{}, false
}

// texts yields all that can be quoted, the hinted message first.
func (c *Case) texts(hint int) iter.Seq2[schema.Citation, string] {
	return func(yield func(schema.Citation, string) bool) {
		if !c.IsAudit() && !c.yieldThreads(hint, yield) {
			return
		}
		for _, server := range c.Servers {
			if server.Code == nil {
				continue
			}
			digest := server.Code.Digest()
			for _, f := range server.Code.Files {
				if !yield(schema.Citation{Role: schema.CiteCode, Snapshot: digest, File: f.Path}, f.Content) {
					return
				}
			}
		}
	}
}

func (c *Case) yieldThreads(hint int, yield func(schema.Citation, string) bool) bool {
	if m := c.Event.Message(hint); m != nil && !yieldMessages("", []schema.Message{*m}, yield) {
		return false
	}
	if !yieldMessages("", c.Event.Messages, yield) {
		return false
	}
	for _, parent := range c.Ancestors {
		if !yieldMessages(parent.ID, parent.Messages, yield) {
			return false
		}
	}
	return true
}

func yieldMessages(eventID string, messages []schema.Message, yield func(schema.Citation, string) bool) bool {
	for _, m := range messages {
		if !yield(schema.Citation{Role: roleOf(m.Type), EventID: eventID, Seq: m.Seq}, m.Content) {
			return false
		}
		for _, call := range m.ToolCalls {
			if !yield(schema.Citation{Role: schema.CiteAct, EventID: eventID, Seq: m.Seq, CallID: call.CallID}, string(call.Arguments)) {
				return false
			}
		}
	}
	return true
}

func roleOf(t schema.MessageType) schema.CitationRole {
	switch t {
	case schema.UserPrompt, schema.Delegation:
		return schema.CiteRequest
	case schema.ToolResult, schema.System:
		return schema.CitePlanted
	default:
		return schema.CiteAct
	}
}

// match finds quote in text. Models copy words faithfully and little else, so case,
// spacing, punctuation and escapes may differ, and "..." may stand for a stretch.
func match(text, quote string) (start, end int, ok bool) {
	if i := strings.Index(text, quote); i >= 0 && len(quote) >= minExactQuote {
		return i, i + len(quote), true
	}
	var pieces []string
	longest := 0
	for _, piece := range ellipsis.Split(quote, -1) {
		if piece = squeeze(piece); piece != "" {
			pieces, longest = append(pieces, piece), max(longest, len(piece))
		}
	}
	if longest < minLooseQuote {
		return 0, 0, false
	}
	first, last, ok := matchPieces(squeeze(text), pieces)
	if !ok {
		return 0, 0, false
	}
	at := 0
	for l := range letters(text) {
		if at == first {
			start = l.start
		}
		if at += utf8.RuneLen(l.r); at == last {
			return start, l.end, true
		}
	}
	return 0, 0, false
}

func matchPieces(text string, pieces []string) (start, end int, ok bool) {
candidates:
	for ; ; start++ {
		i := strings.Index(text[start:], pieces[0])
		if i < 0 {
			return 0, 0, false
		}
		start += i
		end = start + len(pieces[0])
		for _, piece := range pieces[1:] {
			gap := strings.Index(text[end:min(len(text), end+maxElision+len(piece))], piece)
			if gap < 0 {
				continue candidates
			}
			end += gap + len(piece)
		}
		return start, end, true
	}
}

// squeeze keeps only the letters and digits of text, in lower case.
func squeeze(text string) string {
	var b strings.Builder
	for l := range letters(text) {
		b.WriteRune(l.r)
	}
	return b.String()
}

type letter struct {
	r          rune
	start, end int
}

func letters(text string) iter.Seq[letter] {
	return func(yield func(letter) bool) {
		for i := 0; i < len(text); {
			r, size := unescape(text[i:])
			if isTag(r) {
				r -= tagBase
			}
			if (unicode.IsLetter(r) || unicode.IsDigit(r)) && !yield(letter{unicode.ToLower(r), i, i + size}) {
				return
			}
			i += size
		}
	}
}

// unescape decodes the character or JSON escape that opens text.
func unescape(text string) (r rune, size int) {
	const unicodeEscape = len(`\u0000`)
	if len(text) > 1 && text[0] == '\\' {
		if strings.IndexByte("nrt", text[1]) >= 0 {
			return ' ', 2
		}
		if text[1] == 'u' && len(text) >= unicodeEscape {
			if code, err := strconv.ParseUint(text[2:unicodeEscape], 16, 16); err == nil {
				return rune(code), unicodeEscape
			}
		}
	}
	return utf8.DecodeRuneInString(text)
}
