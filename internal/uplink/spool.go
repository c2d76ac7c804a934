package uplink

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/klauspost/compress/zstd"

	"github.com/aidr/aidr/internal/safefile"
	"github.com/aidr/aidr/schema"
)

const (
	nameLayout = "%019d %s %s" // with dashes for the spaces: order, lane, session
	// rejectedAfter is how many failures show that the fault is the session's own.
	rejectedAfter = 3
	longestWait   = time.Hour
)

var errDamaged = errors.New("the spooled copy is damaged")

var encoder = sync.OnceValue(func() *zstd.Encoder {
	e, _ := zstd.NewWriter(nil, zstd.WithWindowSize(4<<20), zstd.WithEncoderConcurrency(1)) // these options are valid
	return e
})

func pack(data []byte) []byte { return encoder().EncodeAll(data, nil) }

// spool keeps on disk the latest version of each session that the server has yet to
// take. A file is a line of header, and then the request's body.
type spool struct {
	dir string

	mu      sync.Mutex
	entries map[string]*entry
	last    int64
}

type entry struct {
	order   int64
	backlog bool
	session string

	failures  int
	notBefore time.Time
}

type header struct {
	Format int    `json:"format"`
	Path   string `json:"path"`
	// Size is the body's, unpacked.
	Size    int64    `json:"size"`
	Digests []string `json:"digests,omitempty"`
}

func openSpool(dir string) (*spool, error) {
	s := &spool{dir: dir, entries: map[string]*entry{}}
	files, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("open the spool: %w", err)
	}
	for _, f := range files { // in order of name, so a later version replaces an earlier
		e, lane := new(entry), ""
		if strings.HasPrefix(f.Name(), safefile.TempPrefix) {
			_ = os.Remove(filepath.Join(dir, f.Name())) // left by a crash, and never read
		} else if _, err := fmt.Sscanf(strings.ReplaceAll(f.Name(), "-", " "), nameLayout, &e.order, &lane, &e.session); err == nil {
			e.backlog, s.last = lane == "backlog", e.order
			s.replace(e)
		}
	}
	return s, nil
}

func (s *spool) put(ev *schema.AgentEvent, backlog bool) error {
	body, err := json.Marshal(ev)
	if err != nil {
		return err
	}
	h := header{Format: format, Path: ev.Path, Size: int64(len(body))}
	for _, server := range ev.DeclaredServers {
		if server.Digest != "" {
			h.Digests = append(h.Digests, server.Digest)
		}
	}
	line, err := json.Marshal(h)
	if err != nil {
		return err
	}
	s.mu.Lock()
	s.last++
	e := &entry{order: s.last, backlog: backlog, session: schema.Digest(ev.ID)[:24]}
	s.mu.Unlock()
	if err := safefile.Write(s.path(e), append(append(line, '\n'), pack(body)...)); err != nil {
		return fmt.Errorf("spool a session: %w", err)
	}
	s.replace(e)
	return nil
}

func (s *spool) replace(e *entry) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if earlier := s.entries[e.session]; earlier != nil {
		_ = os.Remove(s.path(earlier)) // if it stays, the next start replaces it again
	}
	s.entries[e.session] = e
}

// due lists what to send now: new sessions first, and parents before their children,
// as they were put.
func (s *spool) due() []*entry {
	s.mu.Lock()
	defer s.mu.Unlock()
	var due []*entry
	for _, e := range s.entries {
		if !time.Now().Before(e.notBefore) {
			due = append(due, e)
		}
	}
	slices.SortFunc(due, func(a, b *entry) int {
		return cmp.Or(-strings.Compare(a.lane(), b.lane()), cmp.Compare(a.order, b.order)) // "new" sorts after "backlog"
	})
	return due
}

// read returns fs.ErrNotExist for an entry that has been replaced.
func (s *spool) read(e *entry) (h header, packed []byte, err error) {
	data, err := os.ReadFile(s.path(e))
	if err != nil {
		return h, nil, err
	}
	line, packed, _ := bytes.Cut(data, []byte("\n"))
	if json.Unmarshal(line, &h) != nil || h.Format > format {
		return h, nil, fmt.Errorf("%s: %w, or from a newer aidr", s.path(e), errDamaged)
	}
	return h, packed, nil
}

func (s *spool) remove(e *entry) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.entries[e.session] == e {
		delete(s.entries, e.session)
	}
	if err := os.Remove(s.path(e)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// postpone lets the others pass a session that failed. It is never dropped: the
// server may be mended or upgraded.
func (s *spool) postpone(e *entry, refused bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if e.failures++; refused {
		e.failures = max(e.failures, rejectedAfter)
	}
	e.notBefore = time.Now().Add(min(time.Second<<min(2*e.failures-2, 16), longestWait))
}

func (s *spool) count() (waiting, rejected int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, e := range s.entries {
		if e.failures >= rejectedAfter {
			rejected++
		}
	}
	return len(s.entries) - rejected, rejected
}

func (s *spool) path(e *entry) string {
	return filepath.Join(s.dir, strings.ReplaceAll(fmt.Sprintf(nameLayout, e.order, e.lane(), e.session), " ", "-"))
}

func (e *entry) lane() string {
	if e.backlog {
		return "backlog"
	}
	return "new"
}
