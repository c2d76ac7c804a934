package guard

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"slices"
	"sync"
	"time"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/aidr/aidr/internal/evidence"
	"github.com/aidr/aidr/schema"
)

const (
	// maxUnsaved is how much of the journal the next process may have to read again.
	maxUnsaved = 16 << 10
	// followSlice is how long reading ahead may keep a check waiting.
	followSlice = 5 * time.Millisecond
	// closeWait bounds the reading that a process does for the next one.
	closeWait = 500 * time.Millisecond
)

// history is the evidence engine, fed from the journal. Its saved state is only a
// short cut: one that is missing, damaged or of other rules is rebuilt.
type history struct {
	journal *journal
	thread  evidence.Thread
	options evidence.Options

	mu     sync.Mutex
	engine *evidence.Engine
	// read is how much of the journal the engine has had, and saved how much the state file has.
	read, saved int64
	closed      bool
}

// stateHeader is the first line of a state file. The engine's own bytes follow.
type stateHeader struct {
	Format int    `json:"format"`
	Rules  string `json:"rules"`
	Offset int64  `json:"offset"`
}

func (h *history) check(ctx context.Context, call schema.ToolCall) (evidence.Act, []schema.Finding, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if err := h.catchUp(ctx); err != nil {
		return evidence.Act{}, nil, fmt.Errorf("read the session's history: %w; try the call again", err)
	}
	a, findings := h.engine.Check(call)
	return a, findings, nil
}

// follow reads ahead while the proxy is idle.
func (h *history) follow() {
	for more := true; more; {
		ctx, cancel := context.WithTimeout(context.Background(), followSlice)
		h.mu.Lock()
		more = !h.closed && errors.Is(h.catchUp(ctx), context.DeadlineExceeded) // a check reports other errors
		h.mu.Unlock()
		cancel()
		more = more && h.journal.quiet()
	}
}

func (h *history) close() error {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.closed = true
	if h.engine == nil {
		h.saved = h.savedOffset()
	}
	if info, err := os.Stat(h.journal.path); err != nil || info.Size()-h.saved <= maxUnsaved {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), closeWait)
	defer cancel()
	if err := h.catchUp(ctx); err != nil && ctx.Err() == nil {
		return err
	}
	return h.save()
}

func (h *history) catchUp(ctx context.Context) (err error) {
	if h.engine == nil {
		h.restore()
	}
	info, err := os.Stat(h.journal.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		h.read = 0
		return nil
	case err != nil || info.Size() == h.read:
		return err
	case info.Size() < h.read: // it was deleted and begun again
		h.read, h.saved = 0, 0
	}
	for next, err := range readLines(h.journal.path, h.read) {
		if err != nil {
			return err
		}
		h.feed(next.Line)
		if h.read = next.end; ctx.Err() != nil && h.read < info.Size() {
			return ctx.Err()
		}
	}
	return nil
}

// feed survives a line that the engine cannot read, which would otherwise end the session.
func (h *history) feed(l Line) {
	defer h.journal.g.survive()
	h.engine.Feed(l.message())
}

func (h *history) restore() {
	h.engine, h.read, h.saved = evidence.New(h.thread, h.options), 0, 0
	data, _ := os.ReadFile(h.journal.state + ".state")
	first, state, _ := bytes.Cut(data, []byte("\n"))
	if offset := usableOffset(first); offset > 0 {
		if engine, err := evidence.Restore(state, h.options); err == nil {
			h.engine, h.read, h.saved = engine, offset, offset
		}
	}
}

func (h *history) savedOffset() int64 {
	f, err := os.Open(h.journal.state + ".state")
	if err != nil {
		return 0
	}
	defer func() { _ = f.Close() }()
	first, _ := bufio.NewReader(f).ReadSlice('\n')
	return usableOffset(first)
}

func usableOffset(header []byte) int64 {
	var s stateHeader
	if json.Unmarshal(header, &s) != nil || s.Format != Format || s.Rules != evidence.Version {
		return 0
	}
	return s.Offset
}

func (h *history) save() error {
	header, err := json.Marshal(stateHeader{Format: Format, Rules: evidence.Version, Offset: h.read})
	if err != nil {
		return err
	}
	state, err := h.engine.MarshalBinary()
	if err != nil {
		return err
	}
	return replaceFile(h.journal.state+".state", slices.Concat(header, []byte("\n"), state))
}

// placedLine is a line and the offset after it.
type placedLine struct {
	Line
	end int64
}

// readLines yields a journal's whole lines from an offset, passing over damaged ones.
func readLines(path string, offset int64) iter.Seq2[placedLine, error] {
	return func(yield func(placedLine, error) bool) {
		f, err := os.Open(path)
		if err != nil {
			yield(placedLine{}, err)
			return
		}
		defer func() { _ = f.Close() }()
		for r := bufio.NewReaderSize(io.NewSectionReader(f, offset, 1<<62), 32<<10); ; {
			data, err := r.ReadBytes('\n')
			if err != nil {
				if !errors.Is(err, io.EOF) {
					yield(placedLine{}, err)
				}
				return
			}
			offset += int64(len(data))
			next := placedLine{end: offset}
			if jsonv2.Unmarshal(data, &next.Line, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true)) == nil && !yield(next, nil) {
				return
			}
		}
	}
}
