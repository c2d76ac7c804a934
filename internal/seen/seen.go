// Package seen remembers what came of reading each file, so that an unchanged one
// is not read again. It is only a cache: losing it costs time and nothing else.
package seen

import (
	"encoding/json"
	"os"
	"sync"

	"github.com/aidr/aidr/internal/safefile"
)

const format = 1

// Files maps paths to a T, which holds while the path's stamp does. It is safe for
// concurrent use.
type Files[T any] struct {
	path  string
	mu    sync.Mutex
	state state[T]
	dirty bool
}

type state[T any] struct {
	Format int                 `json:"format"`
	Files  map[string]entry[T] `json:"files"`
}

type entry[T any] struct {
	Stamp string `json:"stamp"`
	Value T      `json:"value"`
}

// Open loads the cache in a file. One that is absent, damaged or of another format is empty.
func Open[T any](path string) *Files[T] {
	f := &Files[T]{path: path}
	data, err := os.ReadFile(path)
	if err != nil || json.Unmarshal(data, &f.state) != nil || f.state.Format != format || f.state.Files == nil {
		f.state = state[T]{Format: format, Files: map[string]entry[T]{}}
	}
	return f
}

// Get returns what was remembered of path at this stamp.
func (f *Files[T]) Get(path, stamp string) (value T, ok bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if e, found := f.state.Files[path]; found && e.Stamp == stamp {
		return e.Value, true
	}
	return value, false
}

// Set remembers value until path's stamp changes.
func (f *Files[T]) Set(path, stamp string, value T) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.state.Files[path], f.dirty = entry[T]{stamp, value}, true
}

// Save writes the cache, if it has changed.
func (f *Files[T]) Save() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if !f.dirty {
		return nil
	}
	data, err := json.Marshal(f.state)
	if err == nil {
		err = safefile.Write(f.path, data)
	}
	f.dirty = err != nil
	return err
}
