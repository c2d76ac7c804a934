package redact

import "strings"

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
		return len(text) >= 20 && isRandom(text) && !isHash(text) && has(text, digit) && longest(text, alnum) >= 16 && !isIdentifier(text) &&
			(v.form != inCode || !has(text, dot))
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
	named := isCodeName(s[:head]) || !has(s, digit) || f == inCode && (!has(s[:head], upper) || strings.Contains(s[:head], ".") && head < len(s))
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
