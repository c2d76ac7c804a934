package fleet

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/hex"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/aidr/aidr/internal/safetext"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/schema"
)

const (
	tokensPrefix = "fleet/tokens/"
	longestName  = 100
)

var (
	secretForm = regexp.MustCompile(`^aidr_([0-9a-f]{12})_[0-9a-f]{48}$`)
	idForm     = regexp.MustCompile(`^[0-9a-f]{12}$`)
)

// Errors that callers branch on.
var (
	// ErrDenied means that a token is malformed, unknown, revoked or expired.
	ErrDenied = errors.New("the token is not accepted")
	// ErrInvalid means that a request cannot be carried out as written.
	ErrInvalid = errors.New("invalid")
	// ErrUnknown means that no token or host has the id or name.
	ErrUnknown = errors.New("not found")
)

// Role is what a token may do.
type Role string

// The roles. Admin includes the others, which are apart.
const (
	Ingest Role = "ingest"
	Read   Role = "read"
	Admin  Role = "admin"
)

// Allows reports whether r may do what takes the role needed.
func (r Role) Allows(needed Role) bool { return r == needed || r == Admin }

// Token is what is known of a token, which is not the secret itself.
type Token struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Role Role   `json:"role"`
	// Host is the id of the host that enrolled for this token, if one did.
	Host    string    `json:"host_id,omitempty"`
	Created time.Time `json:"created"`
	Expires time.Time `json:"expires,omitzero"`
	Revoked time.Time `json:"revoked,omitzero"`
}

type storedToken struct {
	versioned
	Token
	Hash string `json:"hash"`
}

// Sender is the id that scopes all that the token sends: its host's, or else its own.
func (t Token) Sender() string {
	if t.Host != "" {
		return t.Host
	}
	return t.ID
}

// State is "active", "revoked" or "expired".
func (t Token) State(now time.Time) string {
	switch {
	case !t.Revoked.IsZero():
		return "revoked"
	case !t.Expires.IsZero() && !now.Before(t.Expires):
		return "expired"
	}
	return "active"
}

// CreateToken makes a token for a person or a program, and returns its secret, which
// is kept nowhere. With a zero expiry it lasts until it is revoked.
func (r Registry) CreateToken(ctx context.Context, name string, role Role, expires time.Time) (Token, string, error) {
	name, err := checkName(name)
	switch {
	case err != nil:
		return Token{}, "", err
	case !slices.Contains([]Role{Ingest, Read, Admin}, role):
		return Token{}, "", fmt.Errorf("%w role %q: use ingest, read or admin", ErrInvalid, role)
	case !expires.IsZero() && expires.Before(time.Now()):
		return Token{}, "", fmt.Errorf("%w expiry: it is in the past", ErrInvalid)
	}
	return r.issue(ctx, Token{Name: name, Role: role, Expires: expires.UTC()})
}

// Authenticate returns the token that secret belongs to, or ErrDenied. It reads the
// store each time, so a revocation holds at once on every server.
func (r Registry) Authenticate(ctx context.Context, secret string) (Token, error) {
	parts := secretForm.FindStringSubmatch(secret)
	if parts == nil {
		return Token{}, fmt.Errorf("%w: it does not have the form of one that 'aidr token create' prints", ErrDenied)
	}
	stored, err := r.stored(ctx, parts[1])
	if err != nil && !errors.Is(err, ErrUnknown) {
		return Token{}, err
	}
	if subtle.ConstantTimeCompare([]byte(stored.Hash), []byte(hash(secret))) != 1 {
		return Token{}, fmt.Errorf("%w: this server did not issue it", ErrDenied)
	}
	return stored.active()
}

// Active returns the token with this id if it still holds, and otherwise ErrDenied.
// It is for what was authenticated earlier, such as a browser's session.
func (r Registry) Active(ctx context.Context, id string) (Token, error) {
	stored, err := r.stored(ctx, id)
	if errors.Is(err, ErrUnknown) {
		return Token{}, ErrDenied
	} else if err != nil {
		return Token{}, err
	}
	return stored.active()
}

// Tokens lists every token, oldest first.
func (r Registry) Tokens(ctx context.Context) ([]Token, error) {
	stored, err := readUnder[storedToken](ctx, r.Store, tokensPrefix)
	tokens := make([]Token, len(stored))
	for i := range stored {
		tokens[i] = stored[i].Token
	}
	slices.SortFunc(tokens, func(a, b Token) int { return a.Created.Compare(b.Created) })
	return tokens, err
}

// HasTokens reports whether any token was ever made.
func (r Registry) HasTokens(ctx context.Context) (bool, error) {
	keys, err := r.Store.Keys(ctx, tokensPrefix)
	return len(keys) > 0, err
}

// Revoke ends the token with this id, or the one active token with this name.
func (r Registry) Revoke(ctx context.Context, idOrName string) (Token, error) {
	stored, err := r.stored(ctx, idOrName)
	if errors.Is(err, ErrUnknown) {
		stored, err = r.named(ctx, idOrName)
	}
	if err != nil || !stored.Revoked.IsZero() {
		return stored.Token, err
	}
	stored.Revoked = time.Now().UTC()
	return stored.Token, r.Store.Write(ctx, tokensPrefix+stored.ID, stored)
}

func (r Registry) issue(ctx context.Context, t Token) (Token, string, error) {
	random := make([]byte, 30)
	_, _ = rand.Read(random) // never fails
	t.ID, t.Created = hex.EncodeToString(random[:6]), time.Now().UTC()
	secret := "aidr_" + t.ID + "_" + hex.EncodeToString(random[6:])
	return t, secret, r.Store.Create(ctx, tokensPrefix+t.ID, storedToken{versioned{Format}, t, hash(secret)})
}

func (r Registry) stored(ctx context.Context, id string) (storedToken, error) {
	if !idForm.MatchString(id) {
		return storedToken{}, ErrUnknown
	}
	stored, err := read[storedToken](ctx, r.Store, tokensPrefix+id)
	if errors.Is(err, store.ErrNotFound) {
		err = ErrUnknown
	}
	return stored, err
}

func (r Registry) named(ctx context.Context, name string) (storedToken, error) {
	all, err := readUnder[storedToken](ctx, r.Store, tokensPrefix)
	if err != nil {
		return storedToken{}, err
	}
	all = slices.DeleteFunc(all, func(t storedToken) bool { return !strings.EqualFold(t.Name, name) || !t.Revoked.IsZero() })
	switch len(all) {
	case 0:
		return storedToken{}, fmt.Errorf("token %w: none has that id, and no active one has that name", ErrUnknown)
	case 1:
		return all[0], nil
	}
	return storedToken{}, fmt.Errorf("%w name: %q belongs to several tokens, such as %s and %s; give an id", ErrInvalid, name, all[0].ID, all[1].ID)
}

func (t storedToken) active() (Token, error) {
	if state := t.State(time.Now()); state != "active" {
		return Token{}, fmt.Errorf("%w: it is %s", ErrDenied, state)
	}
	return t.Token, nil
}

// hash needs no salt and no stretching: a secret has 192 random bits.
func hash(secret string) string { return schema.Digest("token", secret) }

func checkName(name string) (string, error) {
	name = strings.TrimSpace(name)
	if name == "" || len(name) > longestName || safetext.Line(name, 0) != name {
		return "", fmt.Errorf("%w name: it takes 1 to %d bytes of printable text", ErrInvalid, longestName)
	}
	return name, nil
}
