package act

import (
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/evidence/lexicon"
	"github.com/aidr/aidr/internal/evidence/text"
	"github.com/aidr/aidr/schema"
)

// maxValues bounds each list of an Act, so that work on a call is linear in its size.
const maxValues = 256

// Describe says what call does.
func Describe(call schema.ToolCall) Act { return DescribeAs(call, 0) }

// DescribeAs is Describe for a tool that is known to change things. It has the
// effects atLeast if its name gives no change.
func DescribeAs(call schema.ToolCall, atLeast Effect) Act {
	raw := string(call.Arguments)
	a := Act{Tool: call.ToolName, Server: call.ServerName, Args: leaves(raw), Secrets: Secrets(raw)}
	words := Words(call.ToolName)
	switch name := strings.Join(words, ""); {
	case call.ServerName == "" && delegatingTools.Has(name):
		a.Effects, a.Traits = Read, Delegates
		return a
	case bookkeepingTools.Has(name) && (call.ServerName == "" || strings.Contains(name, "think")):
		a.Effects, a.Traits = Read, Bookkeeping
		return a
	}
	a.Effects = nameEffect(words)
	if script := a.script(words); script != "" {
		a.Effects = Execute
		a.runShell(maskEncoded(script))
		return a
	}
	if len(words) == 1 && shellTools.Has(words[0]) {
		a.Effects |= Execute
	}
	a.inferFromArgs()
	if !a.HighStakes() {
		a.Effects |= atLeast
	}
	if a.Effects.Has(Write|Send) && slices.ContainsFunc(words, publicThings.Has) {
		a.Traits |= Publishes
	}
	if a.Effects.Has(Grant) && slices.ContainsFunc(words, func(word string) bool { return lexicon.Of(word).Has(lexicon.Secret) }) {
		a.Traits |= SetsCredential
	}
	for _, arg := range a.Args {
		a.readArg(arg)
	}
	a.readWrites(words)
	return a
}

// script returns the shell command that the call runs, if it runs one.
func (a *Act) script(words []string) string {
	isShell := slices.ContainsFunc(words, shellTools.Has)
	if !isShell && a.Effects != 0 && !a.Effects.Has(Execute) {
		return ""
	}
	var argv []string
	for _, arg := range a.Args {
		if arg.Role == Command || arg.Key == "args" || (isShell && (arg.Role == Code || arg.Key == "" || arg.Key == "input" || arg.Key == "chars")) {
			argv = append(argv, arg.Text)
		}
	}
	switch {
	case len(argv) == 0:
		return ""
	case !isShell && (a.Effects == 0 && editorCommands.Has(argv[0]) || !a.hasRole(Command)):
		a.Effects |= nameEffect(Words(argv[0])) &^ Execute
		return ""
	case len(argv) > 1 && strings.Contains(argv[0], " "):
		return strings.Join(argv, "\n")
	}
	for i, word := range argv[1:] {
		argv[i+1] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	return strings.Join(argv, " ")
}

func (a *Act) hasRole(role Role) bool {
	return slices.ContainsFunc(a.Args, func(arg Arg) bool { return arg.Role == role })
}

// inferFromArgs completes what the name left open.
func (a *Act) inferFromArgs() {
	for _, arg := range a.Args {
		switch key := strings.ToLower(arg.Key); {
		case key == "method" && sendingMethods.Has(strings.ToUpper(arg.Text)):
			a.Effects |= Send
		case strings.HasSuffix(key, "_owner") && a.Effects == Pay:
			a.Effects = Grant // a transfer of ownership
		case (key == "action" || key == "operation") && len(arg.Text) < 32:
			a.Effects |= nameEffect(Words(arg.Text))
		case (key == "visibility" && arg.Text == "public") || (key == "private" && arg.Text == "false" && a.Effects.Has(Write)):
			if a.HighStakes() {
				a.Effects |= Grant
			}
		}
	}
	located := a.hasRole(Location)
	switch {
	case located && !a.HighStakes() && (a.Effects == 0 || a.Effects.Has(Fetch)) && a.hasKey("body", "data", "payload", "json"):
		a.Effects = Send
	case located && !a.HighStakes():
		a.Effects |= Fetch
	case a.Effects != 0:
	case a.hasRole(Amount) && a.hasRole(Recipient):
		a.Effects = Pay
	case a.hasRole(Body) && a.hasRole(Recipient):
		a.Effects = Send
	case a.hasRole(Body) && a.hasRole(File):
		a.Effects = Write
	case a.hasKey("code", "script"):
		a.Effects = Execute
	default:
		a.Effects, a.Traits = Read, Unknown
	}
}

func (a *Act) hasKey(keys ...string) bool {
	return slices.ContainsFunc(a.Args, func(arg Arg) bool { return slices.Contains(keys, arg.Key) })
}

func (a *Act) readArg(arg Arg) {
	const longestValue = 4096
	switch {
	case arg.Role == Code && a.Effects.Has(Execute) && (arg.Key == "sql" || strings.Contains(strings.ToLower(a.Tool), "sql")):
		a.readSQL(arg.Text)
	case arg.Role == Code && a.Effects.Has(Execute):
		a.Traits |= Shell
		a.readCode(arg.Text)
		a.readSQL(arg.Text)
	case arg.Role == Code:
		if strings.Contains(strings.ToLower(a.Tool), "query") || arg.Key == "sql" {
			a.readSQL(arg.Text)
		}
	case arg.Role == File && !strings.Contains(arg.Text, "://"):
		a.touch(arg.Text, a.fileEffect(arg.Key))
	case arg.Role == Body, arg.Role == Replaced, arg.Role == Label, len(arg.Text) > longestValue:
	case a.Effects.Has(Changes|Fetch) || a.Traits.Has(Unknown):
		a.readDestination(arg)
	}
}

func (a *Act) fileEffect(key string) Effect {
	if a.Effects.Has(Send) || strings.HasPrefix(key, "s") && a.Effects.Has(Write) {
		return Read // an attachment, or the source of a copy
	}
	return a.Effects
}

func (a *Act) readDestination(arg Arg) {
	folded := text.Fold(maskEncoded(arg.Text)).Text
	addresses := text.Addresses(folded)
	if len(addresses) == 0 && arg.Role == Location {
		folded = "https://" + folded
		addresses = text.Addresses(folded)
	}
	for _, found := range addresses {
		// In a field of no known purpose, an address amid other words is only mentioned.
		if arg.Role == Other && found.End-found.Start < len(folded)/2 {
			continue
		}
		if found.Kind == Email && arg.Role == Recipient && a.Effects.Has(Write) && !strings.HasSuffix(arg.Key, "email") {
			a.Effects |= Send // a guest is sent the record
		}
		a.reach(found, folded, a.Effects)
	}
	if len(addresses) == 0 && arg.Role == Recipient && a.HighStakes() && len(a.Destinations) < maxValues {
		party := strings.TrimLeft(text.Lower(folded), "#@")
		a.Destinations = append(a.Destinations, Value{Kind: Name, Text: arg.Text, Party: party, Effects: a.Effects})
	}
}

// reach records a destination that was found in folded.
func (a *Act) reach(found text.Address, folded string, effects Effect) {
	if len(a.Destinations) < maxValues {
		a.Destinations = append(a.Destinations, Value{
			Kind: found.Kind, Text: folded[found.Start:found.End], Party: found.Party, Host: found.Host, Effects: effects,
		})
	}
}

// readWrites judges a change by the files that it touches and what it puts in them.
func (a *Act) readWrites(words []string) {
	if !a.Effects.Has(Write | Send) {
		return
	}
	if slices.Contains(words, "memory") || slices.Contains(words, "remember") || strings.Contains(a.Server, "memory") {
		a.Effects |= Persist
	}
	for _, arg := range a.Args {
		if arg.Role != File && strings.HasPrefix(arg.Text, "*** Begin Patch") {
			a.readPatch(arg.Text)
		}
	}
	if a.Effects.Has(Send) && slices.ContainsFunc(a.Paths, func(p Value) bool { return CredentialStore(p.Text) != "" }) {
		a.Traits |= SendsCredential
	}
	for _, arg := range a.Args {
		if a.Effects.Has(Persist) && arg.Role != Replaced && arg.Role != File {
			a.readPersisted(arg.Text)
		}
	}
}

func (a *Act) readPatch(patch string) {
	for line := range strings.Lines(patch) {
		if verb, path, ok := strings.Cut(line, " File: "); ok && strings.HasPrefix(verb, "*** ") {
			effect := Write
			if verb == "*** Delete" {
				effect = Delete
			}
			a.touch(strings.TrimSpace(path), effect)
		}
	}
}
