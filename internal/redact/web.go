package redact

import (
	"strings"

	"github.com/aidr/aidr/internal/redact/decode"
)

// urlPassword reads the user information after the "://" at offset at.
func (s *scanner) urlPassword(at int) {
	const maxUserInfo = 512
	start := at + len("://")
	text := s.text[:min(len(s.text), start+maxUserInfo)]
	colon, sign := userInfo(text, start)
	switch {
	case sign < 0 || !isAt(text, sign+1, alnum) && !strings.ContainsAny(text[sign+1:min(len(text), sign+2)], "[${/"):
	case colon < 0 || colon+1 == sign:
		// A token may stand in for the user.
		if user := strings.TrimSuffix(text[start:sign], ":"); isRandom(user) && !isFiller(user) {
			s.found(span{start: start, end: start + len(user), rank: byContext, kind: kindToken})
		}
	default:
		v := text[colon+1 : sign]
		if isPercentEncoded(v) {
			v = decode.Percent(v)
		}
		s.judge(name{password, kindURLPassword}, value{start: colon + 1, end: sign, text: v, form: quoted})
	}
}

// userInfo returns the offsets of the first colon and the last at sign of an
// authority, or -1. People leave at signs and slashes in passwords unescaped.
func userInfo(text string, start int) (colon, sign int) {
	colon, sign = -1, -1
	for i := start; i < len(text) && text[i] > ' ' && !is(text[i], quote); i++ {
		switch text[i] {
		case ':':
			if colon < 0 && sign < 0 || colon < 0 && strings.Contains(text[i:min(len(text), i+maxNameLen)], "@") {
				colon = i
			}
		case '@':
			sign = i
		case '[':
			if colon < 0 || markerLen(text[i:]) > 0 {
				return colon, sign
			}
		case '/', '?', '#', ',', '\\':
			hostEnds := sign >= 0 && sign > colon && only(strings.Replace(text[sign+1:i], ":", "", 1), nameChar) && (text[i] == '/' || i-sign > 4)
			portEnds := colon >= 0 && sign < colon && (i > colon+1 && only(text[colon+1:i], digit) || strings.ContainsAny(text[colon+1:min(i, colon+2)], "${"))
			if colon < 0 || hostEnds || portEnds {
				return colonBefore(colon, sign), sign
			}
		}
	}
	return colonBefore(colon, sign), sign
}

func colonBefore(colon, sign int) int {
	if colon > sign {
		return -1
	}
	return colon
}

// bearer reads the token after a "Bearer " that has no header's name before it.
func (s *scanner) bearer(at int) {
	start := at + len("bearer ")
	text := s.text[:min(len(s.text), start+maxValueLen)]
	if v := strings.TrimRight(text[start:skip(text, start, token)], "."); isRandom(v) {
		s.judge(name{credential, kindAuthorization}, value{start: start, end: start + len(v), text: v, form: quoted})
	}
}

// cookies reads the values of a Cookie or Set-Cookie header, whatever their names.
func (s *scanner) cookies(at int) {
	if at < s.cookieEnd {
		return
	}
	at = skip(s.text, at+len("cookie"), quote)
	if !strings.HasPrefix(s.text[at:], ":") {
		return
	}
	s.cookiePairs(skip(s.text, at+1, blank|quote))
}

func (s *scanner) cookiePairs(at int) {
	text := s.text
	for {
		eq := skip(text, at, nameChar)
		if eq == at || !strings.HasPrefix(text[eq:], "=") {
			return
		}
		end := skip(text, eq+1, token)
		s.cookieEnd = end
		if v := text[eq+1 : end]; isRandom(v) {
			s.judge(name{credential, kindCookie}, value{start: eq + 1, end: end, text: v, form: quoted})
		}
		end += markerLen(text[end:])
		if !strings.HasPrefix(text[end:], ";") {
			return
		}
		at = skip(text, end+1, blank)
	}
}

// kubernetesSecret reads the data of the manifest whose "kind: Secret" is at offset at.
func (s *scanner) kubernetesSecret(at int) {
	const reach = 16 << 10
	if at < s.secretEnd || !isAt(s.text, at+len("kind: secret"), lineBreak) {
		return
	}
	start, end := max(s.secretEnd, at-reach), min(len(s.text), at+reach)
	start += max(0, strings.LastIndex(s.text[start:at], "\n---"))
	if n := strings.Index(s.text[at:end], "\n---"); n >= 0 {
		end = at + n
	}
	s.secretEnd = end
	depth := -1 // the indentation of the data key, while under it
	for line := range strings.Lines(s.text[start:end]) {
		lineStart := start
		start += len(line)
		indent := skip(line, 0, blank)
		key, rest, _ := strings.Cut(strings.TrimSpace(line), ":")
		switch {
		case (key == "data" || key == "stringData") && rest == "":
			depth = indent
		case indent <= depth:
			depth = -1
		case depth >= 0 && len(rest) > 1 && strings.HasPrefix(line[indent:], key):
			v := s.readValue(link{lineStart + skip(line, indent+len(key)+1, blank), setting})
			s.judge(name{credential, kindSecret}, value{v.start, v.end, v.text, quoted})
		}
	}
}
