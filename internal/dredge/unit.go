package dredge

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"iter"
	"os"
	"slices"
	"strconv"
	"time"

	"github.com/aidr/aidr/internal/dredge/formats"
	"github.com/aidr/aidr/internal/dredge/transcript"
	"github.com/aidr/aidr/schema"
)

// Unit is files that are read together: a session with its subagents and forks, or a database.
type Unit struct {
	// Path is the absolute name of the first file.
	Path string
	// Agent is the agent in whose folder it was found, or empty under a path that was given.
	Agent string
	// Size is the total of the files, and ModTime the latest.
	Size    int64
	ModTime time.Time
	// Stamp changes when any of the files does, or the filters that Read applies.
	Stamp string

	files  []file // the transcripts
	extras []file // what parsers read beside them
	filter *filter
	fuller []string // databases that may hold a fuller copy of the session
}

type file struct {
	path     string
	size     int64
	modTime  time.Time
	agent    string
	pipe     bool
	named    bool  // on the command line
	expected bool  // named, or lying where an agent keeps transcripts
	err      error // from finding it
}

func (u *Unit) seal() {
	parts := []string{u.filter.String()}
	for _, f := range slices.Concat(u.files, u.extras) {
		parts = append(parts, f.path, strconv.FormatInt(f.size, 10), strconv.FormatInt(f.modTime.UnixNano(), 10))
		if u.Size += f.size; f.modTime.After(u.ModTime) {
			u.ModTime = f.modTime
		}
	}
	u.Path, u.Agent, u.Stamp = u.files[0].path, u.files[0].agent, schema.Digest(parts...)[:32]
}

// A batch is threads that may refer to each other.
type batch = []*transcript.Thread

// events yields the Unit's events, unredacted.
func (u Unit) events(ctx context.Context, installation string, env transcript.Env) iter.Seq2[*schema.AgentEvent, error] {
	return func(yield func(*schema.AgentEvent, error) bool) {
		for threads, err := range u.batches(ctx, env) {
			if ctx.Err() != nil {
				yield(nil, ctx.Err())
				return
			}
			if err != nil && !yield(nil, err) {
				return
			}
			for _, e := range transcript.Link(installation, threads) {
				if e.Timestamp.IsZero() {
					e.Timestamp = u.ModTime.UTC().Truncate(time.Second)
				}
				if u.filter.keeps(e) && !yield(e, nil) {
					return
				}
			}
		}
	}
}

func (u Unit) batches(ctx context.Context, env transcript.Env) iter.Seq2[batch, error] {
	return func(yield func(batch, error) bool) {
		var all batch
		for _, f := range u.files {
			threads, err := f.read(ctx, env)
			if errors.Is(err, errDatabase) {
				if err = readDatabase(ctx, f.path, env, func(b batch) bool { return yield(b, nil) }); errors.Is(err, errStopped) {
					return
				}
			}
			for _, err := range each(f.explain(err)) {
				if !yield(nil, fileError(f.path, err)) {
					return
				}
			}
			all = append(all, threads...)
		}
		if len(u.files) > 1 {
			transcript.Unfork(all)
		}
		yield(withoutCopies(ctx, all, u.fuller), nil)
	}
}

// each takes joined errors apart.
func each(err error) []error {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		return joined.Unwrap()
	}
	if err == nil {
		return nil
	}
	return []error{err}
}

// errDatabase is read's answer for a SQLite file.
var errDatabase = errors.New("a database")

func (f file) read(ctx context.Context, env transcript.Env) (threads batch, err error) {
	if f.err != nil {
		return nil, f.err
	}
	r, err := os.Open(f.path)
	if err != nil {
		return nil, err
	}
	defer func() {
		_ = r.Close()
		if fault := recover(); fault != nil {
			threads, err = nil, fmt.Errorf("a parser failed, which is a bug in aidr: %v", fault)
		}
	}()
	var magic [16]byte
	n, _ := r.ReadAt(magic[:], 0) // a pipe has no offsets, and is no database
	switch {
	case string(magic[:n]) == "SQLite format 3\x00":
		return nil, errDatabase
	case f.size > transcript.MaxFile && (f.expected || mayBeTranscript(magic[:n])):
		return nil, transcript.ErrFileLimit
	}
	return transcript.Read(ctx, f.path, r, formats.All, env)
}

func mayBeTranscript(magic []byte) bool { return bytes.ContainsAny(magic[:min(len(magic), 4)], "{[") }

// explain makes an unrecognised file a failure where a transcript was to be expected.
func (f file) explain(err error) error {
	switch {
	case !errors.Is(err, ErrUnrecognised):
		return err
	case f.named && f.size == 0 && !f.pipe:
		return errors.New("the file is empty")
	case f.expected && (f.size > 0 || f.pipe):
		return fmt.Errorf("%s; docs/transcripts.md lists the formats", err.Error())
	default:
		return err
	}
}
