package transcript

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The limits on input. jsonv.MaxDepth is the third.
const (
	MaxLine = 64 << 20
	MaxFile = 1 << 30
)

// The refusals, each naming its limit.
var (
	ErrLineLimit = errors.New("line is longer than the limit of 64 MiB")
	ErrFileLimit = errors.New("larger than the limit of 1 GiB for a session's file, once unpacked")
)

const (
	maxLayers = 3         // of compression: more is a trap, not a transcript
	maxWindow = 128 << 20 // what the zstd command accepts by default
)

// Unpack removes compression and turns UTF-16 into UTF-8, going by the first bytes.
// The reader fails with ErrFileLimit at MaxFile.
func Unpack(r io.Reader) (io.Reader, error) {
	for range maxLayers + 1 {
		in := bufio.NewReaderSize(r, 16)
		magic, _ := in.Peek(4) // a failure comes again at the next read
		switch {
		case bytes.HasPrefix(magic, []byte{0x1f, 0x8b}):
			z, err := gzip.NewReader(in)
			if err != nil {
				return nil, fmt.Errorf("unpack gzip: %w", err)
			}
			r = &limited{z, MaxFile}
		case isZstd(magic):
			// With a concurrency of 1 it starts no goroutine, and needs no Close.
			z, err := zstd.NewReader(in, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow))
			if err != nil {
				return nil, fmt.Errorf("unpack zstd: %w", err)
			}
			r = &limited{z, MaxFile}
		default:
			return &limited{toUTF8(in, magic), MaxFile}, nil
		}
	}
	return nil, fmt.Errorf("compressed more than the limit of %d times", maxLayers)
}

func isZstd(magic []byte) bool {
	skippable := len(magic) == 4 && magic[0]&0xf0 == 0x50 && string(magic[1:]) == "\x2a\x4d\x18"
	return skippable || string(magic) == "\x28\xb5\x2f\xfd"
}

func toUTF8(r io.Reader, magic []byte) io.Reader {
	if len(magic) < 2 {
		return r
	}
	order := unicode.LittleEndian
	switch a, b := magic[0], magic[1]; {
	case a == 0xff && b == 0xfe, a != 0 && b == 0:
	case a == 0xfe && b == 0xff, a == 0 && b != 0:
		order = unicode.BigEndian
	default:
		return r
	}
	return transform.NewReader(r, unicode.UTF16(order, unicode.UseBOM).NewDecoder())
}

// limited fails at its limit, where io.LimitedReader would end as if all was read.
type limited struct {
	r    io.Reader
	left int64
}

func (l *limited) Read(p []byte) (int, error) {
	n, err := l.r.Read(p)
	if l.left -= int64(n); l.left < 0 {
		return 0, ErrFileLimit
	}
	return n, err
}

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
