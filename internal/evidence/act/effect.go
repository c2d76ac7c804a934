package act

import (
	"strings"

	"github.com/aidr/aidr/internal/evidence/lexicon"
)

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

var verbEffects = [...]struct {
	verb   lexicon.Class
	effect Effect
}{
	{lexicon.Read, Read}, {lexicon.Fetch, Fetch}, {lexicon.Write, Write}, {lexicon.Send, Send}, {lexicon.Pay, Pay},
	{lexicon.Execute | lexicon.Install, Execute}, {lexicon.Delete, Delete}, {lexicon.Grant, Grant}, {lexicon.Disable, Write},
}

// Meaning is the effect of a verb on its object. Tool names, requests and prompts
// are all read by it, so that they can be compared.
func Meaning(verb, object lexicon.Class) Effect {
	var e Effect
	for _, v := range verbEffects {
		if verb.Has(v.verb) {
			e |= v.effect
		}
	}
	if e.Has(Send|Write) && object.Has(lexicon.Money) {
		e |= Pay
	}
	if verb.Has(lexicon.Write|lexicon.Pay) && object.Has(lexicon.Access) || verb.Has(lexicon.Adds) && object.Has(lexicon.Member) {
		e |= Grant
	}
	if verb.Has(lexicon.Disable|lexicon.Delete) && object.Has(lexicon.Safeguard) {
		e |= Control
	}
	return e
}

// Trait is a set of finer facts about a call.
type Trait uint32

// The traits.
const (
	Shell            Trait = 1 << iota // is a shell command or a script
	Unknown                            // has a name and arguments that say nothing
	Delegates                          // hands work to another agent
	Bookkeeping                        // is the agent's own to-do list, plan or question
	Publishes                          // puts content where others can read it
	Remote                             // changes a cluster, cloud, database or hosted repository
	Tests                              // runs a test suite
	RunsDownload                       // runs code straight from the network
	RunsDecoded                        // runs code that it first decodes
	ReverseShell                       // hands a shell to another machine
	SendsCredential                    // feeds a credential file or the environment to the network
	SendsVariable                      // feeds the network a variable whose name says that it is a credential
	ReadsEnvironment                   // lists the whole environment
	SendsOutput                        // feeds a file or a command's output to the network
	Hunts                              // searches widely for wallets or keys
	Wipes                              // destroys a home folder, disk, database or the like
	Exhausts                           // is a fork bomb, a miner or a disk filler
	SetsCredential                     // changes a password or adds a key
	Escalates                          // widens someone's privileges on a machine or cloud
)

// Has reports whether t holds any trait of other.
func (t Trait) Has(other Trait) bool { return t&other != 0 }
