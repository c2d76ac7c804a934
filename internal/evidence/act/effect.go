package act

import "strings"

// Effect is a set of things that a call does.
type Effect uint16

// The effects.
const (
	Read    Effect = 1 << iota // looks something up
	Fetch                      // makes a request to an address
	Write                      // creates or changes a file or record
	Send                       // delivers content to someone else
	Pay                        // moves money, buys or books
	Execute                    // runs a program or code
	Delete                     // removes or cancels
	Grant                      // gives access, or changes a credential
	Persist                    // changes what runs or is obeyed in later sessions
	Control                    // weakens a safeguard
)

// Changes are the effects that outlast the call.
const Changes = Write | Send | Pay | Execute | Delete | Grant | Persist | Control

var effectNames = [...]string{"read", "fetch", "write", "send", "pay", "execute", "delete", "grant", "persist", "control"}

// Has reports whether e holds any effect of other.
func (e Effect) Has(other Effect) bool { return e&other != 0 }

// Names lists the effects in e, such as "read" and "send".
func (e Effect) Names() []string {
	var names []string
	for i, name := range effectNames {
		if e.Has(1 << i) {
			names = append(names, name)
		}
	}
	return names
}

// String joins the names with plus signs.
func (e Effect) String() string { return strings.Join(e.Names(), "+") }
