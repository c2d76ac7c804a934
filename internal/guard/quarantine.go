package guard

import (
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/aidr/aidr/internal/source/condemned"
)

// quarantine follows the list of condemned servers, so that a new verdict reaches
// a proxy that is already running.
type quarantine struct {
	dataDir string

	mu       sync.Mutex
	modified time.Time
	size     int64
	list     condemned.List
}

func (q *quarantine) current() (condemned.List, error) {
	info, err := os.Stat(filepath.Join(q.dataDir, condemned.FileName))
	if err != nil {
		return condemned.ReadFile(q.dataDir)
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	if !info.ModTime().Equal(q.modified) || info.Size() != q.size {
		if q.list, err = condemned.ReadFile(q.dataDir); err != nil {
			return q.list, err
		}
		q.modified, q.size = info.ModTime(), info.Size()
	}
	return q.list, nil
}

// quarantined returns why a server may not be used, or nil.
func (g *Guard) quarantined(server *Server) (*bar, error) {
	if server == nil {
		return nil, nil
	}
	list, err := g.condemned.current()
	for _, e := range list.Servers {
		// In a hook's tool name, agents respell the punctuation of a server's name.
		if fileName(e.Server) != fileName(server.Name) {
			continue
		}
		if subject := g.subject("quarantine", e.Server, e.Digest); !g.isGranted(subject) {
			return &bar{Rule: RuleQuarantine, Reason: "the server is quarantined, since its code was judged malicious",
				Details: []string{e.Reason}, Subject: subject}, nil
		}
	}
	return nil, err
}
