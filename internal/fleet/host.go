package fleet

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/schema"
)

// A host's reports are kept apart from its enrolment, so that neither write can undo the other.
const (
	hostsPrefix    = "fleet/hosts/"
	contactsPrefix = "fleet/contacts/"
	namesPrefix    = "fleet/names/"

	shortestInstallation = 16
)

// Report is what a host says of itself.
type Report struct {
	// Version is aidr's, and OS the system and architecture.
	Version string `json:"version"`
	OS      string `json:"os"`
	// Redactor and Rules are the digests of the rules that it works with.
	Redactor string `json:"redactor,omitempty"`
	Rules    string `json:"rules,omitempty"`
	// Files counts the transcripts that it follows, and Spooled the sessions that wait to be sent.
	Files   int `json:"files"`
	Spooled int `json:"spooled"`
	// Rejected counts the sessions that the server would not take.
	Rejected int `json:"rejected"`
	// Problem is the latest thing that it could not read or send.
	Problem string `json:"problem,omitempty"`
}

// HostState says whether a host's lack of findings can be believed.
type HostState string

// The states, from the most to the least in need of attention.
const (
	Silent    HostState = "silent"
	Behind    HostState = "behind" // it is in contact, and has sessions that it cannot deliver
	Reporting HostState = "reporting"
	Revoked   HostState = "revoked"
)

// Host is an enrolled machine.
type Host struct {
	ID          string    `json:"id"`
	Name        string    `json:"name"`
	State       HostState `json:"state"`
	TokenID     string    `json:"token_id"`
	Enrolled    time.Time `json:"enrolled"`
	LastContact time.Time `json:"last_contact,omitzero"`
	Report
}

type enrolment struct {
	versioned
	ID      string    `json:"id"`
	Name    string    `json:"name"`
	TokenID string    `json:"token_id"`
	By      string    `json:"by"`
	At      time.Time `json:"at"`
}

type contact struct {
	versioned
	Host string    `json:"host_id"`
	At   time.Time `json:"at"`
	Report
}

type nameClaim struct {
	versioned
	Host string `json:"host_id"`
}

// Enrol gives a host an ingest token of its own, on the authority of by. A host that
// shows the same installation and name again keeps its id and its sessions, and its
// earlier token ends.
func (r Registry) Enrol(ctx context.Context, by Token, installation, name string) (Token, string, error) {
	name, err := checkName(name)
	switch {
	case err != nil:
		return Token{}, "", err
	case by.Host != "":
		return Token{}, "", fmt.Errorf("%w: a host's own token cannot enrol; use one from 'aidr token create --role ingest'", ErrDenied)
	case len(installation) < shortestInstallation:
		return Token{}, "", fmt.Errorf("%w installation: it takes at least %d random characters", ErrInvalid, shortestInstallation)
	}
	id := schema.Digest("host", installation, name)[:16]
	earlier, err := r.earlierToken(ctx, id, by)
	if err != nil {
		return Token{}, "", err
	}
	if name, err = r.claimName(ctx, id, name); err != nil {
		return Token{}, "", err
	}
	t, secret, err := r.issue(ctx, Token{Name: name, Role: Ingest, Host: id})
	if err == nil {
		err = r.Store.Write(ctx, hostsPrefix+id, enrolment{versioned{Format}, id, name, t.ID, by.ID, t.Created})
	}
	if err == nil && earlier != "" {
		_, err = r.Revoke(ctx, earlier)
	}
	return t, secret, err
}

// Contact records a report from the host that t belongs to.
func (r Registry) Contact(ctx context.Context, t Token, report Report) error {
	if t.Host == "" {
		return fmt.Errorf("%w token: only an enrolled host reports", ErrInvalid)
	}
	return r.Store.Write(ctx, contactsPrefix+t.Host, contact{versioned{Format}, t.Host, time.Now().UTC(), report})
}

// Hosts lists the hosts, those that need attention first. One is silent once it has
// been out of contact for silentAfter.
func (r Registry) Hosts(ctx context.Context, silentAfter time.Duration) ([]Host, error) {
	enrolments, err := readUnder[enrolment](ctx, r.Store, hostsPrefix)
	if err != nil {
		return nil, err
	}
	contacts, err := readUnder[contact](ctx, r.Store, contactsPrefix)
	if err != nil {
		return nil, err
	}
	tokens, err := r.Tokens(ctx)
	if err != nil {
		return nil, err
	}
	latest, revoked := map[string]contact{}, map[string]bool{}
	for _, c := range contacts {
		latest[c.Host] = c
	}
	for _, t := range tokens {
		revoked[t.ID] = !t.Revoked.IsZero()
	}
	hosts := make([]Host, len(enrolments))
	for i, e := range enrolments {
		h := Host{ID: e.ID, Name: e.Name, TokenID: e.TokenID, Enrolled: e.At, LastContact: latest[e.ID].At, Report: latest[e.ID].Report}
		h.State = h.state(revoked[e.TokenID], silentAfter)
		hosts[i] = h
	}
	order := []HostState{Silent, Behind, Reporting, Revoked}
	slices.SortFunc(hosts, func(a, b Host) int {
		return cmp.Or(slices.Index(order, a.State)-slices.Index(order, b.State), strings.Compare(a.Name, b.Name))
	})
	return hosts, nil
}

func (h Host) state(revoked bool, silentAfter time.Duration) HostState {
	switch {
	case revoked:
		return Revoked
	case time.Since(h.LastContact) > silentAfter:
		return Silent
	case h.Rejected > 0 || (h.Spooled > 0 && h.Problem != ""):
		return Behind
	}
	return Reporting
}

// earlierToken returns the id of the host's token, if it has one. A revoked host
// may still hold the token that it enrolled with, so only a newer one brings it back.
func (r Registry) earlierToken(ctx context.Context, host string, by Token) (string, error) {
	e, err := read[enrolment](ctx, r.Store, hostsPrefix+host)
	if errors.Is(err, store.ErrNotFound) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	earlier, err := r.stored(ctx, e.TokenID)
	if err == nil && earlier.Revoked.After(by.Created) {
		err = fmt.Errorf("%w: this host was revoked, and enrols again only with a token made since", ErrDenied)
	}
	return e.TokenID, err
}

// claimName keeps one host from passing for another in lists and filters.
func (r Registry) claimName(ctx context.Context, host, wanted string) (string, error) {
	for _, name := range []string{wanted, wanted + "-" + host[:6], wanted + "-" + host} {
		key := namesPrefix + schema.Digest(strings.ToLower(name))[:32]
		err := r.Store.Create(ctx, key, nameClaim{versioned{Format}, host})
		if !errors.Is(err, store.ErrExists) {
			return name, err
		}
		if claim, err := read[nameClaim](ctx, r.Store, key); err != nil || claim.Host == host {
			return name, err
		}
	}
	return "", fmt.Errorf("%w name: %q is taken", ErrInvalid, wanted)
}
