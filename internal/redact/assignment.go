package redact

import (
	"strings"

	"github.com/aidr/aidr/internal/redact/keyword"
)

// link is what joins a name to its value.
type link struct {
	// next is the offset of the value.
	next int
	form form
}

// assignment reads the name around offset at, and the value that follows it.
func (s *scanner) assignment(at int) {
	if at < s.nameEnd {
		return
	}
	start, end := skipBack(s.text, at, nameChar), skip(s.text, at, nameChar)
	s.nameEnd = end
	if end-start > maxNameLen || end == len(s.text) || s.text[end-1] == '.' {
		return
	}
	l, ok := s.link(start, end)
	if !ok || l.next >= len(s.text) || l.form <= inCode && isPlainWord(s.text, l.next) {
		return
	}
	v := s.readValue(l)
	if len(v.text) < minPasswordLen {
		return
	}
	// In prose the name has spaces, as in "API key".
	if equals(s.text[start:end], "key", "token") && isAt(s.text, start-1, blank) {
		start = skipBack(s.text, start-1, letter)
	}
	called := s.text[start:end]
	// A value that repeats its name is a label, and test runners print "PASS: name".
	if n := classify(called); n.class != notSecret && !endsIn(called, strings.ToLower(v.text)) && (called != "PASS" || v.form >= variable) {
		s.judge(n, v)
	}
}

// isPlainWord is the quick way out for prose and code: a word stands at offset at.
func isPlainWord(text string, at int) bool {
	end := skip(text, at, letter)
	return end > at && end-at <= maxWordLen && (end == len(text) || is(text[end], space)) && schemeLen(text[at:]) == 0
}

// link reads what follows the name between start and end.
func (s *scanner) link(start, end int) (link, bool) {
	text := s.text
	at := end
	for at < len(text) && at < end+3 && (is(text[at], quote) || text[at] == ']' || text[at] == '*') {
		at++
	}
	closed := at > end
	gap := skip(text, at, blank)
	if gap == len(text) {
		return link{}, false
	}
	if next, ok := pairedValue(text, gap); ok {
		return link{next, setting}, true
	}
	switch text[gap] {
	case '=', ':', '?':
		return s.operator(start, end, gap)
	case '>':
		return link{gap + 1, element}, start > 0 && text[start-1] == '<'
	case ',':
		// As in define('DB_PASSWORD', 'x') and ["--password", "x"], but not in a list of names.
		next := skip(text, gap+1, blank)
		listed := text[start] == '-' || start > 1 && text[start-2] == '(' && !has(text[start:end], lower)
		return link{next, inProse}, closed && listed && isAt(text, next, quote)
	case '|':
		next := skip(text, gap+1, blank)
		return link{next, inProse}, next > gap+1
	}
	return s.spaced(start, end, gap)
}

// operator reads an assignment or a colon at offset at.
func (s *scanner) operator(start, end, at int) (link, bool) {
	text := s.text
	op := ""
	for _, o := range []string{"::", "://", "===", "==", ":=", "=>", "?=", ":-", ":**", "=", ":"} {
		if strings.HasPrefix(text[at:], o) {
			op = o
			break
		}
	}
	if strings.HasPrefix(op, "==") && at == end && !has(text[start:end], lower) {
		op = "=" // the value starts with one
	}
	after := at + len(op)
	next := skip(text, after, blank)
	tight := at == end && next == after
	switch {
	case op == "" || op == "::" || op == "://":
		return link{}, false
	case op == "=" && tight && (!has(text[start:end], lower) || text[start] == '-' || s.inQuery(start)), op == ":-":
		return link{next, variable}, true
	case op == "=" && at == end && next > after:
		return link{next, inCode}, isAt(text, next, quote)
	case op == ":" && next == after && at == end && !isAt(text, next, quote):
		return link{next, inProse}, true
	case op == ":":
		// As in password: str = "x".
		if eq := skip(text, skip(text, next, alnum), blank); eq > next && strings.HasPrefix(text[eq:], "= ") {
			return link{eq + 2, inCode}, true
		}
		if block, ok := blockScalar(text, next); ok {
			return link{block, inCode}, true
		}
	}
	if (op == ":" || op == "=" && tight) && startsLine(text, start) {
		return link{next, setting}, true
	}
	return link{next, inCode}, true
}

// spaced reads a value that only spaces or a few words part from its name.
func (s *scanner) spaced(start, end, at int) (link, bool) {
	text := s.text
	if !isAt(text, at-1, blank) {
		return link{}, false
	}
	if strings.HasPrefix(text[start:end], "--") {
		return link{at, flag}, text[at] != '-'
	}
	for _, verb := range []string{"is: ", "is now ", "is set to ", "is ", "to: ", "to ", "was ", "set to "} {
		if strings.HasPrefix(text[at:], verb) {
			return link{at + len(verb), inProse}, true
		}
	}
	// After a name in camel case comes its type.
	word := text[start:end]
	return link{at, inProse}, !has(word, lower) || !has(word[1:], upper)
}

// pairedValue finds the value of a name that is itself a value, as in a
// container's {"name": "DB_PASSWORD", "value": "x"} or XML's key="…" value="x".
func pairedValue(text string, at int) (next int, ok bool) {
	if text[at] == ',' {
		at++
	}
	at = skip(text, at, space|quote)
	if !keyword.HasPrefix(text[at:], "value") {
		return 0, false
	}
	at = skip(text, at+len("value"), quote)
	if at == len(text) || text[at] != ':' && text[at] != '=' {
		return 0, false
	}
	return skip(text, at+1, blank), true
}

// blockScalar finds the first line of a YAML block that opens at offset at.
func blockScalar(text string, at int) (next int, ok bool) {
	for _, opener := range []string{"|-", ">-", "|", ">"} {
		if strings.HasPrefix(text[at:], opener) && isAt(text, at+len(opener), lineBreak) {
			return skip(text, at+len(opener), space), true
		}
	}
	return 0, false
}

func (s *scanner) inQuery(start int) bool {
	return start > 0 && strings.IndexByte("?&;", s.text[start-1]) >= 0
}

// startsLine reports whether only indentation, a list's dash or a line number comes before offset at.
func startsLine(text string, at int) bool {
	at = skipBack(text, at, blank|joiner|quote|base64Sign)
	at = len(strings.TrimSuffix(text[:at], "→"))
	at = skipBack(text, at, blank|digit)
	return at == 0 || is(text[at-1], lineBreak)
}
