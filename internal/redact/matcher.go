package redact

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/aidr/aidr/internal/redact/keyword"
)

const (
	lookBehind = 96 // the furthest that a match starts before its keyword
	lookAhead  = 48 // and after it
	maxCommand = 600
	maxJunk    = 3 // bytes that characters glued to an encoded run may decode to
	// gitleaks' thresholds are set to spare a reviewer. Above this they miss real keys.
	maxEntropy = 3.2
)

// The parts that gitleaks builds its expressions from.
const (
	namePrefix = `[\w.-]{0,50}?`
	tokenEnd   = `(?:[\x60'"\s;]|\\[nr]|$)`
)

// matcher runs a format's expression, anchored, at the few offsets near a keyword
// where a match can start.
type matcher struct {
	format
	once sync.Once
	re   *regexp.Regexp
	// named marks a rule of the form "provider's name, then any value of this length".
	named bool
	// literal is the expression in lower case, without its groups and escapes.
	literal  string
	harmless []*regexp.Regexp
}

func (m *matcher) compile() {
	m.named = strings.Contains(m.regex, namePrefix)
	// In a transcript any punctuation may follow a token, and escapes are undone before matching.
	source := strings.NewReplacer(namePrefix, "", tokenEnd, `(?:\W|$)`, `\/\\_`, `\/_`).Replace(m.regex)
	m.re = regexp.MustCompile(`^(?:` + source + `)`)
	m.literal = strings.ToLower(source)
	for _, syntax := range []string{`(?i)`, `(?i:`, `(?:`, `\b`, `(`, `\`} {
		m.literal = strings.ReplaceAll(m.literal, syntax, "")
	}
	for _, e := range m.except {
		m.harmless = append(m.harmless, regexp.MustCompile(`^(?:`+e+`)$`))
	}
}

func (m *matcher) match(s *scanner, at int) {
	if m.command {
		m.matchCommand(s, at)
		return
	}
	if !hasOpaqueToken(s.text[max(0, at-16):min(len(s.text), at+lookBehind)]) {
		return
	}
	m.once.Do(m.compile)
	i := slices.IndexFunc(m.keywords, func(w string) bool { return keyword.HasPrefix(s.text[at:], w) })
	word := m.keywords[i]
	if m.mayStartAt(s, at, word) && m.try(s, at) || m.leading || strings.HasPrefix(m.literal, word) {
		return
	}
	last := at
	if !strings.Contains(m.literal, word) {
		last = min(len(s.text)-1, at+lookAhead)
	}
	for start := max(0, at-lookBehind); start <= last; start++ {
		if start != at && is(s.text[start], alnum) && (!isAt(s.text, start-1, alnum) || s.decoded && start <= maxJunk) {
			m.try(s, start)
		}
	}
}

// mayStartAt stands in for the word boundary, which an anchored match cannot see.
func (m *matcher) mayStartAt(s *scanner, at int, word string) bool {
	if m.named || !isAt(s.text, at-1, alnum) || s.decoded && at <= maxJunk {
		return true
	}
	return !strings.Contains(m.regex, `\b`) && strings.ContainsAny(word, "_-.")
}

// try reports whether a secret's match starts at offset from.
func (m *matcher) try(s *scanner, from int) bool {
	limit := skip(s.text[:s.reach(from, s.longToken)], min(len(s.text), from+lookBehind), token)
	if limit-from > longRead {
		s.longToken = limit
	}
	start, end, ok := m.find(s.text, from, min(len(s.text), limit+1))
	if !ok {
		return false
	}
	end = skip(s.text, end, alnum)
	value := s.text[start:end]
	if entropy(value) < min(m.entropy, maxEntropy) || isFiller(value) || inBlob(s.text, start, end) ||
		(m.loose || m.named) && isWordy(value[min(len(value), len(m.keywords[0]), 4):]) ||
		m.named && namesHarmless(s.text[from:start]) ||
		slices.ContainsFunc(m.harmless, func(re *regexp.Regexp) bool { return re.MatchString(value) }) {
		return false
	}
	// Where the token is part of a URL, the host stays.
	if host := strings.Index(value, ".com/"); host >= 0 {
		start += host + len(".com/")
		start += strings.IndexByte(s.text[start:end], '/') + 1
	}
	s.found(span{start: start, end: end, rank: byFormat, kind: m.kind, loose: m.loose})
	return true
}

func (m *matcher) matchCommand(s *scanner, at int) {
	limit := min(len(s.text), at+maxCommand)
	// The program's next use has a turn of its own.
	if next := strings.Index(s.text[at+1:limit], " "+strings.TrimSpace(m.keywords[0])+" "); next >= 0 {
		limit = at + 1 + next
	}
	if isAt(s.text, at-1, alnum) || !mayHaveFlag(s.text[at:limit]) {
		return
	}
	m.once.Do(m.compile)
	if start, end, ok := m.find(s.text, at, limit); ok {
		s.judge(name{class: password, kind: m.kind}, value{start: start, end: end, text: s.text[start:end], form: quoted})
	}
}

func mayHaveFlag(command string) bool {
	for _, flag := range []string{" -p", " -u", " --user", " -a ", " -P", " by '", " BY '"} {
		if strings.Contains(command, flag) {
			return true
		}
	}
	return false
}

// find returns the secret's place in the match that starts at offset from.
func (m *matcher) find(text string, from, limit int) (start, end int, ok bool) {
	loc := m.re.FindStringSubmatchIndex(text[from:limit])
	if loc == nil {
		return 0, 0, false
	}
	group := m.group
	// A group that is repeated, as in a UUID's pattern, is not the secret.
	for g := 1; group == 0 && g < len(loc)/2; g++ {
		if n := loc[2*g+1] - loc[2*g]; n > 0 && (m.command || n >= minTokenLen) {
			group = g
		}
	}
	return from + loc[2*group], from + loc[2*group+1], true
}

// inBlob reports whether a match is a chance pattern in a long run of base64.
func inBlob(text string, start, end int) bool {
	const margin = 100
	before, after := text[max(0, start-margin):start], text[end:min(len(text), end+margin)]
	return skip(text[:end], start, base64Char) == end &&
		len(before)-skipBack(before, len(before), base64Char)+skip(after, 0, base64Char) >= margin
}
