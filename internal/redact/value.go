package redact

import (
	"strings"

	"github.com/aidr/aidr/internal/redact/decode"
	"github.com/aidr/aidr/internal/redact/keyword"
)

// form is how a value is written, which says how sure it is to be a literal.
type form uint8

const (
	inProse  form = iota // the password is x
	inCode               // password = x, where x may be a variable
	flag                 // --password x, where x may be the next word of a sentence
	setting              // password: x, alone on its line
	variable             // PASSWORD=x
	element              // <password>x</password>
	quoted               // password = "x"
)

// value is what follows a name.
type value struct {
	start, end int
	text       string // without escapes
	form       form
}

func (s *scanner) readValue(l link) value {
	v := valueAt(s.text[:s.reach(l.next, s.longValue)], l)
	if v.end-v.start > longRead {
		s.longValue = v.end
	}
	return v
}

func valueAt(text string, l link) value {
	at := l.next
	// A string's prefix, as in b"x".
	if strings.IndexByte("brfu@", text[at]) >= 0 && isAt(text, at+1, quote) && l.form == inCode {
		at++
	}
	if is(text[at], quote) {
		return quotedValue(text, at, l.form)
	}
	if n := schemeLen(text[at:]); n > 0 && l.form != inProse {
		at, l.form = at+n, flag
	}
	return bareValue(text, at, l.form)
}

func quotedValue(text string, open int, f form) value {
	line := text
	if n := strings.IndexByte(text[open:], '\n'); n >= 0 {
		line = text[:open+n]
	}
	end := closingQuote(line, open)
	if end < 0 { // cut off, or the quote closes a string that holds the name
		return bareValue(text, open+1, inProse)
	}
	v := value{start: open + 1, end: end, text: text[open+1 : end], form: quoted}
	if text[open] == '"' {
		v.text = decode.Unescape(v.text)
	}
	switch {
	case isAt(text, end+1, alnum), strings.HasPrefix(v.text, ")"), strings.HasPrefix(v.text, ", "):
		return value{} // the quotes are those of two other strings
	case f == inProse && (text[open] == '`' || has(v.text, blank)):
		v.form = inProse
	case f == inProse:
		v.form = flag
	}
	return v
}

func bareValue(text string, start int, f form) value {
	end := start
	for end < len(text) && !endsValue(text, end, f) {
		end++
	}
	rest := skip(text, end, blank)
	alone := rest == len(text) || is(text[rest], lineBreak) || text[rest] == '#' || markerLen(text[rest:]) > 0
	v := text[start:end]
	trimmed := trimPunctuation(v)
	switch {
	case f == element:
		if !strings.HasPrefix(text[end:], "</") { // a slot to fill in, as in user:<password>@host
			return value{}
		}
	case f == variable && alone && !strings.HasSuffix(text[:start], ":-"):
		v = strings.TrimRight(v, ",;")
	case f == setting && alone && !strings.HasSuffix(v, ",") && !strings.HasSuffix(v, ";"):
	case f == flag && only(trimmed, letter) && (trimmed != v || isAt(text, rest, letter)): // a sentence about the flag
		v, f = trimmed, inProse
	case f == setting:
		v, f = trimmed, inCode
	default:
		v = trimmed
	}
	plain := v
	if isPercentEncoded(v) {
		plain = decode.Percent(v)
	}
	return value{start: start, end: start + len(v), text: plain, form: f}
}

// endsValue reports whether an unquoted value stops before offset i.
func endsValue(text string, i int, f form) bool {
	switch c := text[i]; c {
	case '\\':
		return i+1 == len(text) || strings.IndexByte("nrt\"'\\\r\n", text[i+1]) >= 0 || strings.HasPrefix(text[i:], `\u00`)
	case '[':
		return markerLen(text[i:]) > 0
	case '<':
		return f == element || strings.HasPrefix(text[i:], "</")
	case '&', ';', ',':
		// The next pair of a query, a connection string or a list.
		next := skip(text[:min(len(text), i+maxNameLen)], i+1, letter|joiner|dot|blank)
		return strings.HasPrefix(text[i:], "&&") && isAt(text, i+2, blank) || next > i+1 && next < len(text) && text[next] == '='
	default:
		return c <= ' ' || is(c, quote)
	}
}

// trimPunctuation drops what a sentence or an enclosing bracket adds to a value.
func trimPunctuation(v string) string {
	for v != "" && !strings.HasSuffix(v, "...") {
		last := v[len(v)-1]
		closer := strings.IndexByte(")]}", last)
		if strings.IndexByte(".,;:", last) < 0 && (closer < 0 || strings.IndexByte(v, "([{"[closer]) >= 0) {
			break
		}
		v = v[:len(v)-1]
	}
	return v
}

// isPercentEncoded reports whether v is as an encoder would write it.
func isPercentEncoded(v string) bool {
	plain := decode.Percent(v)
	return plain != v && only(v, token) && len(v)-len(plain) == 2*strings.Count(v, "%") &&
		!strings.ContainsFunc(plain, func(c rune) bool { return c < ' ' || c == '\ufffd' })
}

// schemeLen returns the length of the authorization scheme that s starts with, or 0.
func schemeLen(s string) int {
	for _, scheme := range []string{"bearer ", "basic ", "token ", "bot ", "apikey ", "api-key ", "key ", "ssws ", "oauth "} {
		if keyword.HasPrefix(s, scheme) {
			return len(scheme)
		}
	}
	return 0
}
