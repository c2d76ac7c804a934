package wire

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
)

// edge is how much of each end of an oversized frame is kept, to find its id.
const edge = 512

// TooLargeError is a frame over the limit. The stream goes on after it.
type TooLargeError struct {
	Limit int
	// Ends is the frame's start followed by its end.
	Ends []byte
}

func (e *TooLargeError) Error() string {
	return fmt.Sprintf("the message is over the limit of %d MiB (guard.max_frame_mib)", e.Limit>>20)
}

// Lines splits a stream into lines, holding no more than the limit in memory.
type Lines struct {
	r     *bufio.Reader
	limit int
}

// NewLines reads lines of at most limit bytes from r.
func NewLines(r io.Reader, limit int) *Lines {
	return &Lines{r: bufio.NewReaderSize(r, 256<<10), limit: limit}
}

// Next returns the next line with its ending, in memory that the caller may keep.
// A last line needs no ending. After a *TooLargeError, Next can be called again.
func (l *Lines) Next() ([]byte, error) {
	var line []byte
	for {
		chunk, err := l.r.ReadSlice('\n')
		line = append(line, chunk...)
		more := errors.Is(err, bufio.ErrBufferFull)
		switch {
		case len(line) > l.limit:
			return nil, l.skip(line, more)
		case more:
		case len(line) > 0:
			return line, nil
		default:
			return nil, err
		}
	}
}

func (l *Lines) skip(start []byte, more bool) error {
	head, tail := start[:min(len(start), edge)], slices.Clone(start[max(0, len(start)-edge):])
	for more {
		chunk, err := l.r.ReadSlice('\n')
		tail = append(tail, chunk[max(0, len(chunk)-edge):]...)
		tail = tail[max(0, len(tail)-edge):]
		more = errors.Is(err, bufio.ErrBufferFull)
	}
	return &TooLargeError{Limit: l.limit, Ends: slices.Concat(head, tail)}
}
