package guard

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"
	"time"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/aidr/aidr/internal/redact"
)

const (
	// maxBacklog bounds the text that waits to be written. Past it, traffic waits too.
	maxBacklog = 64 << 20
	// idleDelay is the quiet after which the engine reads on, ahead of the next check.
	idleDelay = 25 * time.Millisecond
)

// journal is a session's file, which all its processes append to. It is both the
// transcript that scan reads and the way that they share a history.
//
// A proxy redacts and writes behind the traffic. While it is behind, it holds the
// barrier lock, shared; a check in any process waits for that lock, so no call is
// judged without a result that the agent has already seen.
type journal struct {
	g   *Guard
	who Identity
	// path is the file, and state opens the names of the files that go with it.
	path, state string
	onIdle      func()

	mu      sync.Mutex
	backlog []Line
	size    int
	// drained is closed when the writer has caught up. It is nil when there is no writer.
	drained chan struct{}
	idle    *time.Timer
	failure error // of the last write
}

func (j *journal) add(ctx context.Context, lines []Line) {
	for i := range lines {
		lines[i].SessionID, lines[i].Source, lines[i].CWD, lines[i].Time = j.who.ID, sessionSource, j.who.CWD, time.Now().UTC()
	}
	j.mu.Lock()
	j.backlog = append(j.backlog, lines...)
	for _, l := range lines {
		j.size += l.size()
	}
	if j.drained == nil {
		if j.drained = make(chan struct{}); j.idle != nil {
			j.idle.Stop()
		}
		unlock, _ := lockShared(ctx, j.state+".barrier") // whatever is wrong will fail the write too
		go j.drain(context.WithoutCancel(ctx), unlock)
	}
	drained, full := j.drained, j.size > maxBacklog
	j.mu.Unlock()
	if full {
		<-drained
	}
}

func (l Line) size() int {
	n := len(l.Text) + len(l.Output)
	for _, c := range l.ToolCalls {
		n += len(c.Args)
	}
	return n
}

func (j *journal) drain(ctx context.Context, unlock func()) {
	j.mu.Lock()
	defer j.mu.Unlock()
	for len(j.backlog) > 0 {
		lines, size := j.backlog, j.size
		j.backlog = nil
		j.mu.Unlock()
		err := j.write(ctx, lines)
		j.mu.Lock()
		if j.size, j.failure = j.size-size, nil; err != nil {
			j.failure = fmt.Errorf("record the session: %w", err)
		}
	}
	unlock()
	close(j.drained)
	if j.drained = nil; !j.g.opts.Hook {
		j.idle = time.AfterFunc(idleDelay, j.onIdle)
	}
}

// flush waits for this process's own lines.
func (j *journal) flush(ctx context.Context) error {
	j.mu.Lock()
	drained := j.drained
	j.mu.Unlock()
	if drained != nil {
		select {
		case <-drained:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.failure
}

// settle waits until every process has written what it has passed on.
func (j *journal) settle(ctx context.Context) error {
	if err := j.flush(ctx); err != nil {
		return err
	}
	unlock, err := lock(ctx, j.state+".barrier")
	unlock()
	return err
}

func (j *journal) close() error {
	err := j.flush(context.Background())
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.idle != nil {
		j.idle.Stop()
	}
	return err
}

func (j *journal) write(ctx context.Context, lines []Line) (err error) {
	defer recovered(&err)
	for batch := range slices.Chunk(lines, 16) { // so that other processes get their turns
		if err := j.writeBatch(ctx, batch); err != nil {
			return err
		}
	}
	return nil
}

func (j *journal) writeBatch(ctx context.Context, lines []Line) error {
	unlock, err := lock(ctx, j.state+".lock")
	defer unlock()
	if err != nil {
		return err
	}
	before := j.memory()
	stream := j.g.redactor.Stream(before)
	var out []byte
	for _, l := range lines {
		data, err := jsonv2.Marshal(j.redacted(stream, l), jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
		if err != nil {
			return err
		}
		out = append(append(out, data...), '\n')
	}
	if after := stream.Memory(); !slices.Equal(before.Secrets, after.Secrets) {
		data, err := json.Marshal(after)
		if err = errors.Join(err, replaceFile(j.state+".secrets", data)); err != nil {
			return err
		}
	}
	return appendLines(j.path, out)
}

func (j *journal) redacted(stream *redact.Stream, l Line) Line {
	if l.Text != "" {
		l.Text = stream.Text(l.Text)
	}
	if l.Output != "" {
		l.Output = stream.Text(l.Output)
	}
	for i, c := range l.ToolCalls {
		if l.ToolCalls[i].Args = stream.JSON(c.Args); c.Server != "" {
			l.Servers = append(l.Servers, c.Server)
		}
	}
	return l
}

// memory is the secrets that the session has met, which are then known in any form.
func (j *journal) memory() (m redact.Memory) {
	if data, err := os.ReadFile(j.state + ".secrets"); err == nil {
		_ = json.Unmarshal(data, &m) // without it, the redactor's rules still apply
	}
	return m
}

func (j *journal) redactText(text string) string { return j.g.redactor.Stream(j.memory()).Text(text) }

func (j *journal) redactJSON(doc json.RawMessage) json.RawMessage {
	return j.g.redactor.Stream(j.memory()).JSON(doc)
}

// quiet reports whether nothing waits to be written.
func (j *journal) quiet() bool {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.drained == nil
}
