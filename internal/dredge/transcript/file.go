// Package transcript is what the format packages share. A File hands a parser
// its JSON records, whatever their compression, encoding and layout, and keeps
// account of what was lost. A Thread numbers messages and ties results to calls.
package transcript

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"slices"
	"sync"

	"github.com/aidr/aidr/internal/dredge/jsonv"
	"github.com/aidr/aidr/schema"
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
	defer func() {
		b.doc.Mended = false
		bufferPool.Put(b)
	}()
	r, err := Unpack(r)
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

var (
	jsonStart = regexp.MustCompile(`(?m)^[\s\x00\x{FEFF}]*[{\[]`)
	telltale  = regexp.MustCompile(`["'](role|sessionId|session_id|parentUuid|messages|tool_calls|toolCalls|payload|resourceSpans)["']\s*:`)
)

// choose reads records until a format knows one, and otherwise says why none did.
func (f *File) choose(formats []Format) error {
	head := f.lines.head(headSize)
	failed := f.lines.err != nil && !errors.Is(f.lines.err, io.EOF)
	if !failed && !jsonStart.Match(head) && len(bytes.Trim(head, "\x00 \r\n")) > 0 {
		return ErrUnrecognised
	}
	head = bytes.Clone(head[:min(len(head), headSize/8)])
	for len(f.held) < maxUnmatched {
		v, ok := f.next()
		if !ok {
			break
		}
		for _, format := range formats {
			if format.Match(v) {
				f.format, f.matched = format, true
				f.held = append(f.held, record{v, f.Line})
				return nil
			}
		}
		f.held = append(f.held, record{v.Clone(), f.Line})
	}
	if f.err != nil {
		return f.err
	}
	start := bytes.TrimLeft(head, byteOrderMark+" \t\r\n")
	transcriptLike := len(start) > 0 && (start[0] == '{' || start[0] == '[') && telltale.Match(head)
	for _, l := range f.losses {
		if transcriptLike || !l.ordinary() {
			return l.asError()
		}
	}
	return ErrUnrecognised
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
	t.Line = f.Line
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

// A loss is a gap that has not yet been given to a thread.
type loss struct {
	schema.Gap
	near *Thread
	head []byte // of the lost line, which may name its session
}

func (f *File) lose(reason string, line int, text []byte, size int64) {
	if len(f.losses) > maxGaps {
		last := &f.losses[maxGaps]
		last.Reason, last.Bytes = manyMore, last.Bytes+size
		return
	}
	head := bytes.Clone(text[:min(len(text), 512)])
	f.losses = append(f.losses, loss{schema.Gap{Reason: reason, Line: line, Bytes: size}, f.current, head})
}

// ordinary reports whether any file that is not JSON would have had this loss.
func (l loss) ordinary() bool {
	return l.Reason == jsonv.ErrSyntax.Error() || l.Reason == jsonv.ErrCut.Error() || l.Reason == manyMore
}

func (l loss) asError() error { return fmt.Errorf("line %d: %s", l.Line, l.Reason) }

// NameSessions gives each thread that has no session id its path and line.
func (f *File) NameSessions() {
	taken := map[int]int{}
	for _, t := range f.threads {
		if t.SessionID == "" {
			t.SessionID = fmt.Sprintf("%s:%d", f.Path, t.Line)
			if taken[t.Line]++; taken[t.Line] > 1 {
				t.SessionID += fmt.Sprintf(".%d", taken[t.Line])
			}
		}
	}
}

// finish drops empty threads, and makes each loss a gap, or an error if no thread owns it.
func (f *File) finish() ([]*Thread, error) {
	f.NameSessions()
	threads := slices.DeleteFunc(f.threads, func(t *Thread) bool { return len(t.Messages) == 0 })
	for _, l := range f.losses {
		if t := f.owner(l, threads); t != nil {
			t.Gaps = append(t.Gaps, l.Gap)
		} else {
			f.Fail(l.asError())
		}
	}
	return threads, errors.Join(f.problems...)
}

func (f *File) owner(l loss, threads []*Thread) *Thread {
	switch {
	case len(threads) == 0:
		return nil
	case f.format.SessionPerRecord && len(threads) > 1:
		for _, t := range threads {
			if t.Line == l.Line {
				return t
			}
		}
		return nil
	}
	for _, t := range threads {
		if t.Thread == "" && bytes.Contains(l.head, []byte(`"`+t.SessionID+`"`)) {
			return t
		}
	}
	if l.near != nil && len(l.near.Messages) > 0 {
		return l.near
	}
	return threads[0]
}
