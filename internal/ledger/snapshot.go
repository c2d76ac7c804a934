package ledger

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
)

// Snapshot is a ledger opened for checking, with no private key: a ledger folder,
// its database, or an export.
type Snapshot struct {
	// Entries yields the chain from its start, and may be ranged over again.
	Entries iter.Seq2[Entry, error]

	head    Head
	headErr error
	close   func() error
}

// OpenSnapshot opens path for reading.
func OpenSnapshot(ctx context.Context, path string) (*Snapshot, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, fmt.Errorf("open the ledger: %w", err)
	}
	if info.IsDir() {
		path = filepath.Join(path, databaseFile)
	} else if !isDatabase(path) {
		return openExport(path)
	}
	// The head is read first: writers only ever move the chain past it.
	s := &Snapshot{close: func() error { return nil }, Entries: func(func(Entry, error) bool) {}}
	s.head, s.headErr = readLiveHead(ctx, filepath.Dir(path))
	if !exists(path) {
		if s.headErr != nil {
			return nil, fmt.Errorf("%s holds no ledger", filepath.Dir(path))
		}
		return s, nil
	}
	db, err := connect(path, "ro")
	if err != nil {
		return nil, err
	}
	s.Entries, s.close = Reader{db}.Entries(ctx, Query{}), db.Close
	return s, nil
}

// Verify checks the chain against the head stored with it, and any that were kept elsewhere.
func (s *Snapshot) Verify(key PublicKey, kept ...Head) (Integrity, error) {
	if s.headErr == nil {
		return Verify(s.Entries, key, append([]Head{s.head}, kept...)...)
	}
	in, err := Verify(s.Entries, key, kept...)
	if in.OK && len(kept) == 0 {
		in.OK, in.Broken = false, &BrokenError{in.Entries + 1, FaultHead, "its tail may have been cut: " + s.headErr.Error()}
	}
	return in, err
}

// Export writes the signed head and then every entry, as JSON Lines.
func (s *Snapshot) Export(w io.Writer) error {
	if s.headErr != nil {
		return s.headErr
	}
	out := bufio.NewWriter(w)
	enc := json.NewEncoder(out)
	if err := enc.Encode(s.head); err != nil {
		return err
	}
	for e, err := range s.Entries {
		if err == nil {
			err = enc.Encode(e)
		}
		if err != nil {
			return err
		}
	}
	return out.Flush()
}

// Close releases the file.
func (s *Snapshot) Close() error { return s.close() }

// readLiveHead waits out a writer. A read-only copy cannot be locked, and has none.
func readLiveHead(ctx context.Context, dir string) (Head, error) {
	if exists(filepath.Join(dir, lockFile)) {
		if unlock, err := lock(ctx, dir); err == nil {
			defer unlock()
		}
	}
	return ReadHead(filepath.Join(dir, headFile))
}

func isDatabase(path string) bool {
	const magic = "SQLite format 3\x00"
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = f.Close() }()
	start := make([]byte, len(magic))
	_, err = io.ReadFull(f, start)
	return err == nil && string(start) == magic
}

func openExport(path string) (*Snapshot, error) {
	s := &Snapshot{close: func() error { return nil }, headErr: errors.New("the first line is not a signed head")}
	for line, err := range lines(path) {
		if err != nil {
			return nil, err
		}
		if decodeExactly(trimBOM(line), &s.head) {
			s.headErr = nil
		}
		break
	}
	if s.headErr == nil && s.head.Format > Format {
		return nil, fmt.Errorf("%s has format %d, from a newer aidr; upgrade this one", path, s.head.Format)
	}
	s.Entries = func(yield func(Entry, error) bool) {
		seq := int64(-1)
		for line, err := range lines(path) {
			if seq++; seq == 0 && err == nil && s.headErr == nil {
				continue
			}
			var e Entry
			if err == nil && !decodeExactly(line, &e) {
				err = &BrokenError{max(seq, 1), FaultContent, fmt.Sprintf("line %d is not as 'aidr ledger export' writes it", seq+1)}
			}
			if !yield(e, err) || err != nil {
				return
			}
		}
	}
	return s, nil
}

// lines yields each line without its ending, which a transfer may have changed.
func lines(path string) iter.Seq2[[]byte, error] {
	const maxLine = 1 << 30 // SQLite's own limit on a row
	return func(yield func([]byte, error) bool) {
		f, err := os.Open(path)
		if err != nil {
			yield(nil, fmt.Errorf("open the ledger: %w", err))
			return
		}
		defer func() { _ = f.Close() }()
		in := bufio.NewScanner(f)
		in.Buffer(nil, maxLine)
		for in.Scan() {
			if !yield(in.Bytes(), nil) {
				return
			}
		}
		if err := in.Err(); err != nil {
			yield(nil, fmt.Errorf("read %s: %w", path, err))
		}
	}
}

// decodeExactly accepts only the bytes that v encodes to, so that no edit can hide
// in what the decoder forgives: unknown, repeated or differently cased keys.
func decodeExactly(line []byte, v any) bool {
	if json.Unmarshal(line, v) != nil {
		return false
	}
	again, err := json.Marshal(v)
	return err == nil && bytes.Equal(again, line)
}

func trimBOM(data []byte) []byte { return bytes.TrimPrefix(data, []byte("\uFEFF")) }
