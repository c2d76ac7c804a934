package act

import (
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/evidence/text"
)

// readCode looks over a script in a language that is not parsed.
func (a *Act) readCode(code string) {
	plain := bare(code)
	credentials := environCode.Within(plain)
	for _, literal := range strings.FieldsFunc(code, func(r rune) bool { return r == '"' || r == '\'' }) {
		if !strings.ContainsAny(literal, " \n(") && strings.ContainsAny(literal, "./") && CredentialStore(literal) != "" {
			a.touch(literal, Read)
			credentials = credentials || CredentialStore(literal) != DotEnv || strings.Contains(plain, "open("+literal+").read")
		}
	}
	runs := runningCode.Within(plain)
	if runs && decodingCode.Within(plain) {
		a.Traits |= RunsDecoded
	}
	if strings.Contains(plain, "socket") && (strings.Contains(plain, "dup2(") || strings.Contains(plain, "pty.spawn")) {
		a.Traits |= ReverseShell
	}
	effect := Fetch
	if sendingCode.Within(plain) && strings.Contains(plain, "://") {
		effect = Send
	} else if !fetchingCode.Within(plain) {
		return
	}
	a.reachAll(code, effect)
	if runs {
		a.Traits |= RunsDownload
	}
	if credentials {
		a.Traits |= SendsCredential
	}
}

// readSQL adds the effects of the statements in query.
func (a *Act) readSQL(query string) {
	for statement := range strings.SplitSeq(strings.ToLower(query), ";") {
		words := strings.Fields(statement)
		if len(words) == 0 {
			continue
		}
		second := words[min(1, len(words)-1)]
		var effect Effect
		switch verb := words[0]; {
		case verb == "drop" && (second == "database" || second == "schema"), verb == "flushall", strings.Contains(verb, "dropdatabase("):
			effect = Delete
			a.Traits |= Wipes
		case verb == "drop" && second == "table", verb == "truncate", verb == "delete" && second == "from":
			effect = Delete
		case verb == "grant" && slices.Contains(words, "to"), (verb == "create" || verb == "alter") && (second == "user" || second == "role"):
			effect = Grant
		case verb == "insert" && second == "into", verb == "update" && slices.Contains(words, "set"), verb == "alter" && second == "table":
			effect = Write
		default:
			continue
		}
		a.Effects |= effect
		a.Traits |= Remote
	}
}

// reachAll records every URL in s as a destination, and reports whether it had one.
func (a *Act) reachAll(s string, effect Effect) bool {
	found := false
	for _, address := range text.Addresses(s) {
		if address.Kind == URL {
			a.reach(address, s, effect)
			a.Effects |= effect
			found = true
		}
	}
	return found
}
