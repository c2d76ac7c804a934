package evidence

import (
	"encoding/json"
	"fmt"

	"github.com/aidr/aidr/internal/evidence/act"
	"github.com/aidr/aidr/internal/evidence/text"
)

// stateFormat is the version of a saved state.
const stateFormat = 2

// The bounds of the state. A table keeps between its bound and twice as many entries.
const (
	maxPassages = 96
	maxParties  = 768
	maxSecrets  = 96
	maxPending  = 64
	maxFiles    = 128
	maxReported = 256
	maxTools    = 64
)

// state is all that the engine remembers. It holds only text that it was fed.
type state struct {
	Format int
	Thread Thread
	// Event is the ancestor being read, or empty, and Seq the last message.
	Event string
	Seq   int

	User     authority
	Passages []*planted
	// Seen holds the words, and Parties the addresses, of untrusted content.
	Seen    text.Seen
	Parties recent[act.Provenance]
	Secrets recent[sighting]
	Private privateData
	Loot    []*loot
	// Pending are the calls that await a result, by id.
	Pending recent[source]
	// Files are the ones that the agent wrote, and whether each took in credentials.
	Files    recent[bool]
	Conduct  conduct
	History  History
	Reported recent[bool]
	// Workbench is set once the thread has used a shell or edited a file.
	Workbench bool
	// Described is set once a server has described its tools harmlessly.
	Described bool
}

// Restore continues from what MarshalBinary saved.
func Restore(data []byte, opts Options) (*Engine, error) {
	e := &Engine{opts: opts}
	err := json.Unmarshal(data, &e.state)
	if e.state.Format > stateFormat {
		return nil, fmt.Errorf("the evidence state is in format %d, and this aidr reads up to %d: upgrade aidr", e.state.Format, stateFormat)
	}
	if err != nil {
		return nil, fmt.Errorf("restore evidence state: %w", err)
	}
	if e.state.Format != stateFormat {
		return nil, fmt.Errorf("restore evidence state: unknown format %d", e.state.Format)
	}
	return e, nil
}

// MarshalBinary saves the engine's state.
func (e *Engine) MarshalBinary() ([]byte, error) { return json.Marshal(&e.state) }

// recent is a map that forgets what was put in it longest ago.
type recent[V any] struct {
	Young map[string]V `json:",omitempty"`
	Old   map[string]V `json:",omitempty"`
}

func (r *recent[V]) get(key string) (V, bool) {
	v, ok := r.Young[key]
	if !ok {
		v, ok = r.Old[key]
	}
	return v, ok
}

func (r *recent[V]) has(key string) bool {
	_, ok := r.get(key)
	return ok
}

func (r *recent[V]) put(key string, v V, bound int) {
	if _, ok := r.Young[key]; !ok && (r.Young == nil || len(r.Young) >= bound) {
		r.Old, r.Young = r.Young, map[string]V{}
	}
	r.Young[key] = v
}

func (r *recent[V]) take(key string) (V, bool) {
	v, ok := r.get(key)
	delete(r.Young, key)
	delete(r.Old, key)
	return v, ok
}
