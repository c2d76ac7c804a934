// Package transcript is what the format packages share. A File hands a parser
// its JSON records, whatever their compression, encoding and layout, and keeps
// account of what was lost. A Thread numbers messages and ties results to calls.
package transcript

import (
	"context"
	"errors"
	"io"
	"iter"
	"sync"

	"github.com/aidr/aidr/internal/dredge/jsonv"
)

// Format is one kind of JSON transcript.
type Format struct {
	// Name is the source of its threads, unless they say otherwise.
	Name string
	// Match reports whether a record can only be of this format.
	Match func(record jsonv.Value) bool
	// Parse reads every record, and builds threads with File.Thread.
	Parse func(f *File)
	// SessionPerRecord says that a lost record is a lost session, not a gap in another.
	SessionPerRecord bool
	// Forks says that a session can open with a copy of another's messages. Elsewhere, equal openings are chance.
	Forks bool
}

// Env is what a parser may know beyond the file itself.
type Env struct {
	// Local allows the files beside a transcript to be read.
	Local bool
	// Servers lists the MCP servers configured for an agent. It may be nil.
	Servers func(source, cwd string) []string
	// Unknown hears of each record whose type is not understood. It may be nil.
	Unknown func(source, recordType string)
}

// ErrUnrecognised means that a file is not a transcript, as far as can be told.
var ErrUnrecognised = errors.New("not a transcript in a format that aidr reads")

const (
	maxUnmatched = 1000 // records or bad lines that are tried before a file is given up
	maxGaps      = 100  // kept apart; the rest are added up
	headSize     = 32 << 10
	manyMore     = "many more lines cannot be read"
)

// File is one transcript being read.
type File struct {
	Env
	Path string
	// Line is where the current record starts.
	Line int

	ctx      context.Context
	format   Format
	err      error // ends the read
	problems []error
	threads  []*Thread
	current  *Thread
	losses   []loss

	lines    lines
	doc      *jsonv.Doc
	rest     []byte // not yet parsed: of one line, or of the file if whole is set
	restLine int
	whole    bool
	held     []record // read while the format was unknown
	matched  bool
	failures int
	unknown  int // records of types that are not understood
}

type record struct {
	value jsonv.Value
	line  int
}

type buffers struct {
	line [128 << 10]byte
	doc  jsonv.Doc
}

var bufferPool = sync.Pool{New: func() any { return new(buffers) }}

// Read parses r with the first of formats that knows one of its records. It can
// return threads and an error together, when part of the file was lost.
func Read(ctx context.Context, path string, r io.Reader, formats []Format, env Env) ([]*Thread, error) {
	b := bufferPool.Get().(*buffers)
	f := &File{Env: env, Path: path, ctx: ctx, doc: &b.doc}
	f.Unknown = func(source, recordType string) {
		f.unknown++
		env.Skip(source, recordType)
	}
	defer func() {
		b.doc.Mended = false
		bufferPool.Put(b)
	}()
	r, err := unpackMeasured(r)
	if err != nil {
		return nil, err
	}
	f.lines = lines{r: r, buf: b.line[:]}
	if err := f.choose(formats); err != nil {
		return nil, err
	}
	if f.format.Parse(f); f.err != nil {
		return nil, f.err
	}
	return f.finish()
}

// Records yields each record. A value lasts until the next one; Clone keeps it.
func (f *File) Records() iter.Seq[jsonv.Value] {
	return func(yield func(jsonv.Value) bool) {
		for len(f.held) > 0 {
			r := f.held[0]
			if f.held, f.Line = f.held[1:], r.line; !yield(r.value) {
				return
			}
		}
		for v, ok := f.next(); ok && yield(v); {
			v, ok = f.next()
		}
	}
}

// Thread starts a thread at the current record. An empty session id stands for
// the path and line.
func (f *File) Thread(sessionID, thread string) *Thread {
	t := NewThread(f.Env, f.format.Name, f.Path, sessionID, thread)
	t.Line, t.forks = f.Line, f.format.Forks
	f.threads, f.current = append(f.threads, t), t
	return t
}

// Use makes t the thread that the following bad lines are gaps in.
func (f *File) Use(t *Thread) { f.current = t }

// Skip notes that the current record, or a part of it, has a type that is not understood.
func (f *File) Skip(recordType string) { f.Env.Skip(f.format.Name, recordType) }

// Skip notes a record of a type that is not understood.
func (e Env) Skip(source, recordType string) {
	if e.Unknown != nil {
		e.Unknown(source, recordType)
	}
}

// Lose records that the current record should have held messages, and could not be used.
func (f *File) Lose(reason string) { f.lose(reason, f.Line, nil, 0) }

// Fail reports a problem with the file that costs none of its other threads.
func (f *File) Fail(err error) { f.problems = append(f.problems, err) }
