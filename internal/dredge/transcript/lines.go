package transcript

import (
	"bytes"
	"io"
)

// lines splits a stream at newlines, in one buffer that grows to the longest line.
type lines struct {
	r          io.Reader
	buf        []byte
	start, end int
	number     int   // of the line last returned
	err        error // why the stream ended
}

// next returns the next line that is not empty, or ok false at the end. For a line
// over MaxLine it returns only the size.
func (l *lines) next() (line []byte, size int64, ok bool) {
	for searched := 0; ; {
		for size == 0 && searched == 0 && l.start < l.end && l.buf[l.start] == '\n' {
			l.start++
			l.number++
		}
		pending := l.buf[l.start:l.end]
		if i := bytes.IndexByte(pending[searched:], '\n'); i >= 0 {
			line = pending[:searched+i]
			l.start += len(line) + 1
			break
		}
		if l.err != nil {
			line, l.start = pending, l.end
			break
		}
		if searched = len(pending); size > 0 || searched > MaxLine {
			size, searched, l.start = size+int64(searched), 0, l.end
		}
		l.fill()
	}
	l.number++
	if size += int64(len(line)); size > MaxLine {
		line = nil
	}
	return line, size, size > 0
}

func (l *lines) fill() {
	if l.start > 0 {
		l.end, l.start = copy(l.buf, l.buf[l.start:l.end]), 0
	}
	if l.end == len(l.buf) {
		grown := make([]byte, min(2*len(l.buf), MaxLine+1))
		copy(grown, l.buf)
		l.buf = grown
	}
	n, err := l.r.Read(l.buf[l.end:])
	l.end, l.err = l.end+n, err
}

// head returns up to n of the first bytes, before any line is read.
func (l *lines) head(n int) []byte {
	for l.end < n && l.err == nil {
		l.fill()
	}
	return l.buf[:min(n, l.end)]
}
