package dredge

import (
	"bytes"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/aidr/aidr/internal/dredge/transcript"
)

// How far into a file peek looks: for a header's field, and for one that follows a prompt.
const shortPeek, longPeek = 2 << 10, 128 << 10

// peek returns the first of the named string members that is within limit bytes of a file's start.
func peek(f file, limit int, members ...string) string {
	if f.err != nil || f.pipe {
		return ""
	}
	raw, err := os.Open(f.path)
	if err != nil {
		return "" // Read reports it
	}
	defer func() { _ = raw.Close() }()
	r, err := transcript.Unpack(raw)
	var head []byte
	for size := shortPeek; err == nil && len(head) < limit; size *= 4 {
		var n int
		more := make([]byte, size)
		n, err = io.ReadFull(r, more)
		head = append(head, more[:n]...)
		for _, member := range members {
			_, rest, _ := bytes.Cut(head, []byte(`"`+member+`":`))
			rest, quoted := bytes.CutPrefix(bytes.TrimLeft(rest, " "), []byte(`"`))
			if value, _, closed := bytes.Cut(rest, []byte(`"`)); quoted && closed {
				return transcript.BaseName(string(value))
			}
		}
	}
	return ""
}

// summarise stands for all the files in a folder, in a Unit's stamp.
func summarise(dir string) file {
	sum := file{path: dir}
	_ = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil {
			return nil //nolint:nilerr // Read reports it
		}
		if info, err := entry.Info(); err == nil {
			if sum.size += info.Size(); info.ModTime().After(sum.modTime) {
				sum.modTime = info.ModTime()
			}
		}
		return nil
	})
	return sum
}
