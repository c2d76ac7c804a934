package parse

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

type pyKind uint8

const (
	pyEnd pyKind = iota
	pyNewline
	pyIndent
	pyDedent
	pyName
	pyNumber
	pyString
	pyOperator
)

type pyToken struct {
	place
	kind pyKind
	text string
	// fields are the expressions of an f-string, and texts the pieces around them.
	fields [][]pyToken
	texts  []string
}

// maxFieldDepth is how deep CPython lets f-strings nest.
const maxFieldDepth = 150

var pyOperators = []string{
	"**=", "//=", ">>=", "<<=", "...", "**", "//", ">>", "<<", "<=", ">=", "==", "!=", "->", ":=",
	"+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "@=",
}

type pyLexer struct {
	src       string
	at        int
	line      int32
	lineStart int
	fields    int
	err       *Error
}

// lexPython splits src into tokens, with indents and dedents as Python has them.
func lexPython(src string) ([]pyToken, *Error) {
	l := &pyLexer{src: strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(src), line: 1}
	var tokens []pyToken
	indents := []int{0}
	for l.at < len(l.src) {
		width := l.indentation()
		line := l.tokens("\n")
		if len(line) > 0 {
			for width < indents[len(indents)-1] {
				indents, tokens = indents[:len(indents)-1], append(tokens, pyToken{place: line[0].place, kind: pyDedent})
			}
			if width > indents[len(indents)-1] {
				indents, tokens = append(indents, width), append(tokens, pyToken{place: line[0].place, kind: pyIndent})
			}
			tokens = append(append(tokens, line...), pyToken{place: l.here(), kind: pyNewline})
		}
		l.advance()
	}
	for range indents[1:] {
		tokens = append(tokens, pyToken{place: l.here(), kind: pyDedent})
	}
	return tokens, l.err
}

func (l *pyLexer) here() place { return place{l.line, int32(l.at - l.lineStart)} }

func (l *pyLexer) rest() string { return l.src[l.at:] }

func (l *pyLexer) advance() {
	if l.at >= len(l.src) {
		return
	}
	if l.src[l.at] == '\n' {
		l.line, l.lineStart = l.line+1, l.at+1
	}
	l.at++
}

func (l *pyLexer) fail(reason string) {
	if l.err == nil {
		l.err = &Error{int(l.line), reason}
	}
}

func (l *pyLexer) indentation() (width int) {
	for ; l.at < len(l.src); l.at++ {
		switch l.src[l.at] {
		case ' ':
			width++
		case '\t':
			width += 8 - width%8
		case '\f':
			width = 0
		default:
			return width
		}
	}
	return width
}

// tokens reads up to one of the bytes in stop, outside any brackets.
func (l *pyLexer) tokens(stop string) []pyToken {
	var tokens []pyToken
	for depth := 0; l.at < len(l.src); {
		c := l.src[l.at]
		switch {
		case depth == 0 && strings.IndexByte(stop, c) >= 0 && !strings.HasPrefix(l.rest(), "!="):
			return tokens
		case c == '#':
			comment, _, _ := strings.Cut(l.rest(), "\n")
			l.at += len(comment)
		case strings.HasPrefix(l.rest(), "\\\n"):
			l.at++
			l.advance()
		case c <= ' ':
			l.advance()
		default:
			if strings.IndexByte("([{", c) >= 0 {
				depth++
			} else if strings.IndexByte(")]}", c) >= 0 {
				depth = max(depth-1, 0)
			}
			tokens = append(tokens, l.token())
		}
	}
	return tokens
}

func (l *pyLexer) token() pyToken {
	t, rest := pyToken{place: l.here()}, l.rest()
	if isDigit(rest[0]) || len(rest) > 1 && rest[0] == '.' && isDigit(rest[1]) {
		t.kind, t.text = pyNumber, rest[:numberLength(rest)]
		l.at += len(t.text)
		return t
	}
	n := 0
	for n < len(rest) && isWordByte(rest[n]) {
		n++
	}
	l.at += n
	if n <= 2 && n < len(rest) && (rest[n] == '"' || rest[n] == '\'') && strings.Trim(rest[:n], "rRbBuUfFtT") == "" {
		return l.quoted(t, strings.ToLower(rest[:n]))
	}
	if n > 0 {
		t.kind, t.text = pyName, norm.NFKC.String(rest[:n]) // Python reads a full-width ｅｖａｌ as eval
		return t
	}
	t.kind, t.text = pyOperator, rest[:1]
	for _, op := range pyOperators {
		if strings.HasPrefix(rest, op) {
			t.text = op
			break
		}
	}
	l.at += len(t.text)
	return t
}

func (l *pyLexer) quoted(t pyToken, prefix string) pyToken {
	quote := l.rest()[:1]
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(l.rest(), triple) {
		quote = triple
	}
	l.at += len(quote)
	raw, formatted := strings.Contains(prefix, "r"), strings.ContainsAny(prefix, "ft")
	var piece []byte
	flush := func() {
		text := string(piece)
		if !raw {
			text = Unescape(text, false)
		}
		t.texts, piece = append(t.texts, text), nil
	}
	for !strings.HasPrefix(l.rest(), quote) {
		rest := l.rest()
		switch {
		case rest == "" || rest[0] == '\n' && len(quote) == 1:
			l.fail("a string is not closed")
			quote = ""
		case formatted && (strings.HasPrefix(rest, "{{") || strings.HasPrefix(rest, "}}")):
			piece, l.at = append(piece, rest[0]), l.at+2
		case formatted && rest[0] == '{' && (raw || !strings.HasSuffix(l.src[:l.at], `\N`)):
			flush()
			t.fields = append(t.fields, l.field())
		case rest[0] == '\\' && len(rest) > 1 && rest[1] != '{' && rest[1] != '}':
			piece, l.at = append(piece, rest[:2]...), l.at+1
			l.advance()
		default:
			piece = append(piece, rest[0])
			l.advance()
		}
	}
	l.at += len(quote)
	flush()
	t.kind = pyString
	return t
}

// field reads one {expression!conversion:format} of an f-string. Expressions
// inside the format follow the first, as if in a tuple.
func (l *pyLexer) field() []pyToken {
	l.at++
	if l.fields++; l.fields > maxFieldDepth {
		l.fail("f-strings are nested too deeply")
		l.at = len(l.src)
	}
	tokens := l.tokens("}!:")
	if n := len(tokens); n > 0 && tokens[n-1].text == "=" {
		tokens = tokens[:n-1]
	}
	for l.at < len(l.src) && l.src[l.at] != '}' {
		if l.src[l.at] == '{' {
			tokens = append(append(tokens, pyToken{place: l.here(), kind: pyOperator, text: ","}), l.field()...)
		} else {
			l.advance()
		}
	}
	l.advance()
	l.fields--
	return tokens
}

func numberLength(s string) int {
	letters := "eEjJ._"
	if len(s) > 1 && s[0] == '0' && strings.IndexByte("xXoObB", s[1]) >= 0 {
		letters = "xXoOabcdefABCDEF_"
	}
	n := 0
	for n < len(s) && !strings.HasPrefix(s[n:], "else") {
		exponentSign := n > 0 && (s[n] == '-' || s[n] == '+') && s[n-1]|0x20 == 'e' && letters[0] == 'e'
		if !isDigit(s[n]) && strings.IndexByte(letters, s[n]) < 0 && !exponentSign {
			break
		}
		n++
	}
	return n
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func isWordByte(c byte) bool {
	return c == '_' || c >= utf8.RuneSelf || isDigit(c) || c|0x20 >= 'a' && c|0x20 <= 'z'
}
