package transcript

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/aidr/aidr/internal/dredge/jsonv"
	"github.com/aidr/aidr/schema"
)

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
	const strayRecords = 2 // a session that never began may hold some new bookkeeping
	if len(threads) == 0 && f.unknown > strayRecords {
		f.Fail(fmt.Errorf("no messages were found, and %d records have types that aidr does not know; upgrade it", f.unknown))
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
