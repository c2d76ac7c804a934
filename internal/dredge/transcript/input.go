package transcript

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"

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
		case isGzip(magic):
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

func isGzip(magic []byte) bool { return bytes.HasPrefix(magic, []byte{0x1f, 0x8b}) }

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

// measured finds out, once a compressed file has proved large, whether it will pass
// the limit. Unpacking alone is many times quicker than parsing, and keeps nothing.
type measured struct {
	r      io.Reader
	source io.ReaderAt
	read   int64
}

// unpackMeasured is Unpack with an early refusal, where the source can be read twice.
func unpackMeasured(source io.Reader) (io.Reader, error) {
	r, err := Unpack(source)
	if at, ok := source.(io.ReaderAt); ok && err == nil {
		magic := make([]byte, 4)
		if _, failed := at.ReadAt(magic, 0); failed == nil && (isGzip(magic) || isZstd(magic)) {
			return &measured{r: r, source: at}, nil
		}
	}
	return r, err
}

func (m *measured) Read(p []byte) (int, error) {
	const large = 16 << 20
	if m.read > large && m.source != nil {
		again, err := Unpack(io.NewSectionReader(m.source, 0, math.MaxInt64))
		if m.source = nil; err == nil {
			_, err = io.Copy(io.Discard, again)
		}
		if errors.Is(err, ErrFileLimit) { // any other is met in its turn
			return 0, err
		}
	}
	n, err := m.r.Read(p)
	m.read += int64(n)
	return n, err
}
