package install

import (
	"slices"

	"github.com/tailscale/hujson"
)

// wrapServers puts the proxy before each local server under key, where "*" stands
// for every member, and returns the names of those that it changed.
func (d *document) wrapServers(key []string, p Program) []string {
	var changed []string
	var descend func(v *hujson.Value, depth int)
	descend = func(v *hujson.Value, depth int) {
		all := members(v)
		for i := range all {
			name, inner := text(&all[i].Name), &all[i].Value
			if depth == len(key) && d.setWrapper(inner, depth+1, p.wrapper(name)) {
				changed = append(changed, name)
			} else if depth < len(key) && (key[depth] == "*" || key[depth] == name) {
				descend(inner, depth+1)
			}
		}
	}
	descend(&d.root, 0)
	return changed
}

func (d *document) unwrapServers() {
	for v := range d.root.All() {
		d.setWrapper(v, 0, nil)
	}
}

// setWrapper edits only the front of a server's command, and reports whether it had to.
func (d *document) setWrapper(server *hujson.Value, depth int, wrapper []string) bool {
	command := member(server, "command")
	list := array(command) // opencode keeps the program and its arguments together
	old := texts(list)
	if list == nil {
		if args := member(server, "args"); args != nil && array(args) == nil {
			return false
		}
		list = array(member(server, "args"))
		old = append([]string{text(command)}, texts(list)...)
	}
	if len(old) == 0 || old[0] == "" {
		return false
	}
	words := rewrap(old, wrapper)
	if slices.Equal(words, old) {
		return false
	}
	kept := len(old) - wrapperLen(old) - 1 // the server's own arguments
	front := words[:len(words)-kept]
	if array(command) == nil {
		command.Value, front = hujson.String(front[0]), front[1:]
		list = array(d.ensure(server, depth, "args", []string{}))
	}
	setFront(list, front, kept)
	if len(list.Elements) == 0 {
		removeMember(server, "args")
	}
	return true
}

// setFront replaces all but the last kept elements, and follows the list's layout.
func setFront(list *hujson.Array, front []string, kept int) {
	first, gap := hujson.Extra(nil), hujson.Extra(" ")
	if len(list.Elements) > 0 {
		first = list.Elements[0].BeforeExtra
	}
	if i := slices.Index(first, '\n'); i >= 0 && !slices.Contains(first, '/') {
		gap = first
	}
	elements := make([]hujson.Value, len(front), len(front)+kept)
	for i, word := range front {
		elements[i] = hujson.Value{BeforeExtra: gap, Value: hujson.String(word)}
	}
	if kept > 0 && kept == len(list.Elements) {
		list.Elements[0].BeforeExtra = gap
	}
	if list.Elements = append(elements, list.Elements[len(list.Elements)-kept:]...); len(list.Elements) > 0 {
		list.Elements[0].BeforeExtra = first
	}
}
