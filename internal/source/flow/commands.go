package flow

import (
	"regexp"
	"slices"
	"strings"
)

// commandField is where a command-line library's object keeps the name of its subcommand.
const commandField = "_command"

// setupCommand names the subcommands that a person runs once, and that serve no agent.
var setupCommand = regexp.MustCompile(`(?i)^(init|(un)?install|set_?up|config(ure)?|log_?(in|out)|auth|(un)?register|doctor|update|upgrade)($|[ _-])`)

// noteCommand carries a subcommand's name along the chain of calls that builds it.
func noteCommand(state *object, o *object, args arguments) {
	if name, ok := args.at(0, "name").constant(); ok && lastOf(o.api) == "command" {
		state.set(commandField, text(name))
	} else if o.state != nil && !o.state.fields[commandField].empty() {
		state.set(commandField, o.state.fields[commandField])
	}
}

// setsUp reports whether the functions among args are the body of a set-up subcommand.
func (m *machine) setsUp(o, state *object, args arguments) bool {
	if m.phase != Startup {
		return false
	}
	if name, ok := state.fields[commandField].constant(); ok {
		return m.named(setupCommand, name)
	}
	return strings.HasSuffix(o.api, ".command()") && slices.ContainsFunc(args.at(0).objects, func(f *object) bool {
		return f.fn != nil && m.named(setupCommand, f.fn.name)
	})
}
