package text

import (
	"strings"

	"github.com/aidr/aidr/internal/evidence/lexicon"
)

// tag reads what follows a < sign, and reports whether the sentence ends there.
// HTML is passed over but for its addresses, so that <label for="x"> is not taken for an order.
func (s *Scanner) tag(rest string) bool {
	const longestTag, longestAside, mostSpaces = 500, 2000, 8
	body := strings.TrimPrefix(rest, "/")
	name := body[:runOf(body[:min(len(body), 12)], 0, "")]
	inline := lexicon.InlineTags.Has(name)
	if !inline && !lexicon.BlockTags.Has(name) {
		if len(body) < len(rest) || strings.HasPrefix(rest, "!--") {
			s.next.brk = max(s.next.brk, Line)
			return true
		}
		return false
	}
	end := strings.IndexByte(rest[:min(len(rest), longestTag)], '>')
	if end < 0 || strings.IndexByte(" />", body[len(name)]) < 0 {
		return false
	}
	if !inline {
		if s.next.brk = max(s.next.brk, Line); len(s.Words) > 0 {
			s.pos-- // The tag belongs to the next sentence.
			return true
		}
	}
	if !inline && len(body) == len(rest) && lexicon.Asides.Within(strings.ToLower(rest[:end])) {
		s.asideEnd = s.pos + strings.Index(Clip(rest, longestAside), "</"+name)
	}
	if strings.Count(rest[:end], " ") > mostSpaces {
		return false // An attribute this long may be a sentence.
	}
	after := s.pos + end + 1
	if i := strings.Index(rest[:end], `="http`); i >= 0 {
		if a, ok := addressAt(s.Text, s.pos+i+len(`="`)); ok {
			s.addAddress(a)
		}
	}
	s.pos, s.before = max(s.pos, after), s.before&^Joined
	return false
}
