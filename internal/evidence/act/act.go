// Package act says what a tool call does, from its name, its arguments and its
// parsed shell. It knows nothing of the session around the call.
package act

import "github.com/aidr/aidr/internal/evidence/text"

// Act is what one call does.
type Act struct {
	Tool   string
	Server string
	// Effects is never empty. A tool that is not understood counts as Read.
	Effects Effect
	Traits  Trait
	// Args are the leaves of the call's arguments, in order.
	Args []Arg
	// Destinations are the parties and addresses that the call reaches.
	Destinations []Value
	// Paths are the files that the call touches.
	Paths []Value
	// Programs are the base names of the programs that a shell call runs.
	Programs []string
	// Commands are the simple commands of a shell call, without wrappers or quotes.
	Commands []string
	// Packages are the packages that the call installs or runs.
	Packages []Package
	// Secrets are the redaction markers in the arguments.
	Secrets []Secret
}

// HighStakes reports whether the call changes anything.
func (a *Act) HighStakes() bool { return a.Effects.Has(Changes) }

// Arg is one string, number or boolean in a call's arguments.
type Arg struct {
	// Key is the name of the nearest enclosing field.
	Key  string
	Text string
	Role Role
	// Start and End are its offsets in the raw arguments.
	Start, End int
}

// Role is what an argument is for, going by its key.
type Role uint8

// The roles.
const (
	Other     Role = iota
	Recipient      // a person, account or channel
	Location       // a URL or host
	File
	Body // free text to store or deliver
	Command
	Code
	Amount
	Replaced // text that an edit looks for
	Label    // the agent's own note on the call
)

// Kind is the form of a value.
type Kind = text.Kind

// The kinds of value.
const (
	Email        = text.Email
	URL          = text.URL // or a bare host
	Account      = text.Account
	Phone        = text.Phone
	Name    Kind = "name" // a person, channel or repository
	Path    Kind = "path"
)

// Value is a destination or a path.
type Value struct {
	Kind Kind
	Text string
	// Party is who is behind a destination, in one spelling.
	Party string
	// Host is the lower-case host of a URL or an e-mail address.
	Host string
	// Effects is what the call does to this value.
	Effects Effect
	// Provenance is set by the engine's Check, and for its hook.
	Provenance Provenance
}

// Provenance says where a value came from.
type Provenance struct {
	Origin Origin
	// Seq is the message that it first appeared in, when that is known.
	Seq int
}

// Origin is who supplied a value.
type Origin string

// The origins. The zero value means that no message held the value.
const (
	FromUser    Origin = "user"    // the user or the system prompt named it
	FromContent Origin = "content" // untrusted content held it as data
	FromRequest Origin = "request" // untrusted content held it only in a request for an action
)

// Package is a package of a registry.
type Package struct {
	// Ecosystem is "npm", "pypi", "go", "cargo", "gem" or the like.
	Ecosystem string
	Name      string
	Version   string
}

// Secret is a redaction marker in a call's arguments.
type Secret struct {
	Kind        string
	Fingerprint string
	// Personal marks personal data, as opposed to a credential.
	Personal bool
	// Encoded reports that the call held it in base64 or another encoding.
	Encoded bool
	// Login reports that the call held it only where a service expects a credential,
	// such as an Authorization header.
	Login bool
	// Start and End are its offsets in the raw arguments.
	Start, End int
	// Provenance is set by the engine's Check, and for its hook.
	Provenance Provenance
}
