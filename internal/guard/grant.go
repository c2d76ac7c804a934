package guard

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/ledger"
	"github.com/aidr/aidr/internal/pay"
	"github.com/aidr/aidr/internal/safefile"
	"github.com/aidr/aidr/schema"
)

// Scope is how far a Grant reaches.
type Scope string

// The scopes.
const (
	Once       Scope = "once"
	ForSession Scope = "session"
	ForProject Scope = "project"
	// Always is the scope of every grant for a definition or a quarantined server.
	Always Scope = "always"
)

const (
	// onceLife keeps a forgotten grant from lying in wait.
	onceLife = time.Hour
	// MaxPause keeps a pause from becoming an uninstall that nobody remembers.
	MaxPause = 24 * time.Hour
)

// Grant is a person's leave for exactly what one decision stopped.
type Grant struct {
	Format   int       `json:"format"`
	Decision string    `json:"decision_id"`
	Scope    Scope     `json:"scope"`
	Tool     string    `json:"tool"`
	Project  string    `json:"project,omitempty"`
	By       string    `json:"by"`
	Time     time.Time `json:"ts"`
	Expires  time.Time `json:"expires,omitzero"`
	// SingleUse is false for a text, which may pass a proxy and then a hook.
	SingleUse bool `json:"single_use,omitempty"`
}

// Permit lets through what the decision with this id stopped. An empty by means the
// user who runs the program.
func Permit(ctx context.Context, cfg *config.Config, id string, scope Scope, by string) (grant Grant, err error) {
	err = withLedger(ctx, cfg, func(l *ledger.Ledger) error {
		d, err := decisionByID(ctx, l, id)
		if err == nil {
			grant, err = permit(ctx, cfg, l, d, scope, by)
		}
		return err
	})
	return grant, err
}

// Approve is Permit, once, for a call that the user said yes to in the agent.
func (s *Session) Approve(ctx context.Context, d Decision) error {
	l, err := s.g.openLedger()
	if err == nil {
		_, err = permit(ctx, s.g.cfg, l, d, Once, userName()+", in the agent")
	}
	return err
}

func permit(ctx context.Context, cfg *config.Config, l *ledger.Ledger, d Decision, scope Scope, by string) (Grant, error) {
	if err := d.permittable(); err != nil {
		return Grant{}, err
	}
	if by == "" {
		by = userName()
	}
	g := Grant{Format: Format, Decision: d.ID, Scope: scope, Tool: d.Name(), Project: projectOf(d.Project), By: by, Time: time.Now().UTC()}
	switch {
	case scope != Once && scope != ForSession && scope != ForProject:
		return Grant{}, fmt.Errorf("unknown scope %q: use once, session or project", scope)
	case d.Event == EventDefinition || d.Barred:
		g.Scope, g.Project = Always, ""
	case scope == Once:
		g.Expires, g.SingleUse = g.Time.Add(onceLife), d.Event == EventCall
	}
	data, err := json.Marshal(g)
	if err != nil {
		return Grant{}, err
	}
	// The ledger comes first, so that there is no grant that it does not show.
	if _, err := l.Append(ctx, ledger.Record{Kind: KindPermit, Subject: d.Subject, Body: g}); err != nil {
		return Grant{}, err
	}
	return g, safefile.Write(grantPath(cfg, d.Subject, g.Scope, Identity{ID: d.Session, CWD: d.Project}), data)
}

func (d Decision) permittable() error {
	switch {
	case !d.Objects():
		return fmt.Errorf("decision %s stopped nothing, so there is nothing to allow", d.ID)
	case d.Rule == RuleMandate && d.Payment.Decision == pay.Held:
		return fmt.Errorf("decision %s is a held payment: approve it with 'aidr pay approve %s'", d.ID, d.Payment.CaseID)
	case d.Rule == RuleMandate:
		return fmt.Errorf("decision %s is outside the mandate, which only a new one can widen: see 'aidr pay mandate --help'", d.ID)
	case d.Subject == "":
		return fmt.Errorf("decision %s came of a failure that has to be repaired: %s", d.ID, d.Reason)
	}
	return nil
}

func grantPath(cfg *config.Config, subject string, scope Scope, who Identity) string {
	where := ""
	if scope == ForSession {
		where = who.ID
	} else if scope != Always {
		where = projectOf(who.CWD)
	}
	return path(cfg, "grants", schema.Digest(subject, string(scope), where)[:32]+".json")
}

// projectOf is the repository that cwd is in, or else cwd, since an agent moves about.
func projectOf(cwd string) string {
	for dir := cwd; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, ".git")); err == nil {
			return dir
		}
	}
	return cwd
}

func readGrant(path string) (g Grant, live bool) {
	data, err := os.ReadFile(path)
	if err != nil || json.Unmarshal(data, &g) != nil || g.Format > Format {
		return Grant{}, false
	}
	return g, g.Expires.IsZero() || time.Now().Before(g.Expires)
}

// useGrant returns the decision whose grant covers subject, and uses up a single use.
func (g *Guard) useGrant(subject string, who Identity) (decision string, ok bool) {
	if g.broken != nil {
		return "", false
	}
	for _, scope := range []Scope{ForProject, ForSession, Once} {
		path := grantPath(g.cfg, subject, scope, who)
		// Of two processes that remove one file, only one succeeds.
		if grant, live := readGrant(path); live && (!grant.SingleUse || os.Remove(path) == nil) {
			return grant.Decision, true
		}
	}
	return "", false
}

func (g *Guard) isGranted(subject string) bool {
	_, live := readGrant(grantPath(g.cfg, subject, Always, Identity{}))
	return live
}

// pause is the pause file, and the ledger's record of it.
type pause struct {
	Format int       `json:"format"`
	Until  time.Time `json:"until"`
	By     string    `json:"by"`
}

// Pause makes the guard only observe for a time. Zero ends a pause. Mandates and
// the guard's protection of itself stay in force.
func Pause(ctx context.Context, cfg *config.Config, length time.Duration) (until time.Time, err error) {
	if length < 0 || length > MaxPause {
		return until, errors.New("a pause lasts from 0 to 24h; for longer, set guard.observe in the config")
	}
	p := pause{Format: Format, Until: time.Now().Add(length).UTC(), By: userName()}
	data, err := json.Marshal(p)
	if err != nil {
		return until, err
	}
	// A pause is the way out when the guard misbehaves, so it must not need the ledger.
	if err := safefile.Write(path(cfg, "pause.json"), data); err != nil {
		return until, err
	}
	err = withLedger(ctx, cfg, func(l *ledger.Ledger) error {
		_, err := l.Append(ctx, ledger.Record{Kind: KindPause, Body: p})
		return err
	})
	if err != nil {
		err = fmt.Errorf("the pause has taken effect, but is not in the ledger: %w", err)
	}
	return p.Until, err
}

// PausedUntil returns the end of the pause, or zero if the guard is not paused.
func PausedUntil(cfg *config.Config) time.Time {
	var p pause
	if data, err := os.ReadFile(path(cfg, "pause.json")); err != nil || json.Unmarshal(data, &p) != nil || !time.Now().Before(p.Until) {
		return time.Time{}
	}
	return p.Until
}

func (g *Guard) paused() bool { return g.broken == nil && !PausedUntil(g.cfg).IsZero() }
