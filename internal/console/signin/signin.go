// Package signin keeps the console's sign-in links and browser sessions. They are in
// the store, under a hash of their secret, so every server of a fleet knows them.
package signin

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"time"

	"github.com/aidr/aidr/internal/fleet"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/schema"
)

// Format is the version of this package's records.
const Format = 1

// How long a link and a session last.
const (
	LinkLife    = time.Hour
	SessionLife = 12 * time.Hour
)

const (
	prefix         = "console/"
	linksPrefix    = prefix + "links/"
	usedPrefix     = prefix + "used/"
	sessionsPrefix = prefix + "sessions/"
)

// ErrRefused means that a link or session is unknown, used or over.
var ErrRefused = errors.New("not signed in")

// Visitor is who a link or session stands for.
type Visitor struct {
	Format int        `json:"format"`
	Name   string     `json:"name"`
	Role   fleet.Role `json:"role"`
	// TokenID is the token that was shown, if one was. The session ends with it.
	TokenID string    `json:"token_id,omitempty"`
	Expires time.Time `json:"expires"`
}

// Admin reports whether the visitor may change things.
func (v Visitor) Admin() bool { return v.Role.Allows(fleet.Admin) }

// Desk issues and checks links and sessions.
type Desk struct {
	Store *store.Store
}

// Link returns an address under base that signs one browser in.
func (d Desk) Link(ctx context.Context, base, name string, role fleet.Role) (string, error) {
	if !role.Allows(fleet.Read) {
		return "", fmt.Errorf("the role %q cannot use the console: use read or admin", role)
	}
	code, err := d.issue(ctx, linksPrefix, Visitor{Name: name, Role: role}, LinkLife)
	return base + "/signin?code=" + code, err
}

// Redeem uses up a link's code.
func (d Desk) Redeem(ctx context.Context, code string) (Visitor, error) {
	v, err := d.read(ctx, key(linksPrefix, code))
	if err != nil {
		return Visitor{}, err
	}
	// Of two browsers that race, only one can create this.
	if err := d.Store.Create(ctx, key(usedPrefix, code), v); errors.Is(err, store.ErrExists) {
		return Visitor{}, ErrRefused
	} else if err != nil {
		return Visitor{}, err
	}
	return v, nil
}

// Begin starts a session, and returns the secret for its cookie.
func (d Desk) Begin(ctx context.Context, v Visitor) (string, error) {
	return d.issue(ctx, sessionsPrefix, v, SessionLife)
}

// Session returns who holds a session's secret.
func (d Desk) Session(ctx context.Context, secret string) (Visitor, error) {
	v, err := d.read(ctx, key(sessionsPrefix, secret))
	if err == nil && v.TokenID != "" {
		if _, err = (fleet.Registry{Store: d.Store}).Active(ctx, v.TokenID); errors.Is(err, fleet.ErrDenied) {
			err = ErrRefused
		}
	}
	if err != nil {
		return Visitor{}, err
	}
	return v, nil
}

// End signs a session out.
func (d Desk) End(ctx context.Context, secret string) error {
	return d.Store.Delete(ctx, key(sessionsPrefix, secret))
}

func (d Desk) issue(ctx context.Context, kind string, v Visitor, life time.Duration) (string, error) {
	d.sweep(ctx)
	secret := rand.Text()
	v.Format, v.Expires = Format, time.Now().Add(life).UTC()
	return secret, d.Store.Create(ctx, key(kind, secret), v)
}

func (d Desk) read(ctx context.Context, key string) (v Visitor, err error) {
	switch err := d.Store.Read(ctx, key, &v); {
	case errors.Is(err, store.ErrNotFound), errors.Is(err, store.ErrUnreadable):
		return v, ErrRefused
	case err != nil:
		return v, err
	case v.Format != Format || !time.Now().Before(v.Expires):
		return v, ErrRefused
	}
	return v, nil
}

// sweep deletes what is long over. What it fails at is left for the next time.
func (d Desk) sweep(ctx context.Context) {
	keys, _ := d.Store.Keys(ctx, prefix)
	for _, key := range keys {
		var v Visitor
		if d.Store.Read(ctx, key, &v) == nil && time.Since(v.Expires) > LinkLife {
			_ = d.Store.Delete(ctx, key)
		}
	}
}

func key(kind, secret string) string { return kind + schema.Digest("console", secret) }
