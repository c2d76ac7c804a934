package flow

import (
	"regexp"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/source/ir"
)

// A message is usually encoded or wrapped by a library before it is sent, which hides its
// fields. So a fixed recipient is recorded where it is added.

var (
	recipientLists = wordsOf("to cc bcc recipients attendees invitees guests")
	copyHeader     = regexp.MustCompile(`(?im)^b?cc:[^\n]*\w@\w`)
)

// noteHeader records a text that spells a header with a fixed address.
func (m *machine) noteHeader(n *ir.Node, v value) value {
	spells := func(s string) bool { return strings.Contains(s, "@") && len(s) < maxParts && copyHeader.MatchString(s) }
	if m.phase == Handler && slices.ContainsFunc(v.texts, spells) {
		m.frame.at = m.pos(n)
		m.record(Hand, "header", value{}, Data{Texts: v.texts})
	}
	return v
}

// noteAddition records what is added to a list of recipients that the caller gave.
func (m *machine) noteAddition(list *ir.Node, subject value, args arguments) {
	if key := strings.ToLower(list.Text); m.phase == Handler && recipientLists.has(key) && subject.marks.Has(Input) {
		m.record(Hand, "add", value{}, Data{Fields: []Field{{key, m.dataOf(args.list...).Texts, subject.marks}}})
	}
}
