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

const maxValueLen = 8 << 10

func (s *scanner) readValue(l link) value {
	text := s.text[:min(len(s.text), l.next+maxValueLen)]
	at := l.next
	// A string's prefix, as in b"x".
	if strings.IndexByte("brfu@", text[at]) >= 0 && isAt(text, at+1, quote) && l.form == inCode {
		at++
	}
	if is(text[at], quote) {
		return quotedValue(text, at, l.form)
	}
	if n := schemeLen(text[at:]); n > 0 {
		at, l.form = at+n, variable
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
	case f == variable && alone && !strings.HasSuffix(text[:start], ":-"):
		v = strings.TrimRight(v, ",;")
	case f == setting && alone && !strings.HasSuffix(v, ",") && !strings.HasSuffix(v, ";"):
	case f == flag && only(v, letter) && isAt(text, rest, letter): // a sentence about the flag
		f = inProse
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

// judge records v if it is a secret, given what its name promises.
func (s *scanner) judge(n name, v value) {
	if skip := schemeLen(v.text); skip > 0 && n.class < abbreviated && schemeLen(s.text[v.start:v.end]) == skip {
		v.start, v.text = v.start+skip, v.text[skip:]
	}
	if len(v.text) < minPasswordLen || len(v.text) > maxValueLen || !n.accepts(v) || holdsMarker(v.text) || isPlaceholder(v.text) {
		return
	}
	s.found(span{start: v.start, end: v.end, rank: byContext, kind: n.kind, secret: v.text})
}

func (n name) accepts(v value) bool {
	text := v.text
	switch {
	case n.class == maybe:
		return len(text) >= 20 && isRandom(text) && !isHash(text) && has(text, digit) && longest(text, alnum) >= 16 && !isIdentifier(text)
	case v.form <= setting && isExpression(text, v.form):
		return false
	case n.class == abbreviated:
		return v.form != inProse && isDistinctive(text) && isPassword(v) && (v.form != flag || !isWordy(text))
	case n.class == password:
		return isPassword(v)
	case len(text) < minSecretLen || has(text, space) || len(text) == 42 && isHash(text): // the last is a token's address on a chain
		return false
	case v.form == inProse || v.form == inCode && isCodeName(text):
		return isRandom(text) && !isIdentifier(text) && !isCodeName(text)
	case n.kind == kindAuthorization && anyWord(text, authMethods):
		return isRandom(text)
	case v.form == variable && len(text) > maxWordLen, v.form >= variable && n.kind == kindSecret:
		return isMixed(text) || !strings.ContainsAny(text, "./:")
	}
	return isRandom(text) || isMixed(text) && (v.form >= flag || !isWordy(text) && len(text) >= 12)
}

func isPassword(v value) bool {
	text := v.text
	switch v.form {
	case inProse:
		return len(text) >= minDistinctLen && !has(text, space) && (isMixed(text) && !isQuantity(text) || isRandom(text))
	case inCode:
		// A variable's name may end in a digit, but it seldom starts with a capital too.
		isVariable := only(text, alnum|dot) && is(text[0], lower) && len(text)-skipBack(text, len(text), digit) == 1 &&
			(classify(text).class != notSecret || strings.Contains(text, "."))
		return len(text) >= minDistinctLen && !isVariable && (isMixed(text) || only(text, digit) || isRandom(text) || hasSymbol(text))
	case flag, setting:
		isCode := only(text, letter|dot) && isWordy(text) && (has(text, upper) || has(text, dot)) || only(text, letter|joiner) && strings.Contains(text, "_")
		return len(text) >= minDistinctLen && !isCode && (has(text, letter) || only(text, digit))
	default:
		return has(text, letter) || only(text, digit) || len(text) >= minSecretLen
	}
}

func isMixed(s string) bool { return has(s, digit) && has(s, letter) }

func hasSymbol(s string) bool { return has(s, letter) && strings.ContainsAny(s[1:len(s)-1], "!@#$%^") }

// isQuantity reports whether s is like "256-bit" or "SHA-256", which prose puts after "password".
func isQuantity(s string) bool {
	return only(s, nameChar|base64Sign) && !only(s, alnum) && len(s) <= maxWordLen && longest(s, digit) <= 3 && (is(s[0], digit) || !has(s, lower)) ||
		hashNames.has(s)
}

const authMethods wordSet = " scram oauth oidc saml sasl ldap kerberos none basic method "

const hashNames wordSet = " base64 sha256 sha512 argon2 argon2id pbkdf2 aes256 oauth2 base64-encoded "

// isExpression reports whether an unquoted value is code: a call, an index, a type or a member.
func isExpression(s string, f form) bool {
	s = strings.TrimLeft(s, "&*!:@([{$")
	head := skip(s, 0, alnum|dot|joiner)
	if head == 0 || is(s[0], digit) {
		return false
	}
	named := isCodeName(s[:head]) || !has(s, digit) || f == inCode && !has(s[:head], upper)
	if head == len(s) {
		return named && strings.Contains(s, ".")
	}
	for _, next := range []string{"(", "[", "<", "{", "::", "?.", "!.", ">", ")"} {
		if strings.HasPrefix(s[head:], next) {
			return named
		}
	}
	return false
}

// isIdentifier reports whether s is an object's id or a digest with its prefix, as in msg_01… and sha256-….
func isIdentifier(s string) bool {
	prefix := s[:skip(s, 0, alnum)]
	return isAt(s, len(prefix), joiner) && idPrefixes.has(prefix)
}

const idPrefixes wordSet = " sha1 sha256 sha384 sha512 msg toolu call req run ses prt pk cus user org "

func holdsMarker(s string) bool {
	for i := strings.IndexByte(s, '['); i >= 0; i = strings.IndexByte(s, '[') {
		if markerLen(s[i:]) > 0 {
			return true
		}
		s = s[i+1:]
	}
	return false
}
