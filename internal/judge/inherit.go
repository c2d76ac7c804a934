package judge

import (
	"context"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/aidr/aidr/internal/evidence"
	"github.com/aidr/aidr/internal/store"
	"github.com/aidr/aidr/schema"
)

// checkpointBytes bounds each of the two generations of checkpoints.
const checkpointBytes = 16 << 20

// checkpoints hold the engine's state after chunks of ancestors' threads. Without them, a
// long session would be read again for each of its subagents.
var checkpoints checkpointCache

type checkpoint struct {
	state []byte
	// latest is the time of the newest message in the chunk that led to it.
	latest time.Time
}

// inherit returns an engine that has read what ev's ancestors knew when it began.
func inherit(ctx context.Context, st *store.Store, ev *schema.AgentEvent, rules schema.Ref, opts evidence.Options) (*evidence.Engine, error) {
	lineage, err := st.Lineage(ctx, ev)
	if err != nil {
		return nil, err
	}
	h := &heir{
		opts: opts, engine: evidence.New(evidence.Thread{User: ev.User, CWD: ev.CWD}, opts),
		key: schema.Digest(string(rules), ev.User, ev.CWD),
	}
	for _, a := range lineage {
		for i, c := range a.Chunks {
			whole, err := h.read(ctx, st, a, c, i < len(a.Chunks)-1)
			if err != nil {
				return nil, err
			} else if !whole {
				break
			}
		}
	}
	return h.engine, h.catchUp()
}

// heir reads ancestors' chunks, and skips those that have a checkpoint.
type heir struct {
	opts   evidence.Options
	engine *evidence.Engine
	// key names all that has been read, and skipped is the state that engine has yet to take.
	key     string
	skipped []byte
}

// read reports whether the child knew of the whole chunk.
func (h *heir) read(ctx context.Context, st *store.Store, a store.Ancestor, c store.Chunk, save bool) (whole bool, err error) {
	keyAfter := func(n int) string { return schema.Digest(h.key, string(c.Ref), strconv.Itoa(n)) }
	key := keyAfter(c.Messages)
	if save {
		defer checkpoints.claim(key)()
	}
	if saved, ok := checkpoints.get(key); ok && (a.Until.IsZero() || !saved.latest.After(a.Until)) {
		h.key, h.skipped = key, saved.state
		return true, nil
	}
	messages, err := st.AppendChunk(ctx, nil, c)
	if err == nil {
		err = h.catchUp()
	}
	if err != nil {
		return false, err
	}
	messages = a.Known(messages)
	h.engine.Inherit(a.Event.ID, messages)
	if h.key, whole = keyAfter(len(messages)), len(messages) == c.Messages; !whole || !save {
		return whole, nil
	}
	state, err := h.engine.MarshalBinary()
	if err == nil {
		newest := slices.MaxFunc(messages, func(a, b schema.Message) int { return a.Timestamp.Compare(b.Timestamp) })
		checkpoints.put(key, checkpoint{state, newest.Timestamp})
	}
	return true, err
}

func (h *heir) catchUp() (err error) {
	if h.skipped != nil {
		h.engine, err = evidence.Restore(h.skipped, h.opts)
		h.skipped = nil
	}
	return err
}

type checkpointCache struct {
	mu         sync.Mutex
	young, old map[string]checkpoint
	size       int
	claims     [256]sync.Mutex
}

// claim makes siblings wait for the one that is reading a chunk, and not read it too.
func (c *checkpointCache) claim(key string) (release func()) {
	n, _ := strconv.ParseUint(key[:2], 16, 8) // a digest is hex
	c.claims[n].Lock()
	return c.claims[n].Unlock
}

func (c *checkpointCache) get(key string) (checkpoint, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	saved, ok := c.young[key]
	if !ok {
		saved, ok = c.old[key]
	}
	return saved, ok
}

func (c *checkpointCache) put(key string, saved checkpoint) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.young == nil || c.size > checkpointBytes {
		c.young, c.old, c.size = map[string]checkpoint{}, c.young, 0
	}
	c.young[key] = saved
	c.size += len(saved.state)
}
