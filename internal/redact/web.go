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
				return colonBefore(colon, sign), sign
			}
		case '/', '?', '#', ',', '\\':
			hostEnds := sign >= 0 && sign > colon && isHost(text[sign+1:i])
			portEnds := colon >= 0 && sign < colon && (i > colon+1 && only(text[colon+1:i], digit) || strings.ContainsAny(text[colon+1:min(i, colon+2)], "${"))
			if colon < 0 || hostEnds || portEnds {
				return colonBefore(colon, sign), sign
			}
		}
	}
	return colonBefore(colon, sign), sign
}

func isHost(s string) bool {
	host, port, _ := strings.Cut(s, ":")
	return len(host) > 1 && only(host, nameChar) && only(port, digit) && (has(host, dot) || !has(host, upper))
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
