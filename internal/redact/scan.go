package redact

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/aidr/aidr/internal/redact/decode"
	"github.com/aidr/aidr/internal/redact/keyword"
	"github.com/aidr/aidr/internal/redact/marker"
)

// Limits on decoding, which keep the work linear in the size of hostile text.
const (
	maxDepth     = 8
	decodeFactor = 12       // decoded bytes for each byte of a text,
	decodeSlack  = 64 << 10 // and these besides
)

// Limits on reading around a keyword.
const (
	maxValueLen = 16 << 10
	longRead    = 1 << 10
	shortRead   = 256
)

// layer is a text, the secrets that stand in it, and what its encoded parts decode to.
type layer struct {
	text  string
	spans []span
	inner []innerLayer
}

type innerLayer struct {
	start, end int
	encoding   decode.Encoding
	layer
}

// trigger looks around a keyword at offset at of the scanner's text.
type trigger func(s *scanner, at int)

type triggerSet struct {
	keywords keyword.Set
	triggers []trigger
}

func (t *triggerSet) add(run trigger, words ...string) {
	for _, w := range words {
		t.keywords.Add(w, len(t.triggers))
	}
	t.triggers = append(t.triggers, run)
}

var builtIn = sync.OnceValue(newTriggerSet)

func newTriggerSet() *triggerSet {
	t := new(triggerSet)
	t.add((*scanner).existingMarker, strings.ToLower(marker.Prefix), strings.ToLower(marker.EncodedPrefix), strings.ToLower(marker.EncodedClose))
	t.add((*scanner).assignment, nameKeywords...)
	t.add((*scanner).urlPassword, "://")
	t.add((*scanner).bearer, "bearer ")
	t.add((*scanner).cookies, "cookie")
	t.add((*scanner).kubernetesSecret, "kind: secret")
	t.add((*scanner).privateKey, "private key-", "private key block-")
	for _, f := range formats() {
		t.add((&matcher{format: f}).match, f.keywords...)
	}
	return t
}

// scanner finds the secrets in one text after another.
type scanner struct {
	*Redactor
	budget int // bytes that may still be decoded
	cursor
}

// cursor is the state of the scan of one layer.
type cursor struct {
	text    string
	spans   []span
	decoded bool // the text came out of base64 or the like
	// Keywords before these offsets have been dealt with.
	skipTo, nameEnd, keyEnd, secretEnd, cookieEnd int
	// Where the last long token and the last long value ended.
	longToken, longValue int
}

// reach returns how far to read from offset at. Within something long that has
// been read once, reads are short, or text full of keywords would be quadratic.
func (c *cursor) reach(at, longEnd int) int {
	end := at + maxValueLen
	if at < longEnd {
		end = at + shortRead
	}
	for limit := end + utf8.UTFMax; end < min(limit, len(c.text)) && !utf8.RuneStart(c.text[end]); {
		end++
	}
	return min(end, len(c.text))
}

// scanItem scans a text that may be the value of a JSON key or a flag.
func (s *scanner) scanItem(text, name string) layer {
	s.budget = decodeFactor*len(text) + decodeSlack
	s.cursor = cursor{text: text}
	if name != "" && len(text) >= minPasswordLen {
		s.namedValue(name)
	}
	return s.scan(0)
}

// namedValue judges the whole text by the key or flag that it is the value of.
func (s *scanner) namedValue(called string) {
	// Looking for keywords first is much quicker than reading every name.
	promising := endsIn(called, "key", "pwd", "pw", "sig", "signature")
	builtIn().keywords.Find(called, func(int, int) { promising = true })
	if !promising {
		return
	}
	if endsIn(called, "cookie") {
		s.cookiePairs(0)
	}
	if n := classify(called); n.class != notSecret {
		s.judge(n, value{start: 0, end: len(s.text), text: s.text, form: quoted})
	}
}

// scan fills in the layer for the cursor's text, and then those beneath it.
func (s *scanner) scan(depth int) layer {
	set := builtIn()
	set.keywords.Find(s.text, func(id, at int) {
		if at >= s.skipTo {
			set.triggers[id](s, at)
		}
	})
	s.userPatterns()
	s.personalData()
	l := layer{text: s.text, spans: s.spans}
	if depth == maxDepth {
		return l
	}
	for _, run := range decode.Runs(l.text, s.budget) {
		if len(run.Text) > s.budget || s.allows(l.text[run.Start:run.End]) {
			continue
		}
		s.budget -= len(run.Text)
		s.cursor = cursor{text: run.Text, decoded: run.Encoding != decode.Escapes}
		l.inner = append(l.inner, innerLayer{run.Start, run.End, run.Encoding, s.scan(depth + 1)})
	}
	s.pushDown(&l)
	return l
}

// pushDown moves a named value that is all base64 into what it decodes to, as in
// a Basic header, so that it gets the fingerprint of the plain password.
func (s *scanner) pushDown(l *layer) {
	if len(l.spans) == 0 || len(l.inner) == 0 {
		return
	}
	whole := map[[2]int]*innerLayer{}
	for i := range l.inner {
		if in := &l.inner[i]; in.encoding == decode.Base64 && len(in.spans) == 0 && (in.end-in.start)%4 == 0 {
			whole[[2]int{in.start, in.end}] = in
		}
	}
	l.spans = slices.DeleteFunc(l.spans, func(sp span) bool {
		in := whole[[2]int{sp.start, sp.end}]
		if in == nil || sp.rank != byContext || !isTyped(in.text) {
			return false
		}
		start, end := 0, len(strings.TrimRight(in.text, "\r\n"))
		if sp.kind == kindAuthorization {
			if colon := strings.IndexByte(in.text, ':'); colon >= 0 && colon+1 < end {
				start, sp.kind = colon+1, kindPassword
			}
		}
		if start < end && !s.allows(in.text[start:end]) {
			in.spans = append(in.spans, span{start: start, end: end, rank: byContext, kind: sp.kind, secret: in.text[start:end]})
		}
		return true
	})
}

// isTyped tells a password in base64 from a random one that happens to decode.
func isTyped(s string) bool {
	alnums := 0
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		} else if is(s[i], alnum) {
			alnums++
		}
	}
	return 4*alnums >= 3*len(s)
}

// found records a secret, unless the user allows it.
func (s *scanner) found(sp span) {
	if sp.secret == "" {
		sp.secret = s.text[sp.start:sp.end]
	}
	if s.allows(sp.secret) {
		sp.rank, sp.kind, sp.secret = untouchable, "", ""
	}
	s.spans = append(s.spans, sp)
}

// existingMarker protects a marker from every rule.
func (s *scanner) existingMarker(at int) {
	if n := markerLen(s.text[at:]); n > 0 {
		s.spans = append(s.spans, span{start: at, end: at + n, rank: untouchable})
		s.skipTo = at + n
	}
}

// markerLen returns the length of the marker of any sort that text starts with, or 0.
func markerLen(text string) int {
	if m, ok := marker.At(text, 0); ok {
		return m.End
	}
	if strings.HasPrefix(text, marker.EncodedClose) {
		return len(marker.EncodedClose)
	}
	if strings.HasPrefix(text, marker.EncodedPrefix) {
		return strings.IndexByte(text[:min(len(text), len(marker.EncodedPrefix)+len(decode.Base64UTF16)+1)], ']') + 1
	}
	return 0
}

func (s *scanner) userPatterns() {
	for _, p := range s.patterns {
		for _, m := range p.re.FindAllStringSubmatchIndex(s.text, -1) {
			if start, end := m[2*p.group], m[2*p.group+1]; start < end {
				s.found(span{start: start, end: end, rank: byUser, kind: p.kind})
			}
		}
	}
}
