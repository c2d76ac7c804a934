// Package uplink is a host's side of a fleet. It enrols, spools redacted sessions and
// sends them with the source that the server lacks, forwards the guard's objections,
// reports on itself, and fetches the fleet's rules and condemned servers.
package uplink

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/fleet"
	"github.com/aidr/aidr/internal/redact"
	"github.com/aidr/aidr/internal/seen"
	"github.com/aidr/aidr/internal/source"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/schema"
)

const (
	// format is the version of the files in the data folder's fleet folder.
	format      = 1
	lockFile    = "lock"
	spoolFolder = "spool"

	lockWait     = 500 * time.Millisecond // Inspect holds the lock for a moment
	inspectWait  = 20 * time.Second
	probeWait    = 5 * time.Second
	firstPause   = time.Second
	longestPause = time.Minute
)

// Options say which fleet to work with.
type Options struct {
	// Server is from ServerURL.
	Server string
	// Token enrols a host that has no valid one of its own, under Name or its host name.
	Token, Name string
	// Authority is PEM that takes the place of the system's. It is remembered.
	Authority string
	// Warn hears of each problem, and Sent of each session that the server took.
	Warn func(error)
	Sent func(Sent)
}

// Sent is a session that the server has taken.
type Sent struct {
	fleet.Accepted
	Path string `json:"path"`
}

// Uplink is safe for concurrent use. One data folder has at most one.
type Uplink struct {
	// Enrolled reports that Open enrolled the host.
	Enrolled bool
	// Files is how many transcripts the caller follows, for the server's list of hosts.
	Files atomic.Int64

	cfg       *config.Config
	dir       string
	lock      *flock.Flock
	enrolment enrolment
	client    *client
	redactor  *redact.Redactor
	store     *store.Store
	finder    *source.Finder
	spool     *spool
	sent      func(Sent)
	wake      chan struct{}
	maxBody   atomic.Int64
	// spooled holds the content of each session as it was last spooled, and origins its file.
	spooled *seen.Files[struct{}]
	origins *seen.Files[string]

	problems problems
	exchange
}

// Open enrols the host if need be. That changes the data folder's key, so call it
// before anything is redacted.
func Open(ctx context.Context, cfg *config.Config, opts Options) (*Uplink, error) {
	u := &Uplink{
		cfg: cfg, dir: folder(cfg.DataDir), sent: opts.Sent, wake: make(chan struct{}, 1),
		problems: problems{tell: opts.Warn}, exchange: newExchange(),
	}
	if err := errors.Join(config.MakeDataDir(cfg.DataDir), os.MkdirAll(u.dir, 0o700)); err != nil {
		return nil, err
	}
	u.lock = flock.New(filepath.Join(u.dir, lockFile))
	brief, cancel := context.WithTimeout(ctx, lockWait)
	defer cancel()
	if held, err := u.lock.TryLockContext(brief, lockWait/10); err != nil && brief.Err() == nil {
		return nil, err
	} else if !held {
		return nil, fmt.Errorf("another 'aidr watch --server' is using %s; end it first", cfg.DataDir)
	}
	if err := u.open(ctx, opts); err != nil {
		return nil, errors.Join(err, u.lock.Close())
	}
	return u, nil
}

func (u *Uplink) open(ctx context.Context, opts Options) error {
	if err := u.connect(ctx, opts); err != nil {
		return err
	}
	installation, err := config.LoadInstallation(u.cfg.DataDir)
	if err != nil {
		return err
	}
	if u.redactor, err = redact.New(installation.Key, u.cfg.Redaction); err != nil {
		return err
	}
	if u.store, err = store.OpenDir(filepath.Join(u.cfg.DataDir, "store")); err != nil {
		return err
	}
	u.finder = source.NewFinder(u.cfg, u.store)
	u.spooled, u.origins = seen.Open[struct{}](u.CachePath("spooled")), seen.Open[string](u.CachePath("origins"))
	if u.spool, err = openSpool(filepath.Join(u.dir, spoolFolder)); err != nil {
		return err
	}
	return u.loadState(ctx)
}

// Close saves what was learnt, and frees the data folder.
func (u *Uplink) Close() error { return errors.Join(u.save(), u.lock.Close()) }

// Name is what the fleet calls this host.
func (u *Uplink) Name() string { return u.enrolment.Name }

// CachePath names a file for remembering what this fleet has been sent.
func (u *Uplink) CachePath(name string) string {
	return filepath.Join(u.dir, name+"-"+u.enrolment.Membership+".json")
}

// Waiting counts the sessions in the spool.
func (u *Uplink) Waiting() int {
	waiting, rejected := u.spool.count()
	return waiting + rejected
}

// Deliver snapshots ev's servers and spools it, unless it is unchanged. It changes
// ev.ID if another file holds a thread under the same one.
func (u *Uplink) Deliver(ctx context.Context, ev *schema.AgentEvent, backlog bool) error {
	if err := u.finder.Attach(ctx, ev); err != nil {
		return err
	}
	u.noteServers(ev)
	content, err := store.ContentDigest(ev)
	if err != nil {
		return err
	}
	if _, same := u.spooled.Get(ev.ID, content); same {
		return nil
	}
	if origin, known := u.origins.Get(ev.ID, ""); !ev.Mirrored && known && origin != ev.Path && exists(origin) {
		ev.ID = schema.Digest(ev.ID, ev.Path)[:len(ev.ID)] // taking turns would hide one of the two
	} else if !ev.Mirrored {
		u.origins.Set(ev.ID, "", ev.Path)
	}
	if err := u.spool.put(ev, backlog); err != nil {
		return err
	}
	u.spooled.Set(ev.ID, content, struct{}{})
	select {
	case u.wake <- struct{}{}:
	default:
	}
	return nil
}

// Run works with the server until ctx ends, whether or not it can be reached.
func (u *Uplink) Run(ctx context.Context) {
	var loops sync.WaitGroup
	loops.Go(func() { u.repeat(ctx, u.flush, u.wake, 5*time.Second) })
	loops.Go(func() { u.repeat(ctx, u.sync, nil, syncEvery) })
	loops.Wait()
}

// Once sends what is spooled, and does the rest of Run's work one time.
func (u *Uplink) Once(ctx context.Context) error {
	if err := u.heartbeat(ctx); err != nil { // it also brings the server's limit
		return u.explain(err)
	}
	if err := u.flush(ctx); err != nil {
		u.problems.note(err)
		return u.explain(errors.Join(err, u.heartbeat(ctx)))
	}
	return u.explain(u.sync(ctx))
}

// repeat does work at intervals and when woken. After a failure it waits longer each
// time, and by a random part, so that a fleet does not come back all at once.
func (u *Uplink) repeat(ctx context.Context, work func(context.Context) error, wake <-chan struct{}, every time.Duration) {
	for pause := firstPause; ctx.Err() == nil; {
		if err := work(ctx); err != nil && ctx.Err() == nil {
			u.Warn(fmt.Errorf("%w; trying again", u.explain(err)))
			sleep(ctx, pause/2+rand.N(pause/2))
			pause = min(2*pause, longestPause)
			continue
		}
		pause = firstPause
		select {
		case <-wake:
		case <-time.After(every):
		case <-ctx.Done():
		}
	}
}

func folder(dataDir string) string { return filepath.Join(dataDir, "fleet") }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
