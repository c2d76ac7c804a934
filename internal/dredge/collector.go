// Package dredge finds agents' transcripts and reads them as redacted events.
// Discover lists Units, and a Collector reads each. A format is chosen by a file's
// content; the packages below this one hold a format each.
package dredge

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"iter"
	"os"
	"os/user"
	"strconv"
	"sync"
	"time"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/dredge/formats"
	"github.com/aidr/aidr/internal/dredge/transcript"
	"github.com/aidr/aidr/internal/mcpconfig"
	"github.com/aidr/aidr/internal/redact"
	"github.com/aidr/aidr/schema"
)

// Version changes when the same file would give different events.
const Version = "1"

// ErrUnrecognised means that a file met in a folder is not a transcript, which is
// no failure. It is never the error for a file that was named, that lies where an
// agent keeps its transcripts, or that looks like a damaged one.
var ErrUnrecognised = transcript.ErrUnrecognised

// FileError is the type of every error about one file.
type FileError struct {
	Path string
	Err  error
}

func (e *FileError) Error() string { return e.Path + ": " + e.Err.Error() }

func (e *FileError) Unwrap() error { return e.Err }

func fileError(path string, err error) error {
	if inner, ok := err.(*fs.PathError); ok && inner.Path == path { //nolint:errorlint // only to not say the path twice
		err = inner.Err
	}
	return &FileError{path, err}
}

// Collector reads Units. It is safe for concurrent use.
type Collector struct {
	installation string
	host, user   string
	redactor     *redact.Redactor
	servers      serverNames
}

// New returns a Collector that derives ids and fingerprints from an installation.
func New(cfg *config.Config, in config.Installation) (*Collector, error) {
	redactor, err := redact.New(in.Key, cfg.Redaction)
	if err != nil {
		return nil, err
	}
	c := &Collector{installation: in.ID, redactor: redactor, user: userName()}
	c.host, _ = os.Hostname() // a nameless host is no reason to stop
	return c, nil
}

// Digest changes when an unchanged Unit would give different events.
func (c *Collector) Digest() string {
	return schema.Digest(Version, c.installation, c.redactor.Digest())
}

// Read yields a Unit's redacted events, parents before children. An error is a
// *FileError, or the context's, and events may follow it.
func (c *Collector) Read(ctx context.Context, u Unit) iter.Seq2[*schema.AgentEvent, error] {
	return func(yield func(*schema.AgentEvent, error) bool) {
		env := transcript.Env{Local: true, Servers: c.servers.get}
		for e, err := range u.events(ctx, c.installation, env) {
			if err == nil {
				if e.Host == "" && e.User == "" {
					e.Host, e.User = c.host, c.user
				}
				c.redactor.Event(e)
			}
			if !yield(e, err) {
				return
			}
		}
	}
}

// Parse reads one JSON transcript in memory and opens no file. The events are NOT
// redacted. Where part of the input was lost, it can return events and an error.
func Parse(ctx context.Context, path string, r io.Reader) ([]*schema.AgentEvent, error) {
	return formats.Parse(ctx, path, r)
}

// Load reads files and folders whole, for tests and benchmarks. The events are
// NOT redacted. Files that are not transcripts are passed over.
func Load(ctx context.Context, paths ...string) ([]*schema.AgentEvent, error) {
	if len(paths) == 0 {
		return nil, errors.New("load transcripts: no path given")
	}
	found, err := Discover(ctx, paths, Options{})
	if err != nil {
		return nil, err
	}
	var events []*schema.AgentEvent
	var errs []error
	for _, u := range found.Units {
		for e, err := range u.events(ctx, "", transcript.Env{Local: true}) {
			if err == nil {
				events = append(events, e)
			} else if !errors.Is(err, ErrUnrecognised) {
				errs = append(errs, err)
			}
		}
	}
	return events, errors.Join(errs...)
}

func userName() string {
	if u, err := user.Current(); err == nil {
		return u.Username
	}
	return cmp.Or(os.Getenv("USER"), os.Getenv("USERNAME"), strconv.Itoa(os.Getuid()))
}

// serverNames remembers each agent's configured servers for a short while, since
// a scan asks for every call and a watch outlives edits.
type serverNames struct {
	mu      sync.Mutex
	names   map[[2]string][]string
	expires time.Time
}

func (s *serverNames) get(source, cwd string) []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if now := time.Now(); now.After(s.expires) {
		s.names, s.expires = map[[2]string][]string{}, now.Add(time.Minute)
	}
	key := [2]string{source, cwd}
	names, ok := s.names[key]
	if !ok {
		servers, _ := mcpconfig.Load(source, cwd) // the audit reports broken files
		for _, server := range servers {
			names = append(names, server.Name)
		}
		s.names[key] = names
	}
	return names
}
