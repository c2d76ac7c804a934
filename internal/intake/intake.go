// Package intake takes redacted transcripts into the store, and has them judged.
package intake

import (
	"context"
	"errors"
	"hash/crc32"
	"os"
	"slices"
	"sync"

	"go.temporal.io/sdk/client"

	"github.com/aidr/aidr/internal/dispatch"
	"github.com/aidr/aidr/internal/index"
	"github.com/aidr/aidr/internal/records"
	"github.com/aidr/aidr/internal/source"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/schema"
)

// Intake is safe for concurrent use.
type Intake struct {
	*records.Records
	Client   client.Client
	Settings schema.Settings
	// Redactor is the digest of the rules that the transcripts went through.
	Redactor string
	// Finder snapshots servers' source. It is nil for transcripts from another host,
	// whose paths mean nothing here.
	Finder *source.Finder

	locks [64]sync.Mutex
}

// Thread is a stored transcript.
type Thread struct {
	ID         string     `json:"id"`
	Transcript schema.Ref `json:"transcript"`
	Content    string     `json:"content"`
	Messages   int        `json:"messages"`
}

// Put stores ev. It changes ev.ID if another file on this host holds a different
// thread under the same one.
func (in *Intake) Put(ctx context.Context, ev *schema.AgentEvent) (Thread, error) {
	if in.Finder != nil {
		if err := in.Finder.Attach(ctx, ev); err != nil {
			return Thread{}, err
		}
	}
	lock := &in.locks[crc32.ChecksumIEEE([]byte(ev.ID))%uint32(len(in.locks))]
	lock.Lock()
	defer lock.Unlock()

	before, err := in.Store.Head(ctx, ev.ID)
	if err == nil {
		keepSnapshots(ev, before.Event.DeclaredServers)
		if in.heldElsewhere(ev, before) {
			content, err := store.ContentDigest(ev)
			if err != nil || content == before.Content {
				return threadOf(before), err // a copy
			}
			ev.ID = schema.Digest(ev.ID, ev.Path)[:len(ev.ID)]
		}
	} else if !errors.Is(err, store.ErrNotFound) {
		return Thread{}, err
	}
	head, err := in.Store.PutRedacted(ctx, ev, in.Redactor)
	return threadOf(head), err
}

// Latest returns a session's verdict, or nil if it has none.
func (in *Intake) Latest(ctx context.Context, id string) (*schema.Verdict, error) {
	v, err := in.Index.Get(ctx, id)
	if errors.Is(err, index.ErrUnknown) {
		return nil, nil
	}
	return v, err
}

// Submit has t judged if its verdict is outdated, and reports whether it was. It
// does not wait. Bulk work goes behind new sessions.
func (in *Intake) Submit(ctx context.Context, t Thread, bulk bool) (bool, error) {
	latest, err := in.Latest(ctx, t.ID)
	if err != nil || !latest.Outdated(t.Content, in.Settings) {
		return false, err
	}
	signal := t.Signal(latest, in.Settings)
	signal.Settings.Bulk = bulk
	return true, dispatch.Signal(ctx, in.Client, t.ID, schema.SignalSubmit, signal)
}

// Signal asks for a verdict on t that is newer than latest, which may be nil.
func (t Thread) Signal(latest *schema.Verdict, s schema.Settings) schema.Submit {
	signal := schema.Submit{Transcript: t.Transcript, Settings: s}
	if latest != nil {
		signal.After = latest.Revision
	}
	return signal
}

// heldElsewhere reports whether ev's id was taken from another file that still
// exists. Letting the two take turns would hide one of them, and revise at every scan.
func (in *Intake) heldElsewhere(ev *schema.AgentEvent, before store.Head) bool {
	if in.Finder == nil || before.Event.Path == ev.Path || before.Event.Mirrored || ev.Mirrored {
		return false
	}
	_, err := os.Stat(before.Event.Path)
	return err == nil
}

// keepSnapshots holds on to the code that a session ran, when its server has since
// been removed or changed.
func keepSnapshots(ev *schema.AgentEvent, earlier []schema.Server) {
	ended := ev.Timestamp
	for _, m := range ev.Messages {
		if m.Timestamp.After(ended) {
			ended = m.Timestamp
		}
	}
	for _, old := range earlier {
		i := slices.IndexFunc(ev.DeclaredServers, func(s schema.Server) bool { return s.Name == old.Name })
		switch {
		case old.Digest == "":
		case i < 0:
			ev.DeclaredServers = append(ev.DeclaredServers, old)
		case ev.DeclaredServers[i].Digest == "" || (ev.DeclaredServers[i].Modified.After(ended) && !old.Modified.After(ended)):
			ev.DeclaredServers[i] = old
		}
	}
}

func threadOf(h store.Head) Thread {
	return Thread{ID: h.Event.ID, Transcript: h.Ref, Content: h.Content, Messages: h.Messages()}
}
