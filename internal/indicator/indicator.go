// Package indicator finds what a thread met and what it acted on: domains,
// addresses, URLs, packages, programs, paths, servers and secrets.
//
// [Extract] makes a thread's [Sheet]. [Parse] reads a value that someone hunts for
// into a [Needle]. Both give [Term]s, by which an index narrows the sheets that a
// needle could match, and [Needle.Match] has the last word.
package indicator

import (
	"slices"
	"time"

	"github.com/aidr/aidr/schema"
)

// Version changes whenever the same thread could give another Sheet or other terms.
const Version = "1"

// Kind is what an indicator names.
type Kind string

// The kinds of indicator.
const (
	Domain  Kind = "domain"
	IP      Kind = "ip"
	Email   Kind = "email"
	Account Kind = "account" // an IBAN, a wallet or a phone number
	URL     Kind = "url"
	Package Kind = "package"
	Program Kind = "program"
	Path    Kind = "path"
	Server  Kind = "server"
	Secret  Kind = "secret"
)

// kinds is in the order of their stored numbers.
var kinds = []Kind{Domain, IP, Email, Account, URL, Package, Program, Path, Server, Secret}

// Outcome is how an act ended.
type Outcome string

// The outcomes.
const (
	Blocked   Outcome = "blocked"
	Failed    Outcome = "failed"
	Unknown   Outcome = "unknown"
	Succeeded Outcome = "succeeded"
)

// outcomes is in order of how much harm each may have done, and of their stored numbers.
var outcomes = []Outcome{"", Blocked, Failed, Unknown, Succeeded}

// OutcomeOf says how a call ended.
func OutcomeOf(status schema.CallStatus) Outcome {
	switch status {
	case schema.CallSucceeded:
		return Succeeded
	case schema.CallFailed:
		return Failed
	case schema.CallDenied:
		return Blocked
	}
	return Unknown
}

// Rank orders outcomes by how much harm they may have done. No act is 0.
func (o Outcome) Rank() int { return slices.Index(outcomes, o) }

// Indicator is one value in one thread.
type Indicator struct {
	Kind Kind
	// Value is a package's name, a secret's fingerprint, or else the value as found.
	// Hosts and e-mail addresses are in lower case.
	Value string
	// Version and Ecosystem are a package's, when they are known.
	Version, Ecosystem string
	// Outcome is that of the act that got furthest, or empty if the value was only seen.
	Outcome Outcome
	// Seq and Time are those of that act, or else of the first sighting.
	Seq  int
	Time time.Time
}

// String is the value, with a package's version.
func (in *Indicator) String() string {
	if in.Version != "" {
		return in.Value + "@" + in.Version
	}
	return in.Value
}

// Credential is a secret that reached a thread.
type Credential struct {
	Fingerprint, Kind string
	// Name is the variable or field that held it, if one did.
	Name string
	// Origin says where it first came from, such as a file or a command.
	Origin      string
	Seq         int
	First, Last time.Time
}

// Sheet is all that a thread met, in order of first sighting.
type Sheet struct {
	Indicators  []Indicator
	Credentials []Credential
}
