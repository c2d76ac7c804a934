// Package condemned keeps the list of servers whose code was judged malicious.
// The store holds the list, and a copy in the data folder serves the guard, which
// must decide without opening the store. The package is light for that reason.
package condemned

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/aidr/aidr/internal/safefile"
	"github.com/aidr/aidr/schema"
)

// Format is the version of the list's file and of its records in the store.
const Format = 1

// FileName is the guard's copy of the list, in the data folder.
const FileName = "condemned.json"

const keyPrefix = "source/condemned/"

// Entry is one condemned snapshot, under one name.
type Entry struct {
	Format    int       `json:"format"`
	Server    string    `json:"server"`
	Digest    string    `json:"digest"`
	Technique string    `json:"technique,omitempty"`
	Reason    string    `json:"reason"`
	At        time.Time `json:"at"`
	// Method is what condemned it.
	Method schema.Method `json:"method,omitempty"`
}

// List is every condemned server.
type List struct {
	Format  int     `json:"format"`
	Servers []Entry `json:"servers"`
}

// Records is the part of the store that the list lives in.
type Records interface {
	Write(ctx context.Context, key string, v any) error
	Read(ctx context.Context, key string, v any) error
	Delete(ctx context.Context, key string) error
	Keys(ctx context.Context, prefix string) ([]string, error)
}

// Find returns the entry for the server with this name.
func (l List) Find(server string) (Entry, bool) {
	i := slices.IndexFunc(l.Servers, func(e Entry) bool { return e.Server == server })
	if i < 0 {
		return Entry{}, false
	}
	return l.Servers[i], true
}

// Reopens reports whether v says less than the list does about a server that it called.
func (l List) Reopens(v *schema.Verdict, server string) bool {
	says := func(kinds ...schema.Kind) bool {
		return slices.ContainsFunc(v.Findings, func(f schema.Finding) bool { return f.Server == server && slices.Contains(kinds, f.Kind) })
	}
	i := slices.IndexFunc(v.Servers, func(s schema.Server) bool { return s.Name == server })
	if i < 0 || v.Servers[i].Digest == "" || v.Timestamp.Before(v.Servers[i].Modified) {
		return !says(schema.Chain, schema.Signal, schema.Policy) // the code that ran is not known
	}
	return !says(schema.Chain) && slices.ContainsFunc(l.Servers, func(e Entry) bool { return e.Digest == v.Servers[i].Digest })
}

// ReadFile loads the data folder's copy. With no file, the list is empty.
func ReadFile(dataDir string) (List, error) {
	path := filepath.Join(dataDir, FileName)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return List{Format: Format}, nil
	}
	if err != nil {
		return List{}, fmt.Errorf("read the condemned servers: %w", err)
	}
	var l List
	if err := json.Unmarshal(data, &l); err != nil {
		return List{}, fmt.Errorf("%s is damaged: %w; 'aidr audit' writes it again", path, err)
	}
	if l.Format > Format {
		return List{}, fmt.Errorf("%s has format %d, from a newer aidr; upgrade this one", path, l.Format)
	}
	return l, nil
}

// WriteFile replaces the data folder's copy with l.
func (l List) WriteFile(dataDir string) error {
	data, err := json.MarshalIndent(l, "", "  ")
	if err != nil {
		return err
	}
	return safefile.Write(filepath.Join(dataDir, FileName), data)
}

// Load reads the list from the store.
func Load(ctx context.Context, st Records) (List, error) {
	keys, err := st.Keys(ctx, keyPrefix)
	if err != nil {
		return List{}, err
	}
	l := List{Format: Format, Servers: make([]Entry, len(keys))}
	for i, key := range keys {
		if err := st.Read(ctx, key, &l.Servers[i]); err != nil {
			return List{}, err
		}
		if found := l.Servers[i].Format; found > Format {
			return List{}, fmt.Errorf("%s has format %d, from a newer aidr; upgrade this one", key, found)
		}
	}
	return l, nil
}

// Add puts the snapshot that audit judged on the list.
func Add(ctx context.Context, st Records, audit schema.Audit) error {
	e := Entry{Format: Format, Server: audit.Server, Digest: audit.Digest, Reason: audit.Explanation, At: audit.JudgedAt, Method: audit.Method}
	if i := slices.IndexFunc(audit.Findings, schema.Finding.Counts); i >= 0 {
		e.Technique = audit.Findings[i].Technique
	}
	return st.Write(ctx, key(audit.Server, audit.Digest), e)
}

// Remove takes a snapshot off the list. One that is not on it is no error.
func Remove(ctx context.Context, st Records, server, digest string) error {
	return st.Delete(ctx, key(server, digest))
}

// Publish copies the store's list to the data folder.
func Publish(ctx context.Context, st Records, dataDir string) error {
	l, err := Load(ctx, st)
	if err != nil {
		return err
	}
	return l.WriteFile(dataDir)
}

func key(server, digest string) string { return keyPrefix + schema.Digest(server, digest)[:32] }
