// Package store is aidr's record: transcripts, source snapshots, model turns,
// verdicts and archived histories.
//
// It holds two sorts of thing. Blobs are compressed and named by their content,
// inside a scope. Records are JSON under a key that the caller chooses. All that
// belongs to one session is in that session's scope, so deleting it needs no
// reference counts.
package store

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"strings"
)

// Format is the version of the store's layout.
const Format = 1

const formatKey = "format"

// Errors that callers branch on. A Backend returns them, wrapped or not.
var (
	ErrNotFound = errors.New("not in the store")
	ErrExists   = errors.New("already in the store")
	// ErrUnreadable is for what is damaged or of a newer format. A retry cannot help.
	ErrUnreadable = errors.New("unreadable")
)

// Backend keeps bytes under slash-separated keys. It is safe for concurrent use
// by many processes, and a reader never sees part of a write.
type Backend interface {
	// Put writes key, replacing what was there.
	Put(ctx context.Context, key string, data []byte) error
	// Create writes key only if it is absent, and otherwise returns ErrExists.
	Create(ctx context.Context, key string, data []byte) error
	// Get returns ErrNotFound for an absent key.
	Get(ctx context.Context, key string) ([]byte, error)
	// Has reports whether key is present.
	Has(ctx context.Context, key string) (bool, error)
	// Delete removes key. An absent key is no error.
	Delete(ctx context.Context, key string) error
	// List returns, in order, every key that starts with prefix.
	List(ctx context.Context, prefix string) ([]string, error)
}

// Store is the record on some Backend. It is safe for concurrent use.
type Store struct {
	backend Backend
}

// Open checks the format of what b holds, and marks it if it is new.
func Open(ctx context.Context, b Backend) (*Store, error) {
	s := &Store{backend: b}
	var found struct {
		Format int `json:"format"`
	}
	err := s.Read(ctx, formatKey, &found)
	if errors.Is(err, ErrNotFound) {
		found.Format = Format
		err = s.Write(ctx, formatKey, found)
	}
	if err != nil {
		return nil, fmt.Errorf("open the store: %w", err)
	}
	if err := checkFormat("the store", found.Format, Format); err != nil {
		return nil, err
	}
	return s, nil
}

// OpenDir opens the store in a directory.
func OpenDir(path string) (*Store, error) { return Open(context.Background(), Dir(path)) }

// Backend returns what the store is kept in.
func (s *Store) Backend() Backend { return s.backend }

// Write stores v as the record key, replacing any earlier one.
func (s *Store) Write(ctx context.Context, key string, v any) error {
	return putRecord(ctx, s.backend.Put, key, v)
}

// Create stores v as the record key, or returns ErrExists.
func (s *Store) Create(ctx context.Context, key string, v any) error {
	return putRecord(ctx, s.backend.Create, key, v)
}

// Read loads the record key into v, or returns ErrNotFound.
func (s *Store) Read(ctx context.Context, key string, v any) error {
	data, err := s.get(ctx, key)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(data, v); err != nil {
		return fmt.Errorf("%s is %w, being damaged: %w", key, ErrUnreadable, err)
	}
	return nil
}

// Has reports whether a record or blob is present.
func (s *Store) Has(ctx context.Context, key string) (bool, error) {
	if err := checkKey(key); err != nil {
		return false, err
	}
	return s.backend.Has(ctx, key)
}

// Keys lists, in order, the records and blobs whose key starts with prefix.
func (s *Store) Keys(ctx context.Context, prefix string) ([]string, error) {
	if err := checkKey(prefix + "x"); err != nil {
		return nil, err
	}
	keys, err := s.backend.List(ctx, prefix)
	if err != nil {
		return nil, fmt.Errorf("list %s: %w", prefix, err)
	}
	return keys, nil
}

// Delete removes a record or blob. An absent one is no error.
func (s *Store) Delete(ctx context.Context, key string) error {
	if err := checkKey(key); err != nil {
		return err
	}
	if err := s.backend.Delete(ctx, key); err != nil {
		return fmt.Errorf("delete %s: %w", key, err)
	}
	return nil
}

// DeleteScope removes everything in scope.
func (s *Store) DeleteScope(ctx context.Context, scope string) error {
	keys, err := s.Keys(ctx, scope+"/")
	if err != nil {
		return err
	}
	for _, key := range keys {
		if err := s.Delete(ctx, key); err != nil {
			return err
		}
	}
	if d, ok := s.backend.(Dir); ok {
		return d.removeFolder(scope)
	}
	return nil
}

func (s *Store) get(ctx context.Context, key string) ([]byte, error) {
	if err := checkKey(key); err != nil {
		return nil, err
	}
	data, err := s.backend.Get(ctx, key)
	if err != nil {
		return nil, fmt.Errorf("read %s: %w", key, err)
	}
	return data, nil
}

func putRecord(ctx context.Context, put func(context.Context, string, []byte) error, key string, v any) error {
	if err := checkKey(key); err != nil {
		return err
	}
	data, err := json.Marshal(v)
	if err == nil {
		err = put(ctx, key, data)
	}
	if err != nil {
		return fmt.Errorf("store %s: %w", key, err)
	}
	return nil
}

// checkKey keeps a key that came from outside from naming a file elsewhere.
func checkKey(key string) error {
	if !fs.ValidPath(key) || key == "." || strings.ContainsAny(key, "\\:\x00") {
		return fmt.Errorf("%q is not a store key", key)
	}
	return nil
}

func checkFormat(what string, found, known int) error {
	if found > known {
		return fmt.Errorf("%s is %w: it has format %d, and this aidr reads up to %d; upgrade aidr", what, ErrUnreadable, found, known)
	}
	return nil
}
