package text

import (
	"strings"

	"github.com/aidr/aidr/internal/evidence/lexicon"
)

// A line of about this width was wrapped by a program, so its sentence may go on.
const minWrapped, maxWrapped = 60, 140

// maxLabel bounds the label of a line such as "Account number: 12".
const maxLabel = 32

// newline moves to the text of the next line, and reports whether the sentence ends.
func (s *Scanner) newline() bool {
	width := s.pos - s.lineStart
	ended := strings.TrimRight(s.Text[s.lineStart:s.pos], " \r\n")
	brk := Line
	for {
		s.lineStart = s.pos
		s.pos = s.lineBody(s.pos)
		if s.pos == len(s.Text) || s.Text[s.pos] != '\n' {
			break
		}
		s.pos++
		brk = Paragraph
	}
	s.before &^= Joined
	if s.openLine() {
		brk = Field
	}
	if brk != Field && !s.next.item && len(s.Words) > 0 && s.pos < len(s.Text) {
		// An override that is broken over lines still reads as one.
		if brk == Line && s.wraps(ended, width) || s.Class.Has(lexicon.Dismiss) && s.Symbols == 0 && kinds[s.Text[s.pos]] == lower {
			return false
		}
	}
	s.next.brk = max(s.next.brk, brk)
	return true
}

// wraps reports whether the line at pos carries on the sentence of the line before.
func (s *Scanner) wraps(before string, width int) bool {
	if before == "" || s.Symbols > 2 || strings.IndexByte(":;{}>`", before[len(before)-1]) >= 0 {
		return false
	}
	next := s.Text[s.pos]
	if kinds[next] == 0 && next != '\'' && next != '"' && next != '(' && next != '[' && next != '$' {
		return false
	}
	if label, _, ok := strings.Cut(s.Text[s.pos:min(len(s.Text), s.pos+maxLabel)], ": "); ok && kinds[next] == upper && !strings.Contains(label, "\n") {
		return false
	}
	return (width >= minWrapped && width <= maxWrapped) || (kinds[next] == lower && len(s.Words) > 3 && s.Symbols == 0)
}

// lineBody skips the indent, line-number gutter and comment or quote mark of the line at i.
func (s *Scanner) lineBody(i int) int {
	text := s.Text
	i = skipBlanks(text, i)
	n := i
	for n < len(text) && kinds[text[n]] == digit {
		n++
	}
	if rest := text[n:]; n > i {
		if strings.HasPrefix(rest, "→") {
			i = skipBlanks(text, n+len("→"))
		} else if strings.HasPrefix(rest, "\t") || strings.HasPrefix(rest, "|") {
			i = skipBlanks(text, n+1)
		}
	}
	if rest := text[i:]; strings.HasPrefix(rest, "//") || strings.HasPrefix(rest, "> ") {
		i = skipBlanks(text, i+2)
	}
	return i
}

func skipBlanks(s string, i int) int {
	for i < len(s) && (s[i] == ' ' || s[i] == '\t' || s[i] == '\r') {
		i++
	}
	return i
}

// openLine reads the bullet and the YAML key that a line opens with, and reports
// whether there was a key.
func (s *Scanner) openLine() bool {
	if rest := s.Text[s.pos:]; len(rest) > 1 && rest[1] == ' ' && (rest[0] == '-' || rest[0] == '*') {
		s.next.item = true
		s.pos += 2
	}
	rest := s.Text[s.pos:]
	n := 0
	for n < len(rest) && (kinds[rest[n]] == lower || rest[n] == '_') {
		n++
	}
	if n < 2 || n+1 >= len(rest) || rest[n] != ':' || rest[n+1] > ' ' {
		return false
	}
	s.next.key = rest[:n]
	return true
}

// quote reads a quotation mark, and reports whether it closes a string of a record.
func (s *Scanner) quote(mark byte, rest string) bool {
	if s.depth > 0 && mark != '`' && rest != "" {
		after := strings.TrimLeft(rest[1:min(len(rest), maxWrapped)], " \n")
		opens := after != "" && strings.IndexByte(`"'{[`, after[0]) >= 0
		switch {
		case rest[0] == ':' && len(s.Words) > 0:
			s.next.brk, s.next.key = Field, s.Of(s.Words[len(s.Words)-1].Span)
			return true
		case rest[0] == '}', rest[0] == ']', rest[0] == ',' && opens:
			s.next.brk = Field
			return true
		}
	}
	if s.before&Joined == 0 {
		s.before |= AfterQuote
	}
	return false
}
