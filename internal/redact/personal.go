package redact

import (
	"strings"

	"github.com/aidr/aidr/internal/redact/marker"
)

func (s *scanner) personalData() {
	for _, kind := range s.personal {
		switch kind {
		case "email":
			s.emails()
		case "card":
			s.numbers(kind, cardAt)
		case "phone":
			s.numbers(kind, phoneAt)
		}
	}
}

func (s *scanner) emails() {
	text := s.text
	for at := strings.IndexByte(text, '@'); at >= 0; {
		start := at
		for start > 0 && (is(text[start-1], nameChar) || text[start-1] == '+') {
			start--
		}
		// The letter of an escape such as \n is no part of the address.
		if start > 0 && start < at && text[start-1] == '\\' {
			start++
		}
		domain := strings.TrimRight(text[at+1:skip(text, at+1, nameChar)], ".-_")
		top := domain[strings.LastIndexByte(domain, '.')+1:]
		end := at + 1 + len(domain)
		inURL := strings.HasSuffix(text[:start], "://") || start > 0 && text[start-1] == ':' && strings.Contains(text[max(0, start-maxNameLen):start], "://")
		if start < at && len(top) >= 2 && top != domain && only(top, letter) && !notDomains.has(top) && !inURL && text[start:at] != "git" {
			s.found(span{start: start, end: end, rank: asPersonal, kind: marker.PersonalPrefix + "email", secret: strings.ToLower(text[start:end])})
		}
		next := strings.IndexByte(text[end:], '@')
		if next < 0 {
			return
		}
		at = end + next
	}
}

// notDomains end names such as icon@2x.png.
const notDomains wordSet = " png jpg jpeg gif svg webp js ts css json service "

// numbers tries read at the start of each number. The fingerprint is of the digits alone.
func (s *scanner) numbers(kind string, read func(text string) (length int)) {
	text := s.text
	for i := 0; i < len(text); i++ {
		if c := text[i]; !is(c, digit) && c != '+' && c != '(' || isAt(text, i-1, nameChar|base64Sign) {
			continue
		}
		n := read(text[i:min(len(text), i+32)])
		if end := i + n; n > 0 && !isAt(text, end, alnum) && (!isAt(text, end, joiner|dot) || !isAt(text, end+1, alnum)) {
			s.found(span{start: i, end: end, rank: asPersonal, kind: marker.PersonalPrefix + kind, secret: digitsOf(text[i:end])})
			i = end
		}
	}
}

// cardAt returns the length of the payment card number that text starts with, or 0.
func cardAt(text string) int {
	if strings.IndexByte("23456", text[0]) < 0 {
		return 0
	}
	for end := skip(text, 0, digit); end >= 4; end = skip(text, end+1, digit) {
		number := digitsOf(text[:end])
		if n := len(number); (n == 16 || n == 19 || number[0] == '3' && (n == 14 || n == 15)) && passesLuhn(number) {
			return end
		}
		if !isAt(text, end+1, digit) || text[end] != ' ' && text[end] != '-' {
			break
		}
	}
	return 0
}

func passesLuhn(number string) bool {
	sum := 0
	for i := range len(number) {
		d := int(number[len(number)-1-i] - '0')
		if i%2 == 1 {
			d = 2*d%10 + d/5
		}
		sum += d
	}
	return sum%10 == 0
}

// phoneAt returns the length of the international or North American number that text starts with, or 0.
func phoneAt(text string) int {
	if text[0] == '+' && isAt(text, 1, digit) && text[1] != '0' {
		number := text[:len(text)-len(strings.TrimLeft(text[1:], "0123456789 -()"))]
		number = strings.TrimRight(number, " -()")
		if n := len(digitsOf(number)); n >= 10 && n <= 15 {
			return len(number)
		}
		return 0
	}
	for _, layout := range []string{"(000) 000-0000", "(000)000-0000", "000-000-0000", "000.000.0000"} {
		if fitsLayout(text, layout) {
			return len(layout)
		}
	}
	return 0
}

func fitsLayout(text, layout string) bool {
	for i := range len(layout) {
		if i == len(text) || text[i] != layout[i] && (layout[i] != '0' || !is(text[i], digit)) {
			return false
		}
	}
	return true
}

func digitsOf(s string) string {
	return strings.Map(func(c rune) rune {
		if c < '0' || c > '9' {
			return -1
		}
		return c
	}, s)
}
