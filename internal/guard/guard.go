// Package guard decides, before it happens, whether a tool call may run and whether
// a text may reach the model. It prints nothing: the proxy and the hooks carry out
// its decisions, and commands and the console show them.
//
// [Open] a Guard, start a [Session], and pass it each prompt, call and result.
// [Decisions], [Pending], [Explain], [Permit] and [Pause] are the person's side.
//
// If the guard itself fails, high-stakes calls are refused and reads pass.
package guard

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"os/user"
	"path/filepath"
	"sync"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/guard/policy"
	"github.com/aidr/aidr/internal/ledger"
	"github.com/aidr/aidr/internal/redact"
	"github.com/aidr/aidr/schema"
)

// Format is the version of the guard's records and files.
const Format = 1

// PolicyFile is the policy that is read from the data folder by default.
const PolicyFile = "policy.yaml"

// Options adjust a Guard.
type Options struct {
	// Policy replaces the configured policy file.
	Policy string
	// Observe records decisions and enforces none.
	Observe bool
	// Hook is for a process that decides once while the agent waits for it to exit.
	// It starts from the last good policy, and leaves the ledger to Tidy when it can.
	Hook bool
	// OnDecision hears of each recorded decision, and Warn of each failure. Either may be nil.
	OnDecision func(Decision)
	Warn       func(error)
}

// Guard holds what its sessions share. It is safe for concurrent use.
type Guard struct {
	opts Options
	// broken is why the fields below are not set, but for own and perhaps policy.
	broken error

	cfg       *config.Config
	key       []byte
	redactor  *redact.Redactor
	rules     judge
	policy    *policy.File
	own       ownFiles
	condemned quarantine

	mu     sync.Mutex
	ledger *ledger.Ledger
}

// Open prepares a guard. It opens the ledger only when that is first needed.
func Open(cfg *config.Config, opts Options) (*Guard, error) {
	in, err := config.LoadInstallation(cfg.DataDir)
	if err != nil {
		return nil, err
	}
	opts.Observe = opts.Observe || cfg.Guard.Observe
	g := &Guard{opts: opts, cfg: cfg, key: in.Key, condemned: quarantine{dataDir: cfg.DataDir}}
	if g.redactor, err = redact.New(in.Key, cfg.Redaction); err != nil {
		return nil, err
	}
	if g.rules, err = newJudge(cfg, g.currentPolicy); err != nil {
		return nil, err
	}
	if g.policy, err = policyFile(cfg, opts.Policy); err != nil {
		return nil, err
	}
	g.policy.Backup = g.path("policies", schema.Digest(g.policy.Path)[:16]+".yaml")
	if p, err := g.policy.Current(); err != nil && (p == nil || !opts.Hook) {
		return nil, err
	} else if err != nil {
		g.warnKeptPolicy(err)
	}
	g.own = newOwnFiles(cfg, g.policy.Path)
	return g, nil
}

// Broken returns the guard to use when Open failed with err. It still protects
// dataDir, if that is known.
func Broken(err error, dataDir string, opts Options) *Guard {
	return &Guard{opts: opts, broken: err, own: newOwnFiles(&config.Config{DataDir: dataDir}, opts.Policy)}
}

// Failing returns a guard like g that has failed with err.
func (g *Guard) Failing(err error) *Guard {
	return &Guard{opts: g.opts, broken: err, own: g.own, policy: g.policy}
}

// LoadPolicy reads the policy at path, or the configured one if path is empty.
func LoadPolicy(cfg *config.Config, path string) (*policy.Policy, error) {
	f, err := policyFile(cfg, path)
	if err != nil {
		return nil, err
	}
	return f.Current()
}

// PolicyPath is the policy file in force, which need not exist.
func PolicyPath(cfg *config.Config) string {
	return cmp.Or(cfg.Guard.Policy, filepath.Join(cfg.DataDir, PolicyFile))
}

func policyFile(cfg *config.Config, path string) (*policy.File, error) {
	abs, err := filepath.Abs(cmp.Or(path, PolicyPath(cfg)))
	return &policy.File{Path: abs, Optional: path == "" && cfg.Guard.Policy == ""}, err
}

// Close writes the decisions that are still on their way to the ledger.
func (g *Guard) Close() error {
	g.mu.Lock()
	defer g.mu.Unlock()
	l := g.ledger
	if g.ledger = nil; l == nil {
		return nil
	}
	return l.Close()
}

func (g *Guard) openLedger() (l *ledger.Ledger, err error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.ledger == nil {
		g.ledger, err = ledger.Open(g.cfg.DataDir)
	}
	return g.ledger, err
}

func (g *Guard) currentPolicy() *policy.Policy {
	if g.policy == nil {
		return policy.Default()
	}
	p, err := g.policy.Current() // never nil, since Open has loaded one
	if err != nil {
		g.warnKeptPolicy(err)
	}
	return p
}

func (g *Guard) warnKeptPolicy(err error) {
	g.warn(fmt.Errorf("%w; the last good policy stays in force", err))
}

func (g *Guard) warn(err error) {
	if err != nil && g.opts.Warn != nil {
		g.opts.Warn(err)
	}
}

// survive, when deferred, turns a panic into a warning.
func (g *Guard) survive() {
	if p := recover(); p != nil {
		g.warn(panicError(p))
	}
}

// recovered, when deferred, turns a panic into an error.
func recovered(err *error) {
	if p := recover(); p != nil {
		*err = panicError(p)
	}
}

func panicError(p any) error { return fmt.Errorf("internal error, please report it: %v", p) }

func (g *Guard) path(parts ...string) string { return path(g.cfg, parts...) }

func path(cfg *config.Config, parts ...string) string {
	return filepath.Join(append([]string{cfg.DataDir, "guard"}, parts...)...)
}

// subject is a keyed digest, so that the ledger gives no way to test guesses at a secret.
func (g *Guard) subject(parts ...string) string {
	mac := hmac.New(sha256.New, g.key)
	mac.Write([]byte(schema.Digest(parts...)))
	return hex.EncodeToString(mac.Sum(nil)[:16])
}

var userName = sync.OnceValue(func() string {
	if u, err := user.Current(); err == nil {
		return u.Username
	}
	return os.Getenv("USER")
})
