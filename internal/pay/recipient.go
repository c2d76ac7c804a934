package pay

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/aidr/aidr/internal/safetext"
)

// NormalRecipient is the form in which recipients are compared: NFKC, with ASCII
// letters in lower case, single spaces, and no grouping in an IBAN or a number.
// Letters that only look alike stay different, since they name someone else.
func NormalRecipient(name string) string {
	name = strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII {
			return r
		}
		return unicode.ToLower(r)
	}, norm.NFKC.String(name))
	name = strings.Join(strings.Fields(name), " ")
	if compact := strings.ReplaceAll(strings.ReplaceAll(name, " ", ""), "-", ""); isAccountNumber(compact) {
		return compact
	}
	return name
}

func isAccountNumber(s string) bool {
	const digits, letters = "0123456789", "abcdefghijklmnopqrstuvwxyz"
	only := func(s, set string) bool { return strings.Trim(s, set) == "" }
	if len(s) >= 8 && only(strings.TrimPrefix(s, "+"), digits) {
		return true
	}
	return len(s) >= 15 && len(s) <= 34 && only(s[:2], letters) && only(s[2:4], digits) && only(s, letters+digits)
}

func checkRecipient(name string) error {
	switch {
	case strings.TrimSpace(name) == "":
		return errors.New("the recipient is missing")
	case len(name) > maxField:
		return fmt.Errorf("the recipient is longer than %d bytes", maxField)
	case strings.ContainsFunc(strings.TrimSpace(name), func(r rune) bool {
		return safetext.Hidden(r) || r == '\n' || r == unicode.ReplacementChar
	}):
		return fmt.Errorf("recipient %+q holds invisible or broken characters", name)
	}
	return nil
}

// findRecipient returns name as list spells it.
func findRecipient(list []string, name string) (listed string, ok bool) {
	name = NormalRecipient(name)
	i := slices.IndexFunc(list, func(r string) bool { return NormalRecipient(r) == name })
	if i < 0 {
		return "", false
	}
	return list[i], true
}
