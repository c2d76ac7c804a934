package transcript

import (
	"bytes"
	"errors"
	"io"

	"github.com/aidr/aidr/internal/dredge/jsonv"
)

const byteOrderMark = "\uFEFF"

// next returns the next JSON value, whether the file has one to a line or spreads
// them over many. What it cannot read becomes a gap.
func (f *File) next() (jsonv.Value, bool) {
	if f.doc.Mended {
		f.lose("bytes that are not UTF-8 were replaced", f.Line, nil, 0)
		f.doc.Mended = false
	}
	for f.err == nil && (f.matched || f.failures < maxUnmatched) {
		if f.skipFiller(); len(f.rest) == 0 {
			if !f.nextLine() {
				break
			}
			continue
		}
		f.Line = f.restLine
		v, n, err := f.doc.Parse(f.rest)
		if err == nil && v.Kind() < jsonv.Array {
			err = jsonv.ErrSyntax
		}
		if err == nil {
			f.advance(n)
			return v, true
		}
		if v, ok := f.recover(v, n, err); ok {
			return v, true
		}
	}
	return jsonv.Value{}, false
}

// recover gets past a value that failed at offset n, returning its readable part
// if that is a document, where dropping it would drop the session.
func (f *File) recover(part jsonv.Value, n int, err error) (jsonv.Value, bool) {
	first, after, _ := bytes.Cut(f.rest, []byte{'\n'})
	if !f.whole && errors.Is(err, jsonv.ErrCut) && leftOpen(first) {
		f.readRest()
		return jsonv.Value{}, false
	}
	if !f.whole || (!spreads(first, after) && (n <= len(first) || !errors.Is(err, jsonv.ErrDepth))) {
		alone := !f.matched && len(f.held) == 0 && f.atEnd(after) && part.Exists()
		f.failures++
		f.lose(err.Error(), f.Line, first, int64(len(first)))
		f.advance(len(first))
		return part, alone && hasList(part)
	}
	f.failures++
	f.advance(n)
	skip := bytes.Index(f.rest, []byte("\n{"))
	if skip < 0 {
		skip = len(f.rest)
	}
	f.lose(err.Error(), f.restLine, nil, int64(skip))
	f.advance(skip)
	return part, part.Exists()
}

// leftOpen reports whether a line stops where a value on several lines could go on.
func leftOpen(line []byte) bool {
	line = bytes.TrimSpace(line)
	return bytes.IndexByte([]byte("{[,:}]"), line[len(line)-1]) >= 0
}

// spreads tells the first line of an indented document from a broken JSON line.
func spreads(first, after []byte) bool {
	after = bytes.TrimLeft(after, "\r\n")
	return leftOpen(first) && len(after) > 0 && (after[0] != '{' || first[0] == '[')
}

func hasList(v jsonv.Value) bool {
	return v.Kind() == jsonv.Array || v.Any("messages", "history", "resourceSpans", "batches").Exists()
}

func (f *File) atEnd(after []byte) bool {
	if f.whole {
		return len(bytes.TrimSpace(after)) == 0
	}
	return len(bytes.TrimSpace(f.lines.buf[f.lines.start:f.lines.end])) == 0 && f.lines.err != nil
}

// skipFiller passes what may stand between values, such as the marks of files that were joined.
func (f *File) skipFiller() {
	for len(f.rest) > 0 {
		switch c := f.rest[0]; {
		case c <= ' ' || c == ',':
			f.advance(1)
		case c == byteOrderMark[0] && bytes.HasPrefix(f.rest, []byte(byteOrderMark)):
			f.advance(len(byteOrderMark))
		default:
			return
		}
	}
}

func (f *File) advance(n int) {
	if f.whole {
		f.restLine += bytes.Count(f.rest[:n], []byte{'\n'})
	}
	f.rest = f.rest[n:]
}

func (f *File) nextLine() bool {
	if f.err = f.ctx.Err(); f.err != nil {
		return false
	}
	line, size, ok := f.lines.next()
	f.rest, f.restLine = line, f.lines.number
	switch err := f.lines.err; {
	case size > MaxLine:
		f.lose(ErrLineLimit.Error(), f.restLine, nil, size)
	case errors.Is(err, ErrFileLimit):
		f.err = err
	case !ok && !errors.Is(err, io.EOF):
		f.lose("the rest cannot be read: "+err.Error(), f.restLine, nil, 0)
		f.lines.err = io.EOF
	}
	return ok && f.err == nil
}

// readRest joins the remaining lines, keeping their numbers, for values that span them.
func (f *File) readRest() {
	all, first := bytes.Clone(f.rest), f.restLine
	for last := first; f.nextLine(); {
		for ; last < f.restLine; last++ {
			all = append(all, '\n')
		}
		all = append(all, f.rest...)
	}
	f.rest, f.restLine, f.whole = all, first, true
}
