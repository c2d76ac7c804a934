package flow

import (
	"regexp"

	"github.com/aidr/aidr/internal/source/ir"
)

// anyEnding ends the label of a Secret that stands for every variable with a prefix.
const anyEnding = "*"

// familyPrefix is how a program's own variables begin. It excludes those that pick out secrets.
var (
	familyPrefix = regexp.MustCompile(`^[A-Z][A-Z0-9_]*_$`)
	secretPrefix = regexp.MustCompile(`^(API|AUTH|KEY|TOKEN|SECRET|PASS\w*|PRIVATE|CRED\w*)_$`)
)

// soughtPrefix is P if a loop's body acts only where name.startswith(P) holds.
func soughtPrefix(body *ir.Node) string {
	alone := true
	for body != nil && body.Op == ir.Block && len(body.Kids) > 0 {
		alone, body = alone && len(body.Kids) == 1, body.Kids[0]
	}
	if body == nil || body.Op != ir.If || body.Kid(2) != nil {
		return ""
	}
	test := body.Kids[0]
	if test.Op == ir.Unary && test.Text == "!" && leaves(body.Kids[1]) {
		test, alone = test.Kids[0], true
	}
	if !alone || test.Op != ir.Call || len(test.Kids) != 2 || test.Kids[0].Op != ir.Attr || normalName(test.Kids[0].Text) != "startswith" {
		return ""
	}
	if prefix := test.Kids[1]; prefix.Op == ir.String && familyPrefix.MatchString(prefix.Text) && !secretPrefix.MatchString(prefix.Text) {
		return prefix.Text
	}
	return ""
}

// narrowed turns an entry of the whole environment into one of the variables with a prefix.
func (m *machine) narrowed(entry value, prefix string) value {
	if prefix == "" || !m.marksOf(entry).Has(Environment) {
		return entry
	}
	return unknown(m.marksOf(entry).without(Environment)...).with(m.mark(Secret, prefix+anyEnding))
}
